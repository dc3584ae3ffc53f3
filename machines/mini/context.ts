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
import { hasOneShip, type Rules } from '../../game/rules.js';
import { wasFiredAt } from '../../game/shot.js';
import { shipFrom, type RefereeLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import type { Arranged } from '../player/arrange.js';
import {
  lastingNotice,
  standing,
  type Helm,
  type PlayerContext,
  type Word,
} from '../player/context.js';
import type { Arrangement, Remark, TableView } from '../player/view.js';
import type { Order } from '../services.js';
import type { SeatInput, SuspensionEvent } from './seat.js';

const REMARKS_KEPT = 4;

export interface MiniInput extends SeatInput {
  /** The rules that it plays. The first holds unless the referee names another. `[MINI]` by default. */
  readonly rulebook?: readonly Rules[];
  /** A fleet is drawn from these, where the captain is not to place one. */
  readonly seeds?: readonly number[];
  /** Whether the player may change that fleet first. */
  readonly arranges?: boolean;
  readonly helm?: Helm;
  /** Against the computer, quitting is no resignation, since the game can be carried on. */
  readonly isSolo?: boolean;
  /** The referee has been given a game that was left unfinished. */
  readonly carriesOn?: boolean;
  /** Whether `sitting` runs it. That takes the chat's keys, and needs to see the game's last line. */
  readonly isInSitting?: boolean;
}

export interface MiniContext
  extends
    Omit<MiniInput, 'helm'>,
    PlayerContext,
    Pick<TableView, 'names' | 'chat' | 'turn' | 'moveSeconds'> {
  readonly rulebook: readonly Rules[];
  /** Whether the referee has said `RULES`, and so knows more than the mini game's lines. */
  readonly hasRules: boolean;
  /** From a drop until the next `SEAT`, nothing that is sent arrives. */
  readonly isCutOff: boolean;
  /** Which of the ships from the cursor is on show while turning. */
  readonly heading: number;
  readonly arrangement: Arrangement | null;
  /** Whether the referee has said that it holds a ship, since the last `SEAT`. */
  readonly isShipConfirmed: boolean;
  /** The last line was a `HIT`, which a `SUNK` may follow. */
  readonly maySink: boolean;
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

export type MiniEvent =
  | RefereeLine
  | Order
  | SuspensionEvent
  | { readonly type: 'dropped' }
  | { readonly type: 'reseating' }
  | { readonly type: 'muted'; readonly code: string; readonly text: string }
  | Word
  | { readonly type: 'xstate.snapshot.arrange'; readonly snapshot: { context: Arrangement } }
  | (DoneActorEvent<Arranged> & { readonly type: 'xstate.done.actor.arrange' })
  | (DoneActorEvent<Failure> & { readonly type: 'xstate.done.actor.seat' });

export interface Step {
  readonly context: MiniContext;
  readonly event: MiniEvent;
}

type Change = Partial<MiniContext>;

export function namedRules({ context, event }: Step): Rules | undefined {
  return context.rulebook.find(({ name }) => name === as(event, 'RULES').rules);
}

export function afterTurn({ context: { game }, event }: Step): Change {
  const { player, shots = 1 } = as(event, 'TURN');
  const open = Math.max(1, game.rules.size ** 2 - shotsBy(game, player).length);
  return {
    turn: player,
    shotsDue: game.rules.hasVolleys ? Math.min(shots, open) : 1,
    maySink: false,
  };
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
    maySink: type === 'HIT' && !hasOneShip(rules),
    notice: lastingNotice(context),
  };
}

export function afterSinking({ context, event }: Step): Change {
  const { player: by, cell, ship } = as(event, 'SUNK');
  const game = withSinking(context.game, by, cell, ship);
  return { ...standing(game, context.player), maySink: false };
}

export function afterShip({ context: { game, player, revealed }, event }: Step): Change {
  const line = as(event, 'PLACED', 'REVEAL');
  const ship = shipFrom(game.rules, line);
  if (!ship) return {};
  return line.type === 'PLACED'
    ? { game: withShip(game, player, ship), isShipConfirmed: true }
    : { game: withShip(game, revealed ?? otherPlayer(player), ship), theirShip: ship.cells };
}

export function afterEnding({ game, player, cause }: MiniContext, ending: Ending): Change {
  const verdict = cause ? { ...ending, cause } : ending;
  return { ...standing(withVerdict(game, verdict), player), maySink: false, notice: null };
}

export function afterRemark({ chat }: MiniContext, remark: Remark): Change {
  return { chat: [...chat, remark].slice(-REMARKS_KEPT) };
}
