// The kept games, as `history`, `resume`, `review` and the menu read them.
import { existsSync } from 'node:fs';
import { endingOf, newGame, play, withFleet } from '../game/game.js';
import { checkFullFleet } from '../game/ship.js';
import { levelNamed } from '../game/strategies/levels.js';
import { printable, quote } from '../game/text.js';
import { isResumable, type GameIndex } from '../io/files/game-index.js';
import {
  gameIds,
  pathOf,
  readGame,
  readGames,
  type KeptGame,
  type Skipped,
} from '../io/files/game-store.js';
import { Stop } from './arguments.js';

export function warningBy(warn: (text: string) => void): Skipped {
  return (path, reason) => warn(`Skipped ${printable(path)}: ${reason}.`);
}

function idStarting(start: string): string {
  const ids: string[] = [];
  for (const id of gameIds(warningBy(console.error)))
    if (id.startsWith(start.toLowerCase()) && ids.length < 2) ids.push(id);
  const [found, other] = ids;
  if (found !== undefined && other === undefined) return found;
  throw new Stop(
    `${other ? 'Several games have' : 'No game has'} an id like ${quote(start)}. See battleship history.`,
  );
}

/** The one with this id, or whose id alone starts so. `use` is for the message if it is damaged. */
export function gameNamed(name: string, use: 'resume' | 'review'): KeptGame {
  const id = existsSync(pathOf(name)) ? name : idStarting(name);
  const record = readGame(pathOf(id));
  if (record.ok) return { ...record.value, id };
  throw new Stop(`Cannot ${use} ${printable(pathOf(id))}: ${record.reason}.`);
}

/** Why the computer cannot play this game's level, if it cannot. */
export function levelFault({ opponent }: KeptGame): string | undefined {
  return levelNamed(opponent) ? undefined : `its level ${quote(opponent)} is unknown`;
}

/** The newest game that can be carried on. */
export function latestUnfinished({ games }: GameIndex, skipped: Skipped): KeptGame | undefined {
  const ids = games.filter(isResumable).map(({ id }) => id);
  for (const game of readGames(ids, skipped)) {
    if (!canCarryOn(game)) continue;
    const fault = levelFault(game);
    if (!fault) return game;
    skipped(pathOf(game.id), fault);
  }
  return undefined;
}

/** Whether it was against the computer, and its moves follow from its two fleets. */
export function canCarryOn({ against, game }: KeptGame): boolean {
  const { rules, fleets, moves } = game;
  if (against !== 'computer' || endingOf(game)) return false;
  if (![fleets[1], fleets[2]].every((fleet) => fleet && checkFullFleet(rules, fleet).ok))
    return false;
  const start = withFleet(withFleet(newGame(rules), 1, fleets[1]), 2, fleets[2]);
  const again = moves.reduce((before, { by, shot }) => play(before, by, shot.cell), start);
  return (
    !endingOf(again) &&
    again.moves.every(({ shot }, index) => shot.result === moves[index]?.shot.result)
  );
}
