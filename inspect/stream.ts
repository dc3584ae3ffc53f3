// What the program tells the page. Both compile this file, so it imports nothing.

/** How many entries the program keeps for a page that comes late, and the page keeps in turn. */
export const HISTORY_ENTRIES = 4000;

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
  /** The ids from the root down, such as `series/game/link`. */
  readonly name: string;
  readonly machine: string;
  readonly session: string;
  readonly parentSession?: string;
  readonly rootSession: string;
  readonly state: ActorState;
}

/** One microstep, so that a state which is left at once is seen too. */
export interface StepEntry {
  readonly kind: 'step';
  readonly timeMs: number;
  readonly name: string;
  readonly session: string;
  /** The event as the diagrams name it. */
  readonly trigger: string;
  /** An `always` transition has none. */
  readonly event?: PublicEvent;
  /** The paths of the states that each transition leads from and to. */
  readonly arrows: readonly (readonly [source: string, target: string])[];
  readonly state: ActorState;
}

export interface WireEntry {
  readonly kind: 'wire';
  readonly timeMs: number;
  readonly direction: 'in' | 'out';
  readonly channel: 'udp' | 'tcp';
  readonly peer: string;
  readonly text: string;
  /** On the referee, the name of the match in which the connection has a seat. */
  readonly match?: string;
}

/** A machine that ended long ago is dropped. */
export interface ForgetEntry {
  readonly kind: 'forget';
  readonly name: string;
}

export type Entry = ActorEntry | StepEntry | WireEntry | ForgetEntry;

/** One message of the stream. */
export interface Update {
  readonly program: string;
  /** Set when the entries are the whole picture, and replace all that came before. */
  readonly isFresh: boolean;
  readonly entries: readonly Entry[];
}
