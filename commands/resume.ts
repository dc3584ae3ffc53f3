import { printable } from '../game/text.js';
import { gameIndex } from '../io/files/game-index.js';
import { pathOf, type KeptGame } from '../io/files/game-store.js';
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
import { canCarryOn, gameNamed, latestUnfinished, levelFault, warningBy } from './kept-games.js';
import type { Outcome } from './main.js';
import { solo } from './solo.js';

const OPTIONS = { ...COMMON_OPTIONS, ...PLAYER_OPTIONS } as const;
const USAGE = `\
Usage:
  battleship resume [id]   carry on an unfinished game against the computer (the latest)

Options:
${PLAYER_USAGE}
${COMMON_USAGE}`;

function latest(): KeptGame {
  const skipped = warningBy(console.error);
  const kept = latestUnfinished(gameIndex(skipped), skipped);
  if (kept) return kept;
  throw new Stop('There is no unfinished game against the computer.');
}

function named(id: string): KeptGame {
  const kept = gameNamed(id, 'resume');
  if (!canCarryOn(kept)) throw new Stop('That is no unfinished game against the computer.');
  const fault = levelFault(kept);
  if (fault) throw new Stop(`Cannot resume ${printable(pathOf(kept.id))}: ${fault}.`);
  return kept;
}

export function run(args: string[]): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [id, ...extra] = positionals;
  refuseExtra(extra);
  const kept = id === undefined ? latest() : named(id);
  // A game that is still open elsewhere goes on as a copy, so that neither overwrites the other.
  const isOpen = isRunning(kept.writer ?? 0);
  return solo({ ...values, level: kept.opponent }, kept.game.rules, {
    ...kept,
    id: isOpen ? undefined : kept.id,
  });
}
