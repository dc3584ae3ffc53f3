// A game as the referee tells it.
import {
  bothPlaced,
  endingOf,
  turnOf,
  viewOf,
  type Game,
  type Move,
  type Player,
} from '../game/game.js';
import { cellsOf } from '../game/ship.js';
import type { Bytes } from './lines.js';
import { formatLine, type Preamble, type RefereeMessage } from './mini.js';

/** What comes before every `SEAT`. */
export const RULES: readonly Preamble[] = [{ type: 'RULES', rules: 'mini' }];

export function shotMessage({ by, shot }: Move): RefereeMessage {
  return { type: shot.result === 'miss' ? 'MISS' : 'HIT', player: by, cell: shot.cell };
}

/** `TURN`, while there is one. */
export function turnMessages(game: Game): RefereeMessage[] {
  return bothPlaced(game) && !endingOf(game) ? [{ type: 'TURN', player: turnOf(game) }] : [];
}

export function endingMessages(game: Game, player: Player): RefereeMessage[] {
  const { ending, theirs } = viewOf(game, player);
  if (!ending) return [];
  const reveal = theirs.fleet.map(({ cells }) => ({ type: 'REVEAL', cells }) as const);
  return [{ type: 'GAME OVER', player: ending.winner, how: ending.how }, ...reveal];
}

/** The game so far, for a player who resumes. */
export function recap(game: Game, player: Player, token: string): RefereeMessage[] {
  const fleet = game.fleets[player];
  return [
    { type: 'SEAT', player, token },
    ...(fleet ? [{ type: 'PLACED', cells: cellsOf(fleet) } as const] : []),
    ...game.moves.map(shotMessage),
    ...turnMessages(game),
    ...endingMessages(game, player),
  ];
}

/** The same as it goes on the wire. It is joined in one step, which leaves no pieces in memory. */
export function wholeReply(game: Game, player: Player, token: string): Bytes {
  return [...[...RULES, ...recap(game, player, token)].map(formatLine), ''].join('\n');
}
