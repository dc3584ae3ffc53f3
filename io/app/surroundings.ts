import type { ServerService } from '../../machines/app/services.js';
import type { Service } from '../../machines/services.js';
import type { Clock } from '../clock.js';
import type { Network } from '../network/network.js';
import type { Watcher } from '../network/wiretap.js';
import type { Terminal } from '../terminal/terminal.js';
import type { Store } from './store.js';

/** `--inspect` and `--trace`. They follow one wire, so they end when the menu opens. */
export interface Watchers extends Partial<Pick<Watcher, 'inspect' | 'banner' | 'adopt'>> {
  /** The network, with their wiretap on it. */
  readonly network: Network;
  /** It may be called twice. */
  close(): void;
}

/** Runs a piece of work once it is this application's turn. */
export type Pace = (job: () => void) => void;

/** For an application that has the thread to itself. */
export const AT_ONCE: Pace = (job) => job();

/** All that is outside the application. */
export interface Surroundings {
  readonly terminal: Terminal;
  readonly network: Network;
  /** Finds referees on the LAN. Without it, none is found. */
  readonly browser?: Service;
  /** Starts a referee for others to join. Only a plan with a `server` needs it. */
  readonly server?: ServerService;
  readonly store: Store;
  readonly clock: Clock;
  /** Where several applications share a thread: for drawing, taking a line, and the computer's thinking. */
  readonly pace?: Pace;
  readonly watchers?: Watchers;
}

/** What the services are made of. They reach the player only through the chart. */
export type Outside = Omit<Surroundings, 'terminal'>;
