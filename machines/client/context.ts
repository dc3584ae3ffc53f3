// What the refereed client keeps, and what each line from the referee changes in it.
import type { DoneActorEvent } from 'xstate';
import { parseCell, type Cell } from '../../game/cell.js';
import {
  otherPlayer,
  shotsBy,
  withShip,
  withShot,
  withSinking,
  withVerdict,
  type Ending,
  type Player,
} from '../../game/game.js';
import { required } from '../../game/result.js';
import { MINI, type Rules } from '../../game/rules.js';
import { wasFiredAt } from '../../game/shot.js';
import { shipFrom, type ClientLine, type RefereeLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import { lastingNotice, newPlayer, standing, type PlayerContext } from '../player/context.js';
import type { Order } from '../player/orders.js';
import type { SeatInput, SeatReport, SuspensionEvent } from './seat.js';

const REMARKS_KEPT = 4;

export interface Remark {
  readonly player: Player;
  readonly text: string;
}

export interface ClientInput extends SeatInput {
  /** The rules that it plays. The first holds unless the referee names another. `[MINI]` by default. */
  readonly rulebook?: readonly Rules[];
  /** Whether to ask a referee that has a clock for the time that is left. */
  readonly wantsCountdown?: boolean;
}

export interface ClientContext extends ClientInput, PlayerContext {
  readonly rulebook: readonly Rules[];
  /** Whether the referee has said `RULES`, and so knows more than the mini game's lines. */
  readonly hasRules: boolean;
  readonly names: Readonly<Record<Player, string>>;
  /** The latest few, oldest first. */
  readonly chat: readonly Remark[];
  /** Whose turn the referee has last told of. */
  readonly turn: Player | null;
  readonly moveSeconds: number | null;
  readonly secondsLeft: number | null;
  /** Those who have used hints. */
  readonly hinted: readonly Player[];
  /** Whether the referee has said that it holds a ship, since the last `SEAT`. */
  readonly isShipConfirmed: boolean;
  /** Ships and shots that passed our own checks, and that the referee still refused. */
  readonly refusals: number;
  /** What the referee has said ahead of `GAME OVER` and of `REVEAL`. */
  readonly cause?: Ending['cause'];
  readonly revealed?: Player;
  /** The token of the rematch that is on offer. */
  readonly offer: string | null;
  /** The released name for what `REVEAL` showed. */
  readonly theirShip: readonly Cell[] | null;
}

/** What the referee should know of our player: that they use hints, or who they are in the lounge. */
export interface Declaration {
  readonly type: 'declare';
  readonly message: ClientLine & { readonly type: 'HINTS' | 'MEMBER' };
}

export type ClientEvent =
  | RefereeLine
  | Order
  | Declaration
  | SeatReport
  | SuspensionEvent
  | (DoneActorEvent<Failure> & { readonly type: 'xstate.done.actor.seat' });

export interface Step {
  readonly context: ClientContext;
  readonly event: ClientEvent;
}

type Change = Partial<ClientContext>;

export function initialContext({ rulebook = [MINI], ...input }: ClientInput): ClientContext {
  return {
    ...input,
    ...newPlayer(required(rulebook[0])),
    rulebook,
    hasRules: false,
    names: { 1: '', 2: '' },
    chat: [],
    turn: null,
    moveSeconds: null,
    secondsLeft: null,
    hinted: [],
    isShipConfirmed: false,
    refusals: 0,
    offer: null,
    theirShip: null,
  };
}

export function seatInput(context: ClientContext): SeatInput {
  const { referee, room, pings, name, token, rematch, watches, ticket, match } = context;
  return { referee, room, pings, name, token, rematch, watches, ticket, match };
}

export function namedRules({ context, event }: Step): Rules | undefined {
  return context.rulebook.find(({ name }) => name === as(event, 'RULES').rules);
}

export function afterTurn({ context: { game }, event }: Step): Change {
  const { player, shots = 1 } = as(event, 'TURN');
  const open = Math.max(1, game.rules.size ** 2 - shotsBy(game, player).length);
  return { turn: player, shotsDue: game.rules.hasVolleys ? Math.min(shots, open) : 1 };
}

export function afterShot({ context, event }: Step): Change {
  const { type, player: by, cell } = as(event, 'HIT', 'MISS');
  const { rules } = context.game;
  // After a resume, the referee tells every shot again.
  if (!parseCell(cell, rules.size).ok || wasFiredAt(cell, shotsBy(context.game, by))) return {};
  const game = withShot(context.game, by, { cell, result: type === 'HIT' ? 'hit' : 'miss' });
  return {
    ...standing(game, context.player),
    volley: by === context.player ? [] : context.volley,
    // Shots that were missed during a drop come with no `TURN` between them.
    turn: context.turn && by,
    notice: lastingNotice(context),
  };
}

export function afterSinking({ context, event }: Step): Change {
  const { player: by, cell, ship } = as(event, 'SUNK');
  const game = withSinking(context.game, by, cell, ship);
  return standing(game, context.player);
}

export function afterShip({ context: { game, player, revealed }, event }: Step): Change {
  const line = as(event, 'PLACED', 'REVEAL');
  const ship = shipFrom(game.rules, line);
  if (!ship) return {};
  return line.type === 'PLACED'
    ? { game: withShip(game, player, ship), isShipConfirmed: true }
    : { game: withShip(game, revealed ?? otherPlayer(player), ship), theirShip: ship.cells };
}

export function afterEnding({ game, player, cause }: ClientContext, ending: Ending): Change {
  const verdict = cause ? { ...ending, cause } : ending;
  return { ...standing(withVerdict(game, verdict), player), notice: null };
}

export function afterHints({ context, event }: Step): Change {
  const { player } = as(event, 'HINTED');
  return { hinted: [...context.hinted.filter((one) => one !== player), player] };
}

export function afterRemark({ chat }: ClientContext, remark: Remark): Change {
  return { chat: [...chat, remark].slice(-REMARKS_KEPT) };
}
