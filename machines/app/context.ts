// What the application keeps, and what follows from it.
import type { DoneActorEvent, SnapshotFrom } from 'xstate';
import type { Lesson } from '../../game/adaptive/lesson.js';
import { otherPlayer, type Player } from '../../game/game.js';
import { randomBelow, seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC, MINI, type Rules } from '../../game/rules.js';
import { randomFleet, type Fleet } from '../../game/ship.js';
import { randomGamePort } from '../../protocol/classic.js';
import { loungeName } from '../../protocol/lounge.js';
import type { ClassicOutput, Meeting, PeerInput } from '../classic/context.js';
import type { ClientInput } from '../client/context.js';
import type { SuspensionEvent } from '../client/seat.js';
import type { SeatKey, TokenEvent } from '../client/token-store.js';
import type { Failure } from '../failure.js';
import type { Arranged, Arrangement } from '../input/arrange.js';
import type { LoungeInputContext } from '../input/lounge.js';
import type { inputMachine } from '../input/machine.js';
import { NEW_INPUT, type InputContext, type InputReport, type Offer } from '../input/setup.js';
import type { Notice } from '../player/context.js';
import type { Request } from '../player/orders.js';
import type { Endpoint, UdpEvent } from '../services.js';
import type { SnapshotOf } from '../xstate-internals.js';
import type { ComputerReport } from './computer.js';
import type { BrowserEvent, finderMachine, FinderView, Found } from './finder.js';
import { noGame, type ClientSnapshot, type GameState, type PeerSnapshot } from './game-state.js';
import type { MenuView } from './menu-entries.js';
import type { menuMachine } from './menu.js';
import type { ClassicWire, Plan, RefereedWire, Start } from './plan.js';
import type { Exit, Review, reviewMachine } from './review.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';
import {
  SEED_USES,
  type JudgementEvent,
  type KeptGameEvent,
  type RefereeEvent,
} from './services.js';
import {
  hasLounge,
  NO_VISIT,
  rivalOf,
  type Aside,
  type MemberSnapshot,
  type VisitData,
  type Consequence,
} from './lounge/context.js';

/** How long a peer that joins waits for the host to be ready for the next game. */
export const NEXT_GAME_PATIENCE_MS = 120_000;

export interface AppInput {
  readonly start: Start;
  /** A random whole number, from which all chance is drawn that no plan's seed fixes. */
  readonly entropy: number;
  /** Whether a person is there to be asked what follows a game, and not a pipe. */
  readonly isInteractive: boolean;
  /** Whether the terminal is a full screen, and not in line mode. */
  readonly hasScreen: boolean;
  /** This machine's addresses, for the opponent to type, and what to say if it is on no LAN. */
  readonly addresses?: readonly string[];
  readonly lanWarning?: string;
  /** What the lounge calls a player who has given no name. */
  readonly userName?: string;
  readonly settings?: Settings;
  /** What was wrong with the file of the settings. */
  readonly settingsFault?: string;
  /** Whether line mode leaves the grids out. */
  readonly isQuiet?: boolean;
  /** Whether the store keeps a game that is left unfinished. */
  readonly keepsGames?: boolean;
}

export interface GameResult {
  readonly won: boolean;
  readonly shots: number;
  /** In a classic solo game: the shots that `hard` took on the same fleet, in one try. */
  readonly hardShots: number | null;
  /** No legal fleet fits the opponent's answers. */
  readonly isDoubted?: boolean;
  readonly hasResigned?: boolean;
}

/** What lasts for one session. */
interface SessionData {
  readonly plan: Plan | null;
  readonly seed: number;
  readonly results: readonly GameResult[];
  /** The score counts the results from this one on, which were against the present opponent. */
  readonly scoreFrom: number;
  /** How the next classic game meets its opponent. */
  readonly meeting: Meeting | null;
  /** The last classic game's opponent, with Player 1's port. */
  readonly opponent: (Endpoint & { readonly myPlayer: Player }) | null;
  readonly referee: Endpoint | null;
  readonly token: string | null;
  /** The same, but it stays when the game is over. */
  readonly lastToken: string | null;
  /** The rematch that this game takes up, and the one that it has been offered. */
  readonly rematch: string | null;
  readonly offer: string | null;
  /** The fleet that the player has arranged, until its game is scored. */
  readonly fleet: Fleet | null;
  readonly computerFleet: Fleet | null;
  /** How many games the computer has sat down to at the referee. */
  readonly computerSeats: number;
  /** The latest of the running game, and the last of the one before. */
  readonly game: GameState;
  readonly lastGame: GameState | null;
}

