import type { Command } from './main.js';

// Each is loaded only when it is used, so that a game starts quickly.
const TOOLS = new Map<string, () => Promise<{ run: Command }>>([
  ['play', () => import('./play.js')],
  ['watch', () => import('./watch.js')],
  ['check', () => import('./check.js')],
  ['arena', () => import('./arena.js')],
  ['replay', () => import('./replay.js')],
  ['machines', () => import('./machines.js')],
]);

export async function run(args: string[]): Promise<number> {
  const tool = TOOLS.get(args[0] ?? '');
  if (tool) return (await tool()).run(args.slice(1));
  return (await import('./classic.js')).run(args[0] === 'help' ? ['--help'] : args);
}
