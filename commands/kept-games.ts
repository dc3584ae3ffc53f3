// The kept games, as `history`, `resume`, `review` and the menu read them.
import { endingOf, newGame, play, withFleet } from '../game/game.js';
import { checkFullFleet } from '../game/ship.js';
import { printable, quote } from '../game/text.js';
import { listGames, type KeptGame } from '../io/files/game-store.js';
import { Stop } from './arguments.js';

export function warningBy(warn: (text: string) => void): (path: string, reason: string) => void {
  return (path, reason) => warn(`Skipped ${printable(path)}: ${reason}.`);
}

export function keptGames(warn: (text: string) => void = console.error): KeptGame[] {
  return listGames((game) => game, warningBy(warn));
}

/** The one with this id, or whose id alone starts so. */
export function gameNamed(games: readonly KeptGame[], id: string): KeptGame {
  const [found, other] = games.filter((game) => game.id.startsWith(id.toLowerCase()));
  const game = games.find((one) => one.id === id) ?? (other ? undefined : found);
  if (game) return game;
  throw new Stop(
    `${other ? 'Several games have' : 'No game has'} an id like ${quote(id)}. See battleship history.`,
  );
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
