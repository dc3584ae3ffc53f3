// How the three programs start. Loading 150 modules takes four times as long as Node's own start,
// so the games come from one bundle for each program, which the build has already compiled.
import { createRequire } from 'node:module';
import type { Command } from './main.js';

export type Program = 'battleship' | 'mini' | 'referee';

type Loader = () => Promise<{ run: Command }>;

/** These are in no bundle, so that no game loads them. */
const TOOLS = new Map<string | undefined, Loader>([
  ['check', () => import('./check.js')],
  ['grade', () => import('./grade.js')],
  ['tournament', () => import('./tournament/command.js')],
  ['arena', () => import('./arena.js')],
  ['machines', () => import('./machines.js')],
  ['playground', () => import('./playground.js')],
]);

// `require`, because importing one of Node's modules also loads all that it could ever need.
const require = createRequire(import.meta.url);

function runBundle(program: Program): void {
  const { readFileSync } = require('node:fs') as typeof import('node:fs');
  const { Script } = require('node:vm') as typeof import('node:vm');
  const read = (extension: string): Buffer =>
    readFileSync(new URL(`../bundles/${program}.${extension}`, import.meta.url));
  // Another version of Node ignores the compiled code, and only starts more slowly.
  const script = new Script(read('js').toString(), { cachedData: read('v8') });
  (script.runInThisContext() as (...needs: unknown[]) => void)(require, import.meta.url);
}

export async function launch(program: Program): Promise<void> {
  const tool = program === 'battleship' ? TOOLS.get(process.argv[2]) : undefined;
  // The inspector must see the same copy of XState as the game.
  if (!tool && !process.argv.includes('--inspect')) {
    runBundle(program);
    return;
  }
  const { main } = await import('./main.js');
  const { run } = await (tool?.() ?? (import(`./${program}.js`) as ReturnType<Loader>));
  await main(tool ? (args) => run(args.slice(1)) : run);
}
