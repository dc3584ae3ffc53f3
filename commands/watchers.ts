import type { InspectionEvent } from 'xstate';
import type { Network } from '../io/network/network.js';
import { codeOf, nodeNetwork } from '../io/network/node.js';
import type { WireListener } from '../io/network/wiretap.js';
import { causeOf } from '../machines/failure.js';
import type { Program } from '../protocol/trace.js';
import { CommandError } from './arguments.js';

/** Something that follows a run and takes no part in it. */
export interface Watcher extends WireListener {
  /** Hears everything that every actor does. */
  inspect(event: InspectionEvent): void;
  /** A line to keep on the screen. */
  readonly banner?: string;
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

async function openInspector(program: Program): Promise<Watcher> {
  const { startInspector } = await import('../inspect/inspector.js');
  const { url, ...inspector } = await startInspector(program).catch((error: unknown) => {
    throw new CommandError(`Cannot start the inspector: ${causeOf(codeOf(error))}.`);
  });
  const banner = `Inspector: ${url}`;
  console.error(banner);
  return { ...inspector, banner };
}

export async function openWatchers(
  program: Program,
  options: { inspect?: boolean; trace?: string },
): Promise<Watchers> {
  const watchers: Watcher[] = [];
  if (options.trace) watchers.push((await import('./trace.js')).startTrace(program, options.trace));
  if (options.inspect) watchers.push(await openInspector(program));
  if (watchers.length === 0) return { network: nodeNetwork(), close: () => undefined };

  const { wiretap } = await import('../io/network/wiretap.js');
  return {
    network: wiretap(nodeNetwork(), {
      record: (record) => watchers.forEach((watcher) => watcher.record(record)),
      closed: (connection) => watchers.forEach((watcher) => watcher.closed?.(connection)),
    }),
    inspect: (event) => watchers.forEach((watcher) => watcher.inspect(event)),
    banner: watchers.find((watcher) => watcher.banner)?.banner,
    close: () => watchers.forEach((watcher) => watcher.close()),
  };
}