/** What lasts for one game. */
interface GameData {
  readonly arrangement: Arrangement | null;
  /** One that has announced itself while the fleet was being arranged. */
  readonly waitingHost: string | null;
  readonly dueMove: string | null;
  readonly notice: Notice | null;
  readonly isImplausible: boolean;
  readonly hasUsedHints: boolean;
  /** Whether the player has resigned in order to leave, and so wants no result screen. */
  readonly isLeaving: boolean;
  /** The latest lines from the table and from the lounge, in the order in which they came. */
  readonly asides: readonly Aside[];
  readonly result: GameResult | null;
  /** What the computer has learned from this game: null for nothing, and absent until it has said. */
  readonly lesson?: Lesson | null;
}

export interface AppContext extends AppInput, VisitData, SessionData, GameData {
  readonly settings: Settings;
  /** Counts the games of this run, and so tells one from the next. */
  readonly round: number;
  /** The same for its sessions. */
  readonly session: number;
  /** Whether the menu has been open, so that a failure leads back to it. */
  readonly returnsToMenu: boolean;
  readonly wasInterrupted: boolean;
  /** Empty unless the player is being asked now. */
  readonly offers: readonly Offer[];
  readonly failure: Failure | null;
  /** The latest that each child has reported. */
  readonly input: InputContext &
    Partial<Record<'isChatting' | 'isConfirming' | 'isChoosingWay', boolean>>;
  readonly menu: MenuView | null;
  readonly finder: FinderView | null;
  readonly review: Review | null;
}

type DoneOf<Id extends string, Output> = DoneActorEvent<Output, Id>;

export type AppEvent =
  | InputReport
  | UdpEvent
  | SuspensionEvent
  | RefereeEvent
  | TokenEvent
  | KeptGameEvent
  | JudgementEvent
  | ComputerReport
  | BrowserEvent
  | Consequence
  /** Ctrl-C: a key on a full screen, and otherwise a signal. */
  | { readonly type: 'interrupt'; readonly isKey?: boolean }
  /** Raised when the lounge has a game for us, when it has let us in, and at the first hint. */
  | { readonly type: 'called' }
  | { readonly type: 'admitted' }
  | { readonly type: 'hintsUsed' }
  | { readonly type: 'replyRead' }
  /** The player has begun a message while arranging the fleet. */
  | { readonly type: 'startChat'; readonly draft: string }
  /** Raised when the game wants another move, or none. */
  | { readonly type: 'moveDue'; readonly request: Request | null }
  | SnapshotOf<'input', SnapshotFrom<typeof inputMachine>>
  | SnapshotOf<'menu', SnapshotFrom<typeof menuMachine>>
  | SnapshotOf<'finder', SnapshotFrom<typeof finderMachine>>
  | SnapshotOf<'review', SnapshotFrom<typeof reviewMachine>>
  | SnapshotOf<'arrange', { readonly context: Arrangement }>
  | SnapshotOf<'peer', PeerSnapshot>
  | SnapshotOf<'client', ClientSnapshot>
  | SnapshotOf<'member', MemberSnapshot>
  | SnapshotOf<'loungeInput', { readonly context: LoungeInputContext }>
  | DoneOf<'member', Failure | null>
  | DoneOf<'menu', Start | null>
  | DoneOf<'finder', Found>
  | DoneOf<'review', Exit>
  | DoneOf<'arrange', Arranged>
  | DoneOf<'peer', ClassicOutput>
  | DoneOf<'client', Failure | null>
  | DoneOf<'computer', Failure>;

export const NEW_GAME: GameData = {
  arrangement: null,
  waitingHost: null,
  dueMove: null,
  notice: null,
  isImplausible: false,
  hasUsedHints: false,
  isLeaving: false,
  asides: [],
  result: null,
  lesson: undefined,
};

/** The rules that hold until a referee names others. */
export function rulesOf({ wire }: Plan): Rules {
  return wire.kind === 'classic' ? CLASSIC : (wire.rulebook?.[0] ?? MINI);
}

/** In a game that is carried on, it is known before the computer has placed it again. */
export function keptComputerFleet(plan: Plan | null): Fleet | null {
  const unfinished = plan?.unfinished;
  return unfinished ? unfinished.game.fleets[otherPlayer(unfinished.player)] : null;
}

export function newSession(plan: Plan | null, seed: number): SessionData {
  const wire = plan?.wire;
  return {
    plan,
    seed: plan?.seed ?? seed,
    results: [],
    scoreFrom: 0,
    meeting: wire?.kind === 'classic' ? wire.meeting : null,
    opponent: null,
    referee: (wire?.kind === 'refereed' && wire.address) || null,
    token: null,
    lastToken: (wire?.kind === 'refereed' && wire.ticket) || null,
    rematch: null,
    offer: null,
    fleet: null,
    computerFleet: keptComputerFleet(plan),
    computerSeats: 0,
    game: noGame(plan ? rulesOf(plan) : CLASSIC),
    lastGame: null,
  };
}

