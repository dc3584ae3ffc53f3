// All that `render/` and the store are given of the application.
import type { SnapshotFrom } from 'xstate';
import type { Lesson } from '../../game/adaptive/lesson.js';
import { otherPlayer, withForegoneEnding } from '../../game/game.js';
import type { Fleet } from '../../game/ship.js';
import type { GameRecord } from '../../protocol/game-record.js';
import { loungeName } from '../../protocol/lounge.js';
import type { Arrangement } from '../input/arrange.js';
import { turnedShip, type InputContext, type Offer, type Way } from '../input/setup.js';
import type { GamePhase } from '../player/context.js';
import { EVERY_NETWORK } from '../services.js';
import {
  followsSettings,
  planOf,
  refereedWire,
  type AppContext,
  type GameResult,
} from './context.js';
import type { FinderView } from './finder.js';
import type { GameState, Table } from './game-state.js';
import { gameSoFar, hasChat, hasChatAfterGame, keyOf } from './games.js';
import {
  besideLounge,
  loungeView,
  whereToMeet,
  type BesideLounge,
  type LoungeView,
} from './lounge/view.js';
import { hasOpponent } from './lounge/visit.js';
import type { appMachine } from './machine.js';
import type { MenuView } from './menu-entries.js';
import { reviewView, type ReviewView } from './review.js';
import type { Reply } from './lounge/context.js';
import type { Settings } from './settings.js';
import { escapeUndoes, leavingCost, stepsStraightBack } from './ways.js';

export type { Remark } from '../client/context.js';
export type { Notice, PlainNotice } from '../player/context.js';
export type { Happening } from '../client/member-context.js';
export type { LoungeEntry, Solo } from '../input/lounge-entries.js';
export type { Occupancy } from './lounge/caretaker.js';
export type { Advert } from './finder.js';
export type { Entry, History, Page } from './menu-entries.js';
export type { SshInvitation, Trouble } from './plan.js';
export type { Endpoint } from '../services.js';
export type { Dismissal, Farewell } from '../ssh/guest.js';
export type { Step } from './review.js';
export type { Aside, Reply } from './lounge/context.js';
export type { LoungeScreen } from './lounge/view.js';
export type { BesideLounge, LoungeView };
export type { Arrangement, FinderView, GameResult, MenuView, Offer, ReviewView, Table, Way };
export type { ArrangeButton } from '../input/arrange.js';
export type { Settings };

export type Phase = GamePhase | 'choosingStart' | 'turning';

export interface InputView extends Pick<
  InputContext,
  'cursor' | 'typed' | 'showsHints' | 'question' | 'way'
> {
  /** Whether line mode leaves the grids out. */
  readonly isQuiet?: boolean;
  /** The list that Escape has opened, while it is open. */
  readonly ways?: readonly Way[];
  /** The chat message that is being typed. */
  readonly draft?: string;
  /** Whether Ctrl-C has asked if the player means to resign. */
  readonly isConfirming?: boolean;
}

export interface SessionView {
  /** Tells one game from the next. */
  readonly round: number;
  /** Tells one session from the next. */
  readonly number?: number;
  readonly games: number;
  readonly results: readonly GameResult[];
  /** That of the game on show, once it has been scored. */
  readonly result: GameResult | null;
  /** What the computer has learned about the player, once the game has been scored. */
  readonly lesson?: Lesson;
  /** The results before this one were against other opponents. */
  readonly scoreFrom: number;
  readonly isAuto: boolean;
  /** What the player is called. It may be empty. */
  readonly name?: string;
  /** Whether a person is there, and not a script. */
  readonly isInteractive?: boolean;
  readonly hasChat?: boolean;
  /** Whether shots splash and burst. */
  readonly hasEffects?: boolean;
  /** What leaving would do to the game. */
  readonly leaving?: ReturnType<typeof leavingCost>;
  /** Whether Escape has typing, a refusal or a named cell to take back, before it leads anywhere. */
  readonly escapeUndoes?: boolean;
  /** Whether Escape leads to the screen before, and not to a list of the ways out. */
  readonly escapeGoesBack?: boolean;
  /** In a solo game: the computer's level, or `bot`. */
  readonly rival: string | null;
  /** At a referee: nobody is known to sit in the other seat yet. */
  readonly isAlone?: boolean;
  readonly arrangement: Arrangement | null;
  /** Empty unless the player is being asked now. Each asking has a new list. */
  readonly offers: readonly Offer[];
  readonly hasChatAfterGame?: boolean;
  readonly isJoiningAgain: boolean;
  /** Where the opponent can reach us. An empty address stands for finding us on the LAN. */
  readonly addresses?: readonly string[];
  readonly warning?: string;
  /** One that has announced itself while the fleet was being arranged. */
  readonly waitingHost: string | null;
  readonly hasMiniGrids?: boolean;
}

