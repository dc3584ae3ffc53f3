// What a match keeps, and how its guards and actions read it.
import {
  aim,
  newGame,
  otherPlayer,
  PLAYERS,
  shotsDue,
  type Game,
  type Player,
} from '../../game/game.js';
import { accept, refuse, required, type Result } from '../../game/result.js';
import type { Cell } from '../../game/cell.js';
import { MINI } from '../../game/rules.js';
import { hasOverlap, type Ship } from '../../game/ship.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { fitsIn, MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS } from '../../protocol/peer-text.js';
import {
  firedTexts,
  isMiniMessage,
  readShipFields,
  shipFrom,
  type RefereeLine,
} from '../../protocol/refereed.js';
import { recap, type Listener, type Table } from '../../protocol/telling.js';
import { as } from '../events.js';
import type { ConnectionId } from '../services.js';
import type { Dispatch, MatchEvent, MatchNews, Terms } from './events.js';

/** A seat may have this many refused lines in one window. One more is a flood. */
export const MAX_STRIKES = 1000;
/** And this many `NAME`s and `SAY`s. */
export const MAX_REMARKS = 20;
export const STRIKE_WINDOW_MS = 10_000;
export const MAX_SPECTATORS = 32;
export const MAX_SPECTATOR_LINES = 100;
/** How long a seat that the lounge has reserved waits for its player. */
export const ARRIVAL_MS = 30_000;

/** A seat that is `taken` has a `wire` child, and one that is `held` an `absence`. */
export type Seat =
  | { readonly is: 'vacant'; readonly token?: never }
  | {
      readonly is: 'taken';
      readonly token: string;
      readonly connection: ConnectionId;
      /** True after `PING`, and false after `PAUSE`. */
      readonly pings?: boolean;
    }
  /** A reserved seat is held for a player who has not been in it yet. */
  | { readonly is: 'held'; readonly token: string; readonly isReserved?: boolean };

export const VACANT: Seat = { is: 'vacant' };

export interface MatchInput extends Terms {
  readonly number: number;
}

export interface MatchContext extends Omit<MatchInput, 'rules' | 'firstGame'>, Table {
  readonly seats: Readonly<Record<Player, Seat>>;
  /** Each has a `lookout` child. */
  readonly spectators: readonly { readonly connection: ConnectionId; readonly lines: number }[];
  /** Refused lines and chat in the present window. The rules themselves limit the moves. */
  readonly strikes: Readonly<Record<Player, number>>;
  readonly remarks: Readonly<Record<Player, number>>;
  /** The token by which the lounge knows each player, if it does. */
  readonly members: Readonly<Record<Player, string>>;
  /** Whether the lounge has started it. Nobody else can then take a seat, and a rematch is offered there. */
  readonly isByLounge?: boolean;
  /** What the lobby was last told: whether the player who waits for an opponent has paused. */
  readonly toldPause?: boolean;
  readonly hinted: readonly Player[];
  /** Those who have sent `COUNTDOWN`, and what is left of the move time while it is counted. */
  readonly countsFor: readonly Player[];
  readonly secondsLeft?: number;
}

export function newMatch({ rules = MINI, firstGame, ...input }: MatchInput): MatchContext {
  return {
    ...input,
    game: (input.number === 1 ? firstGame : undefined) ?? newGame(rules),
    seats: { 1: VACANT, 2: VACANT },
    names: { 1: '', 2: '' },
    spectators: [],
    strikes: { 1: 0, 2: 0 },
    remarks: { 1: 0, 2: 0 },
    members: { 1: '', 2: '' },
    hinted: [],
    countsFor: [],
  };
}

export interface Step {
  readonly context: MatchContext;
  readonly event: MatchEvent;
}

export function write(
  to: Dispatch['to'],
  lines: readonly RefereeLine[],
  news?: Dispatch['news'],
): Dispatch {
  return { type: 'dispatch', to, lines, messages: lines.filter(isMiniMessage), news };
}

export type Audience = readonly (Player | 'spectators')[];
export const EVERYONE: Audience = [1, 2, 'spectators'];

