import { isAtTerminal } from '../io/terminal/presence.js';
import { EXIT, Stop } from './arguments.js';
import type { Command, Outcome, Sequel } from './main.js';

// Each is loaded only when it is used, so that a game starts quickly.
const COMMANDS = new Map<string, () => Promise<{ run: Command }>>([
  ['menu', () => import('./menu.js')],
  ['resume', () => import('./resume.js')],
  ['history', () => import('./history.js')],
  ['review', () => import('./review.js')],
  ['play', () => import('./play.js')],
  ['watch', () => import('./watch.js')],
  ['replay', () => import('./replay.js')],
]);

async function dispatch(args: string[], origin?: Sequel): Promise<Outcome> {
  const command = COMMANDS.get(args[0] ?? (isAtTerminal() ? 'menu' : ''));
  if (command) return (await command()).run(args.slice(1), origin);
  return (await import('./classic.js')).run(args[0] === 'help' ? ['--help'] : args, origin);
}

export async function run(args: string[], origin?: Sequel): Promise<Outcome> {
  if (!origin?.isFromMenu) return dispatch(args, origin);
  const menu = { args: ['menu', ...args.filter((word) => word === '--plain')] };
  try {
    const outcome = await dispatch(args, origin);
    // In a pipe nothing is offered after a game, so the menu comes back unasked.
    return outcome === EXIT.ok && !isAtTerminal() ? menu : outcome;
  } catch (error) {
    if (error instanceof Stop) return { ...menu, notice: error.message };
    throw error;
  }
}