export function initialContext(input: AppInput): AppContext {
  const settings = input.settings ?? DEFAULT_SETTINGS;
  return {
    ...input,
    settings,
    isQuiet: input.isQuiet === true || (input.start.at === 'lounge' && settings.quiet),
    ...NO_VISIT,
    ...(input.start.at === 'lounge' && input.start.belongings),
    ...newSession(null, 0),
    ...NEW_GAME,
    round: 0,
    session: 0,
    returnsToMenu: false,
    wasInterrupted: false,
    offers: [],
    failure: null,
    input: NEW_INPUT,
    menu: null,
    finder: null,
    review: null,
  };
}

/** Only the menu and the lounge follow the settings, so that no other command changes its meaning. */
export function followsSettings({ returnsToMenu, isLoungeHome }: AppContext): boolean {
  return returnsToMenu || isLoungeHome;
}

export function freshSeed({ entropy, round }: AppContext): number {
  return randomBelow(Number.MAX_SAFE_INTEGER, seededRandom(entropy, round));
}

export function planOf(context: AppContext): Plan {
  return required(context.plan);
}

export function classicWire(context: AppContext): ClassicWire {
  return planOf(context).wire as ClassicWire;
}

export function refereedWire(context: AppContext): RefereedWire | undefined {
  const { wire } = planOf(context);
  return wire.kind === 'refereed' ? wire : undefined;
}

export function seedsFor({ seed, results }: AppContext, use: keyof typeof SEED_USES): number[] {
  return [seed, SEED_USES[use], results.length];
}

export function dealtFleet(context: AppContext): Fleet {
  return randomFleet(context.game.rules, seededRandom(...seedsFor(context, 'myFleet')));
}

export function peerInput(context: AppContext): PeerInput {
  const { listenMs, answerTimeoutMs, takesAnyPort } = classicWire(context);
  const isFirstGame = context.results.length === 0;
  return {
    meeting: required(context.meeting),
    listenMs,
    answerTimeoutMs,
    // After that, the opponent knows only the port that we had.
    takesAnyPort: takesAnyPort && isFirstGame,
    // Not from the seed: two clients with one seed should still offer different ports.
    gamePort: randomGamePort(seededRandom(context.entropy)),
    joinPatienceMs: isFirstGame ? 0 : NEXT_GAME_PATIENCE_MS,
    unfinished: planOf(context).unfinished,
  };
}

/** What a lounge calls a player who has given no `--name`. */
export function usualName({ settings, userName = '' }: AppContext): string {
  return loungeName(settings.name || userName);
}

/** Whether `play` also enters its referee's lounge. */
export function entersLounge(context: AppContext): boolean {
  return context.isInteractive && planOf(context).offers.includes('lounge');
}

export function clientInput(context: AppContext): ClientInput {
  const {
    room,
    name: given,
    rulebook,
    watches,
    ownReferee,
    ticket,
    match,
  } = required(refereedWire(context));
  const { referee, token, rematch } = context;
  // A referee in this process is suspended with it, so neither needs a heartbeat.
  const pings = !ownReferee;
  // Whoever enters the lounge has a name there, and spectators should see it too.
  const name = given || (entersLounge(context) && !ticket ? usualName(context) : '');
  const wantsCountdown = !planOf(context).autopilot;
  const seat = rematch ? { token, rematch } : { token, ticket, match };
  return {
    referee: required(referee),
    room,
    name,
    rulebook,
    watches,
    pings,
    wantsCountdown,
    ...seat,
  };
}

/** Only a player's seat at a referee in another process can outlive this program. */
export function seatKey(context: AppContext): SeatKey | null {
  const wire = refereedWire(context);
  if (!wire?.address || wire.watches) return null;
  return { ...wire.address, command: [wire.flags ?? [], wire.rulebook?.length] };
}

/** A rematch needs the referee's offer, or a peer whose game did not break off. */
export function canPlayAgain(context: AppContext): boolean {
  return refereedWire(context) ? context.offer !== null : context.game.failure === null;
}

export function offersOf(context: AppContext): Offer[] {
  if (!context.isInteractive) return [];
  const isOpen: Record<Offer, boolean> = {
    rematch: rivalOf(context) !== undefined || canPlayAgain(context),
    review: true,
    // The way to the menu then leads through the lounge.
    menu: !hasLounge(context),
    lounge: hasLounge(context),
  };
  return planOf(context).offers.filter((offer) => isOpen[offer]);
}