/** One game, as its player or a spectator sees it. */
export interface View extends Omit<GameState, 'phase'> {
  readonly phase?: Phase;
  /** Set once no legal fleet fits the opponent's answers. */
  readonly isImplausible?: boolean;
  readonly input: InputView;
  readonly session?: SessionView;
  readonly lounge?: BesideLounge;
}

/** A review lies over its game. A lounge goes on behind both. Otherwise one of these is there, or for a moment none. */
export interface AppView {
  readonly menu?: MenuView;
  readonly finder?: FinderView;
  readonly review?: ReviewView;
  readonly game?: View;
  readonly lounge?: LoungeView;
  /** The answer to a word of the lounge, which can be typed where there is none. */
  readonly reply?: Reply;
}

type AppSnapshot = SnapshotFrom<typeof appMachine>;

function addressesIn(context: AppContext): readonly string[] | undefined {
  const { wire, computer } = planOf(context);
  if (computer || context.results.length > 0) return undefined;
  if (wire.kind === 'classic') return wire.meeting.by === 'host' ? context.addresses : undefined;
  return wire.ticket ? undefined : whereToMeet(context, wire);
}

function warningIn(context: AppContext): string | undefined {
  const { wire } = planOf(context);
  if (wire.kind !== 'classic') return undefined;
  return wire.meeting.host === EVERY_NETWORK ? context.lanWarning : wire.warning;
}

function ownName(context: AppContext): string {
  const { lounge, visit, settings, userName = '' } = context;
  // The lounge may have been lost, or not have let us in yet.
  const given = visit?.wire.kind === 'refereed' ? visit.wire.name : refereedWire(context)?.name;
  return lounge?.name || given || settings.name || loungeName(userName);
}

function sessionView(context: AppContext): SessionView {
  const { round, results, result, scoreFrom, arrangement, waitingHost, meeting, rematch } = context;
  const { games, autopilot, computer, hasMiniGrids } = planOf(context);
  return {
    round,
    number: context.session,
    games,
    results,
    result,
    lesson: (result && context.lesson) ?? undefined,
    scoreFrom,
    arrangement,
    waitingHost,
    hasMiniGrids,
    isAuto: autopilot !== undefined,
    name: ownName(context),
    isInteractive: context.isInteractive,
    hasChat: hasChat(context),
    hasEffects: context.settings.effects && !autopilot && !hasMiniGrids,
    leaving: leavingCost(context),
    escapeUndoes: escapeUndoes(context),
    escapeGoesBack: stepsStraightBack(context),
    isAlone: refereedWire(context) && !computer && !hasOpponent(context),
    rival: computer ? (computer.bot === undefined ? computer.level : 'bot') : null,
    // The rest of a message must not answer an offer, so the offers wait for its end.
    offers: context.input.isChatting ? [] : context.offers,
    hasChatAfterGame: hasChatAfterGame(context),
    isJoiningAgain: rematch !== null || (meeting?.by === 'join' && results.length > 0),
    addresses: addressesIn(context),
    warning: warningIn(context),
  };
}

function phaseOf({ game, input }: AppContext): Phase | undefined {
  if (game.phase !== 'placing' || input.prompt.wants !== 'ship') return game.phase;
  return input.wasTurning ? 'turning' : 'choosingStart';
}

function myFleet(context: AppContext): Fleet {
  const { game, input, fleet } = context;
  if (phaseOf(context) === 'turning') return turnedShip(input);
  return game.mine.fleet.length > 0 ? game.mine.fleet : (fleet ?? []);
}

