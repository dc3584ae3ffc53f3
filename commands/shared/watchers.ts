import type { Watchers } from '../../io/app/surroundings.js';
import { nodeNetwork } from '../../io/network/node.js';
import type { Watcher } from '../../io/network/wiretap.js';
import type { Program } from '../../protocol/trace.js';
import { cannot } from './arguments.js';

async function openInspector(program: Program): Promise<Watcher> {
  const { startInspector } = await import('../../inspect/inspector.js');
  const { url, ...inspector } = await startInspector(program).catch((error: unknown) =>
    cannot('start the inspector', error),
  );
  const banner = `Inspector: ${url}`;
  console.error(banner);
  return { ...inspector, banner };
}

/** Whatever `--inspect` and `--trace` asked for, as one. With neither, it is just the network. */
export async function openWatchers(
  program: Program,
  options: { inspect?: boolean; trace?: string },
  log?: (line: string) => void,
): Promise<Watchers> {
  const watchers: Watcher[] = [];
  if (options.trace)
    watchers.push((await import('./trace.js')).startTrace(program, options.trace, log));
  if (options.inspect) watchers.push(await openInspector(program));
  if (watchers.length === 0) return { network: nodeNetwork(), close: () => undefined };

  const { wiretap } = await import('../../io/network/wiretap.js');
  return {
    network: wiretap(nodeNetwork(), {
      record: (record) => watchers.forEach((watcher) => watcher.record(record)),
      closed: (connection) => watchers.forEach((watcher) => watcher.closed?.(connection)),
    }),
    inspect: (event) => watchers.forEach((watcher) => watcher.inspect(event)),
    adopt: watchers.find((watcher) => watcher.adopt)?.adopt,
    banner: watchers.find((watcher) => watcher.banner)?.banner,
    close: () => watchers.splice(0).forEach((watcher) => watcher.close()),
  };
}
