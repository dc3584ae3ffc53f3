// How the three programs start. Loading 150 modules takes four times as long as Node's own start,
// so the games come from one bundle for each program.
//
// A Node that is too old must get as far as saying so. So this file and the entry points import
// nothing of ours, and use no `?.`, `??` or top-level `await`.
import { createRequire } from 'node:module';
import type { Command } from './main.js';

export type Program = 'battleship' | 'mini' | 'referee';

type Loader = () => Promise<{ run: Command }>;

/** As in `engines` of package.json. */
const OLDEST_NODE = { major: 20, minor: 17 };

/** These are in no bundle, so that no game loads them. */
const TOOLS = new Map<string | undefined, Loader>([
  ['check', () => import('../check.js')],
  ['grade', () => import('../grade.js')],
  ['tournament', () => import('../tournament.js')],
  ['arena', () => import('../arena.js')],
  ['machines', () => import('../machines.js')],
  ['playground', () => import('../playground.js')],
]);

// `require`, because importing one of Node's modules also loads all that it could ever need.
const require = createRequire(import.meta.url);

function isNodeTooOld(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major === OLDEST_NODE.major ? minor < OLDEST_NODE.minor : major < OLDEST_NODE.major;
}

/**
 * A service or a container may run as a user with no home. Libraries ask for it as they load, and
 * would throw. With this one, `XDG_DATA_HOME` still works, and without that nothing can be saved.
 */
function ensureHome(): void {
  try {
    (require('node:os') as { homedir(): string }).homedir();
  } catch {
    process.env.HOME = '/nonexistent';
  }
}

export async function launch(program: Program): Promise<void> {
  if (isNodeTooOld()) {
    const needed = `${OLDEST_NODE.major}.${OLDEST_NODE.minor}`;
    console.error(
      `Battleship needs Node ${needed} or later, and this is ${process.versions.node}.`,
    );
    process.exitCode = 1;
    return;
  }
  ensureHome();
  // Node has this from 22.8.
  const { enableCompileCache } = require('node:module') as { enableCompileCache?: () => void };
  if (enableCompileCache) enableCompileCache();

  const tool = program === 'battleship' ? TOOLS.get(process.argv[2]) : undefined;
  // The inspector must see the same copy of XState as the game.
  if (!tool && !process.argv.includes('--inspect')) {
    require(`../bundles/${program}.cjs`);
    return;
  }
  const { main } = await import('./main.js');
  const { run } = await (tool ? tool() : (import(`../${program}.js`) as ReturnType<Loader>));
  await main(tool ? (args) => run(args.slice(1)) : run);
}