/** The classic wire reveals no fleet, but the computer's is known here. */
function theirFleet({ game, computerFleet }: AppContext): Fleet {
  return game.ending && !game.table ? (computerFleet ?? []) : game.theirs.fleet;
}

function tableOf(context: AppContext): Table | undefined {
  const wire = refereedWire(context);
  if (!wire || context.game.table) return context.game.table;
  const { room, watches: isSpectator } = wire;
  return {
    room,
    isSpectator,
    names: { 1: '', 2: '' },
    chat: [],
    turn: null,
    moveSeconds: null,
    secondsLeft: null,
    hinted: [],
  };
}

function gameView(context: AppContext): View {
  const { game, input, notice, isImplausible, failure, isQuiet } = context;
  const { cursor, typed, showsHints, question, way, isConfirming } = input;
  const ways = input.isChoosingWay ? input.ways : undefined;
  const draft = input.isChatting ? input.draft : undefined;
  return {
    ...game,
    phase: phaseOf(context),
    mine: { ...game.mine, fleet: myFleet(context) },
    theirs: { ...game.theirs, fleet: theirFleet(context) },
    table: tableOf(context),
    notice,
    isImplausible,
    failure: failure ?? game.failure,
    input: { cursor, typed, showsHints, question, isQuiet, draft, isConfirming, ways, way },
    session: sessionView(context),
    lounge: besideLounge(context),
  };
}

export function appView({ context }: AppSnapshot): AppView {
  const { menu, finder, review, plan, failure } = context;
  return {
    menu: menu ? { ...menu, notice: failure?.reason ?? context.settingsFault } : undefined,
    finder: finder ?? undefined,
    review: review ? reviewView(review) : undefined,
    game: plan ? gameView(context) : undefined,
    lounge: loungeView(context),
    reply: context.reply ?? undefined,
  };
}

/**
 * Nothing for a script, unless it is on the page of the settings. Its choice of a game, or its word
 * `quiet`, would otherwise change what it means at its next run.
 */
export function settingsToKeep({ context }: AppSnapshot): Settings | undefined {
  return context.isInteractive || context.menu?.page === 'settings' ? context.settings : undefined;
}

export function wantsBell({ context }: AppSnapshot): boolean {
  return context.settings.bell || !followsSettings(context);
}

/** A person's game as it stands, for the store. */
export interface GameToKeep extends Pick<
  GameRecord,
  'game' | 'player' | 'against' | 'opponent' | 'hints'
> {
  /** Tells one game from another. */
  readonly key: string;
  /** The record that a game which is carried on came from. */
  readonly id?: string;
  /** Of the last move, if that was made in an earlier run. */
  readonly time?: string;
  /** Whether it has been closed unfinished, so that another program may carry it on. */
  readonly isClosed?: boolean;
}

function opponentOf(context: AppContext): Pick<GameRecord, 'against' | 'opponent'> {
  const { computer } = planOf(context);
  const { table, player, address } = context.game;
  if (computer?.bot !== undefined) return { against: 'bot', opponent: computer.bot };
  if (computer) return { against: 'computer', opponent: computer.level };
  return { against: 'person', opponent: table?.names[otherPlayer(player)] || address.host };
}

/** Nothing, unless a person has a game under way, or has just ended one. */
export function gameToKeep({ context }: AppSnapshot): GameToKeep | undefined {
  const { plan, game: state } = context;
  if (!plan || plan.autopilot || state.table?.isSpectator) return undefined;
  const key = keyOf(context);
  if (key === null || (state.moves.length === 0 && !state.ending)) return undefined;
  // While a referee retells a game that is carried on, the record already has more.
  if (state.moves.length < (plan.unfinished?.game.moves.length ?? 0)) return undefined;
  const { game, ...facts } = gameSoFar(context);
  const { id, time, game: earlier } = plan.unfinished ?? {};
  const isAsLeft =
    time !== undefined && !state.ending && state.moves.length === earlier?.moves.length;
  return {
    key,
    id,
    ...(isAsLeft && { time }),
    ...((state.phase === 'left' || state.phase === 'failed') && { isClosed: true }),
    ...facts,
    game: withForegoneEnding(game),
    ...opponentOf(context),
  };
}
