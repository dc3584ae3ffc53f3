import type { InspectionEvent } from 'xstate';
import type { Network } from '../io/network.js';
import { nodeNetwork } from '../io/node-network.js';
import type { WireListener } from '../io/wiretap.js';
import type { Program } from '../protocol/trace.js';

/** Something that follows a run and takes no part in it. */
export interface Watcher extends WireListener {
  /** Hears everything that every actor does. */
  inspect(event: InspectionEvent): void;
  close(): void;
}

/** Whatever `--inspect` and `--trace` asked for. With neither, it is just the network. */
export interface Watchers {
  /** The network to play on. */
  readonly network: Network;
  /** For every root actor's `inspect` option. */
  readonly inspect?: (event: InspectionEvent) => void;
  /** A line to keep on the screen. */
  readonly banner?: string;
  close(): void;
}

export async function openWatchers(
  program: Program,
  options: { inspect?: boolean; trace?: string },
): Promise<Watchers> {
  const watchers: Watcher[] = [];
  if (options.trace) watchers.push((await import('./trace.js')).startTrace(program, options.trace));
  if (watchers.length === 0) return { network: nodeNetwork(), close: () => undefined };

  const { wiretap } = await import('../io/wiretap.js');
  return {
    network: wiretap(nodeNetwork(), {
      record: (record) => watchers.forEach((watcher) => watcher.record(record)),
      closed: (connection) => watchers.forEach((watcher) => watcher.closed?.(connection)),
    }),
    inspect: (event) => watchers.forEach((watcher) => watcher.inspect(event)),
    close: () => watchers.forEach((watcher) => watcher.close()),
  };
}