export function tell(
  { seats, spectators, number }: MatchContext,
  audience: Audience,
  lines: readonly RefereeLine[],
  news?: MatchNews,
): Dispatch {
  const to: (ConnectionId | null)[] = [];
  for (const who of audience) {
    if (who === 'spectators') for (const { connection } of spectators) to.push(connection);
    else to.push(seats[who].is === 'taken' ? seats[who].connection : null);
  }
  return write(to, lines, news && { match: number, ...news });
}

export function tellOthers(step: Step, line: RefereeLine, news?: MatchNews): Dispatch {
  return tell(step.context, [otherPlayer(playerOf(step)), 'spectators'], [line], news);
}

/** The match so far, and who is away from it. After the end, the connection is then closed. */
export function catchUp(context: MatchContext, connection: ConnectionId, to: Listener): Dispatch {
  const lines = recap(context, to);
  const thenClose = lines.some(({ type }) => type === 'GAME OVER');
  for (const player of thenClose ? [] : PLAYERS) {
    const isOther = to === 'spectator' || to.player !== player;
    const seat = context.seats[player];
    if (isOther && seat.is === 'held' && !seat.isReserved) lines.push({ type: 'AWAY', player });
  }
  return { ...write([connection], lines), thenClose };
}

/** The player whom an event is about: its sender, or the holder of its token. */
function subjectOf({ context: { seats }, event }: Step): Player | undefined {
  if ('from' in event) return event.from;
  const { token } = as(event, 'return');
  return PLAYERS.find((at) => seats[at].token === token);
}

export function playerOf(step: Step): Player {
  return required(subjectOf(step));
}

export function seatOf(step: Step): Seat {
  const player = subjectOf(step);
  return player ? step.context.seats[player] : VACANT;
}

type BySeat = 'seats' | 'names' | 'strikes' | 'remarks' | 'members';

/** The change to the context that sets one of these for the event's player. */
export function setting<Field extends BySeat>(
  step: Step,
  field: Field,
  value: MatchContext[Field][Player],
): Partial<MatchContext> {
  return { [field]: { ...step.context[field], [playerOf(step)]: value } };
}

type Judged<Value> = Result<Value, MiniErrorCode>;

const refusal = (code: MiniErrorCode): Judged<never> => refuse(code, code);

export function volleyOf({ context: { game }, event }: Step): Judged<readonly Cell[]> {
  const { from, cell } = as(event, 'FIRE');
  const texts = firedTexts(game.rules, cell);
  return texts.length === shotsDue(game, from) ? aim(game, from, texts) : refusal('BAD_VOLLEY');
}

function newShip({ rules, fleets }: Game, player: Player, texts: readonly string[]): Judged<Ship> {
  const [fields, fleet] = [readShipFields(texts), fleets[player] ?? []];
  const ship = fields && shipFrom(rules, fields);
  if (fleet.length === rules.fleet.length || fleet.some(({ name }) => name === ship?.name))
    return refusal('ALREADY_PLACED');
  if (!ship) return refusal('BAD_SHIP');
  return hasOverlap([...fleet, ship]) ? refusal('OVERLAP') : accept(ship);
}

export function shipOf(step: Step): Judged<Ship> {
  return newShip(step.context.game, playerOf(step), as(step.event, 'PLACE').cells);
}

export function remarkOf({ context, event }: Step): Judged<string> {
  const { type, from, text } = as(event, 'NAME', 'SAY');
  if (!fitsIn(text, type === 'NAME' ? MAX_NAME_CHARACTERS : MAX_CHAT_CHARACTERS))
    return refusal('LONG_TEXT');
  return context.remarks[from] < MAX_REMARKS ? accept(text) : refusal('TOO_FAST');
}

/** Why a line is refused, where its state has no one reason. */
export function faultOf(step: Step): MiniErrorCode {
  const { event } = step;
  if (event.type === 'overflowed') return event.code;
  const judge = event.type === 'FIRE' ? volleyOf : event.type === 'PLACE' ? shipOf : remarkOf;
  return (judge(step) as { code: MiniErrorCode }).code;
}
