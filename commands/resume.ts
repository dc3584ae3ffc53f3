import { unfinishedGame, warningBy } from '../io/files/kept-games.js';
import { printMessage } from '../io/terminal/print.js';
import { resumedPlan } from '../machines/app/plan.js';
import { COMMON_USAGE, parseArguments, refuseExtra, Stop } from './shared/arguments.js';
import { PLAYER_OPTIONS, PLAYER_USAGE } from './shared/game-flags.js';
import { startApp } from './shared/start-app.js';

const USAGE = `\
Usage:
  battleship resume [id]   carry on a game against the computer (the latest)

Options:
${PLAYER_USAGE}
${COMMON_USAGE}`;

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, PLAYER_OPTIONS, () => USAGE);
  const [id, ...extra] = positionals;
  refuseExtra(extra);
  const unfinished = unfinishedGame(id, warningBy(printMessage));
  if (!unfinished.ok) throw new Stop(unfinished.reason);
  return startApp({ at: 'game', plan: resumedPlan(unfinished.value) }, values);
}
