import { isRunning } from '../io/processes/running.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  parseArguments,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  refuseExtra,
  Stop,
} from './arguments.js';
import { canCarryOn, gameNamed, keptGames } from './kept-games.js';
import type { Outcome } from './main.js';
import { solo } from './solo.js';

const OPTIONS = { ...COMMON_OPTIONS, ...PLAYER_OPTIONS } as const;
const USAGE = `\
Usage:
  battleship resume [id]   carry on an unfinished game against the computer (the latest)

Options:
${PLAYER_USAGE}
${COMMON_USAGE}`;

export function run(args: string[]): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [id, ...extra] = positionals;
  refuseExtra(extra);
  const games = keptGames();
  const kept = (id === undefined ? games : [gameNamed(games, id)]).find(canCarryOn);
  if (!kept)
    throw new Stop(
      `${id === undefined ? 'There is no' : 'That is no'} unfinished game against the computer.`,
    );
  // A game that is still open elsewhere goes on as a copy, so that neither overwrites the other.
  const isOpen = isRunning(kept.writer ?? 0);
  return solo({ ...values, level: kept.opponent }, kept.game.rules, {
    ...kept,
    id: isOpen ? undefined : kept.id,
  });
}
