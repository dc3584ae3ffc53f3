// The kept games, as `history`, `resume`, `review` and the menu read them.
import { existsSync } from 'node:fs';
import { bothPlaced, endingOf, newGame, play, withFleet } from '../../game/game.js';
import { accept, refuse, type Result } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { checkFullFleet } from '../../game/ship.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { printable, quote } from '../../game/text.js';
import type { Unfinished } from '../../machines/app/plan.js';
import { isResumable } from '../../protocol/game-summary.js';
import { isRunning } from '../processes/running.js';
import { gameIndex, RECENT_GAMES, type GameIndex } from './game-index.js';
import { gameIds, pathOf, readGame, readGames, type KeptGame, type Skipped } from './game-store.js';

const ignore = (): void => undefined;

export function warningBy(warn: (text: string) => void): Skipped {
  return (path, reason) => warn(`Skipped ${printable(path)}: ${reason}.`);
}

function idStarting(start: string, skipped: Skipped): Result<string> {
  const ids: string[] = [];
  for (const id of gameIds(skipped))
    if (id.startsWith(start.toLowerCase()) && ids.length < 2) ids.push(id);
  const [found, other] = ids;
  if (found !== undefined && other === undefined) return accept(found);
  const subject = other ? 'Several games have' : 'No game has';
  return refuse('NO_GAME', `${subject} an id like ${quote(start)}. See battleship history.`);
}

/** The one with this id, or whose id alone starts so. `use` is for the message if it is damaged. */
export function gameNamed(
  name: string,
  use: 'resume' | 'review',
  skipped: Skipped,
): Result<KeptGame> {
  const id = existsSync(pathOf(name)) ? accept(name) : idStarting(name, skipped);
  if (!id.ok) return id;
  const record = readGame(pathOf(id.value));
  if (record.ok) return accept({ ...record.value, id: id.value });
  return refuse('NO_GAME', `Cannot ${use} ${printable(pathOf(id.value))}: ${record.reason}.`);
}

/** Why the computer cannot play this game's level, if it cannot. */
function levelFault({ opponent }: KeptGame): string | undefined {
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

function carriedOn(kept: KeptGame): Result<Unfinished> {
  const { game, player, hints, id, opponent, writer, time } = kept;
  if (!canCarryOn(kept))
    return refuse('NO_GAME', 'That is no unfinished game against the computer.');
  const level = levelNamed(opponent);
  if (!level)
    return refuse(
      'NO_GAME',
      `Cannot resume ${printable(pathOf(id))}: ${String(levelFault(kept))}.`,
    );
  // A game that is still open elsewhere goes on as a copy, so that neither overwrites the other.
  return accept({
    game,
    player,
    ...(hints && { hints }),
    level,
    ...(isRunning(writer ?? 0) ? { time } : { id }),
  });
}

/** The game with this name, or else the newest that can be carried on. */
export function unfinishedGame(name: string | undefined, skipped: Skipped): Result<Unfinished> {
  if (name !== undefined) {
    const named = gameNamed(name, 'resume', skipped);
    return named.ok ? carriedOn(named.value) : named;
  }
  const latest = latestUnfinished(gameIndex(skipped), skipped);
  if (latest) return carriedOn(latest);
  return refuse('NO_GAME', 'There is no unfinished game against the computer.');
}

/** The latest finished games on this grid whose fleets are both known, oldest first. */
export function recentGames({ size }: Rules): KeptGame[] {
  const finished = gameIndex(ignore).games.filter(({ result }) => result !== 'unfinished');
  const games = readGames(
    finished.map(({ id }) => id),
    ignore,
  );
  const whole = [...games].filter(({ game }) => game.rules.size === size && bothPlaced(game));
  return whole.slice(0, RECENT_GAMES).reverse();
}

/** Whether it was against the computer, and its moves follow from its two fleets. */
function canCarryOn({ against, game }: KeptGame): boolean {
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
