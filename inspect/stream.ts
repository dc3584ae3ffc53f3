// What the program tells the page.

/** With no news for this long, the program sends an empty update, to show that it still runs. */
export const QUIET_MS = 2000;

export type StateTree = string | { readonly [state: string]: StateTree };

export interface PublicEvent {
  readonly type: string;
  readonly [field: string]: string | number;
}

export interface ActorState {
  readonly status: 'active' | 'done' | 'error' | 'stopped';
  readonly value: StateTree;
}

/** A running machine. A later one of the same name, such as the next game, takes its place. */
export interface ActorEntry {
  readonly kind: 'actor';
  readonly timeMs: number;
  /** The ids from the root down, such as `app/peer/link`. */
  readonly name: string;
  readonly machine: string;
  readonly session: string;
  readonly parentSession?: string;
  readonly rootSession: string;
  readonly state: ActorState;
}

interface Moment {
  /** Its place in the journal, by which a page that has gone back keeps its own. */
  readonly serial: number;
  readonly timeMs: number;
  /** Set on a routine `PING` or `PONG`, and on a step that only sends or takes one. */
  readonly isHeartbeat?: true;
}

export type Verdict = 'refused' | 'ignored';

/** One microstep, so that a state which is left at once is seen too. */
export interface StepEntry extends Moment {
  readonly kind: 'step';
  readonly name: string;
  readonly session: string;
  /** The event as the diagrams name it. */
  readonly trigger: string;
  readonly guard?: string;
  /** An `always` transition has none. */
  readonly event?: PublicEvent;
  /** The paths of the states that each transition leads from and to. */
  readonly arrows: readonly (readonly [source: string, target: string])[];
  readonly state: ActorState;
  /** Set if the machine did not act on a line or a shot. */
  readonly verdict?: Verdict;
}

export interface WireEntry extends Moment {
  readonly kind: 'wire';
  /** A client hears its own broadcast: that is an `echo`. */
  readonly direction: 'in' | 'out' | 'echo';
  readonly channel: 'udp' | 'tcp';
  readonly peer: string;
  readonly text: string;
  /** On the referee, the name of the match in which the connection has a seat. */
  readonly match?: string;
  readonly seat?: number;
}

/** A machine that ended long ago is dropped. */
export interface ForgetEntry {
  readonly kind: 'forget';
  readonly name: string;
}

export type LogEntry = StepEntry | WireEntry;
export type Entry = ActorEntry | LogEntry | ForgetEntry;

/** One message of the stream. */
export interface Update {
  readonly program: string;
  /** Set when the entries are the whole picture, and replace all that came before. */
  readonly isFresh: boolean;
  readonly entries: readonly Entry[];
}
