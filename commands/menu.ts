import { parseArguments, refuseExtra } from './shared/arguments.js';
import { PLAYER_OPTIONS } from './shared/game-flags.js';
import { startApp } from './shared/start-app.js';

const OPTIONS = { plain: PLAYER_OPTIONS.plain } as const;
const USAGE = `\
Usage:
  battleship menu [--plain]   choose a game; --plain gives numbered lines`;

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals);
  return startApp({ at: 'menu' }, values);
}
