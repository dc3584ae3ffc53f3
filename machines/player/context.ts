// What the classic peer and the refereed client both keep about their game, and how a shot is chosen.
import type { Cell } from '../../game/cell.js';
import {
  aim,
  endingOf,
  newGame,
  otherPlayer,
  shotsBy,
  viewOf,
  type Ending,
  type Game,
  type Player,
} from '../../game/game.js';
import { splitCells } from '../../game/mini-ship.js';
import { refuse } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import { count } from '../../game/text.js';
import { cellIn } from '../../protocol/questions.js';
import type { Failure } from '../failure.js';
import type { Request } from './orders.js';

type Searching = 'listening' | 'openingPort' | 'announced' | 'settlingTie';
type Meeting = Searching | 'dialling' | 'hosting' | 'seeking';
type Playing = 'placing' | 'waiting' | 'aiming' | 'fired' | 'catchingUp' | 'theirTurn' | 'watching';
export type GamePhase = Meeting | Playing | 'over' | 'left' | 'failed';

/** All that others know of a chart's states. A state has one phase, and may be within `meeting`. */
export type Tag = GamePhase | 'meeting';

export type PlainNotice =
  | 'notYourTurn'
  | 'noFirstShot'
  | 'online'
  | 'dropped'
  | 'resumed'
  | 'reseated'
  | 'recalled'
  | 'carriedOn'
  | 'noRematch'
  | 'noReunion'
  | 'theyUseHints'
  | 'hintsTold'
  | 'away'
  | 'back';

/** Something that has happened, and that no state or shot shows. */
export type Notice =
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'stranger'; readonly host: string }
  | { readonly kind: 'offline'; readonly code: string }
  | { readonly kind: 'brokenOff'; readonly failure: Failure }
  | { readonly kind: PlainNotice };

/** The game, and the released names for three things that follow from it. */
interface Standing {
  readonly game: Game;
  readonly player: Player;
  readonly fired: readonly Shot[];
  readonly received: readonly Shot[];
  readonly ending: { readonly won: boolean; readonly how: Ending['how'] } | null;
}

export interface PlayerContext extends Standing {
  /** The cells that have been chosen and not yet answered. They are fired once there are enough. */
  readonly volley: readonly Cell[];
  readonly shotsDue: number;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
}

export function standing(game: Game, player: Player): Standing {
  const end = endingOf(game);
  const [fired, received] = [shotsBy(game, player), shotsBy(game, otherPlayer(player))];
  return {
    game,
    player,
    fired,
    received,
    ending: end && { won: end.winner === player, how: end.how },
  };
}

export function newPlayer(rules: Rules): PlayerContext {
  return { ...standing(newGame(rules), 1), volley: [], shotsDue: 1, notice: null, failure: null };
}

/** The input of a state's `captain`. */
export function request(wants: Request['wants']): (step: { context: PlayerContext }) => Request {
  return ({ context }) => ({
    wants,
    view: viewOf(context.game, context.player),
    named: context.volley,
  });
}

export function hasVolley({ volley, shotsDue }: PlayerContext): boolean {
  return volley.length >= shotsDue;
}

/** What still holds after a move: the opponent's absence lasts until they are back. */
export function lastingNotice({ notice }: PlayerContext): Notice | null {
  return notice?.kind === 'away' ? notice : null;
}

/** With the cells that `order` names added to the volley, or the reason why none of them is. */
export function aimed(
  context: PlayerContext,
  order: string,
): Pick<PlayerContext, 'volley' | 'notice'> {
  const { game, player, volley, shotsDue } = context;
  const text = cellIn(order);
  const pieces = game.rules.hasVolleys ? splitCells(text) : [];
  const left = shotsDue - volley.length;
  const cells = aim(game, player, [...volley, ...(pieces.length > 0 ? pieces : [text])]);
  const next =
    cells.ok && pieces.length > left
      ? refuse('TOO_MANY', `That is ${pieces.length} cells, and you have ${count(left, 'shot')}.`)
      : cells;
  if (next.ok) return { volley: next.value, notice: lastingNotice(context) };
  return { volley, notice: { kind: 'refused', reason: next.reason } };
}
