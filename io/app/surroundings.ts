import type { AdvertService } from '../../machines/referee/events.js';
import type { Service } from '../../machines/services.js';
import type { Clock } from '../clock.js';
import type { Network } from '../network/network.js';
import type { Watcher } from '../network/wiretap.js';
import type { Terminal } from '../terminal/terminal.js';
import type { Store } from './store.js';

/** `--inspect` and `--trace`. They follow one wire, so they end when the menu opens. */
export interface Watchers extends Partial<Pick<Watcher, 'inspect' | 'banner'>> {
  /** The network, with their wiretap on it. */
  readonly network: Network;
  /** It may be called twice. */
  close(): void;
}

/** How referees are found on the LAN, and make themselves known there. */
export interface Discovery {
  readonly browser: Service;
  readonly advert: AdvertService;
}

/** All that is outside the application. */
export interface Surroundings {
  readonly terminal: Terminal;
  readonly network: Network;
  /** Without it, no referee is found or advertised. */
  readonly discovery?: Discovery;
  readonly store: Store;
  readonly clock: Clock;
  readonly watchers?: Watchers;
}

/** What the services are made of. They reach the player only through the chart. */
export type Outside = Omit<Surroundings, 'terminal'>;
