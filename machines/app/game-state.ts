// A protocol chart's snapshot as plain data. The application knows no more than this of a game.
import type { ActorRefFromLogic, SnapshotFrom } from 'xstate';
import type { Cell } from '../../game/cell.js';
import {
  newGame,
  otherPlayer,
  viewOf,
  withFleet,
  withWholeTurns,
  type Game,
  type GameView,
} from '../../game/game.js';
import { hasOneShip, type Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import type { peerMachine } from '../classic/machine.js';
import type { ClientContext } from '../client/context.js';
import type { clientMachine } from '../client/machine.js';
import type { Failure } from '../failure.js';
import {
  newPlayer,
  type GamePhase,
  type Notice,
  type PlayerContext,
  type Tag,
} from '../player/context.js';
import type { CaptainService, Request } from '../player/orders.js';
import type { Endpoint } from '../services.js';

/** What only a game through a referee has. */
export interface Table extends Pick<
  ClientContext,
  'room' | 'names' | 'chat' | 'turn' | 'moveSeconds' | 'secondsLeft' | 'hinted'
> {
  readonly isSpectator?: boolean;
}

export interface GameState extends GameView {
  /** None between two games. */
  readonly phase?: GamePhase;
  readonly isPlaying: boolean;
  /** Where the phase listens or connects. In a classic game, the opponent. */
  readonly address: Endpoint;
  /** A search's wait for its next announcement. */
  readonly wait?: { readonly announcements: number; readonly lengthMs: number };
  readonly volley: readonly Cell[];
  readonly shotsDue: number;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
  readonly table?: Table;
}

export type PeerSnapshot = SnapshotFrom<typeof peerMachine>;
export type ClientSnapshot = SnapshotFrom<typeof clientMachine>;

function stateOf(context: PlayerContext, tags: Iterable<string>, address: Endpoint): GameState {
  const { game, player, volley, shotsDue, notice, failure } = context;
  const active = [...tags] as Tag[];
  const phase = active.find((tag) => tag !== 'meeting');
  const isPlaying = phase !== undefined && !active.includes('meeting');
  return { ...viewOf(game, player), phase, isPlaying, address, volley, shotsDue, notice, failure };
}

/** Empty grids. */
export function noGame(rules: Rules): GameState {
  return stateOf(newPlayer(rules), [], { host: '', port: 0 });
}

export function peerState(snapshot: PeerSnapshot): GameState {
  const { context, tags } = snapshot;
  const { meeting, announcements } = context;
  const port = snapshot.hasTag('listening') ? meeting.port : context.gamePort;
  const isAboutUs = snapshot.hasTag('meeting') && !snapshot.hasTag('dialling');
  // A game that is carried on comes into view with the connection.
  const game = snapshot.hasTag('meeting') ? newGame(context.game.rules) : context.game;
  return {
    ...stateOf({ ...context, game }, tags, isAboutUs ? { host: meeting.host, port } : context.peer),
    wait: { announcements, lengthMs: context.waitMs },
  };
}

/** A hit may yet turn out to be a sinking until the turn passes. It is held back, to be told once. */
function settledGame({ game, turn, ending }: ClientContext): Game {
  const last = game.moves.at(-1);
  const maySink =
    last?.shot.result === 'hit' &&
    !hasOneShip(game.rules) &&
    !ending &&
    turn !== otherPlayer(last.by);
  return withWholeTurns(maySink ? { ...game, moves: game.moves.slice(0, -1) } : game, turn);
}

export function clientState({ context, tags }: ClientSnapshot): GameState {
  const { room, names, chat, turn, moveSeconds, secondsLeft, hinted, watches } = context;
  return {
    ...stateOf({ ...context, game: settledGame(context) }, tags, context.referee),
    table: { room, isSpectator: watches, names, chat, turn, moveSeconds, secondsLeft, hinted },
  };
}

/** A move that is due. A chart invokes a new `captain` for each, so that actor's id names it. */
export interface DueMove {
  readonly id: string;
  readonly request: Request;
}

export function dueMoveIn({ children }: PeerSnapshot | ClientSnapshot): DueMove | null {
  const { captain } = children as { captain?: ActorRefFromLogic<CaptainService> };
  if (!captain) return null;
  return { id: captain.sessionId, request: captain.getSnapshot().input as Request };
}

/** All that a view knows of its game, to keep or to review. */
export function recordedGame(view: GameView, rivalFleet?: Fleet | null): RecordedGame {
  const { rules, player, mine, theirs, moves, ending } = view;
  const known = withFleet(newGame(rules), player, mine.fleet);
  const game = withFleet(
    known,
    otherPlayer(player),
    theirs.fleet.length > 0 ? theirs.fleet : (rivalFleet ?? null),
  );
  return { game: { ...game, moves, verdict: ending }, player };
}

/** Whether a game is under way in which we have a seat. */
export function isInOwnGame({ isPlaying, ending, table }: GameState): boolean {
  return isPlaying && !ending && !table?.isSpectator;
}

/** Whether part of a salvo is named, and not yet fired. */
export function hasNamedCell({ phase, volley }: GameState): boolean {
  return phase === 'aiming' && volley.length > 0;
}
