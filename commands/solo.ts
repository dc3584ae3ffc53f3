import { CLASSIC } from '../game/rules.js';
import type { Plan } from '../machines/app/plan.js';
import { parseRules, refuseExtra } from './shared/arguments.js';
import { computerPlan, type GameFlags } from './shared/game-flags.js';

/** `battleship solo`: a game against a level or a bot, under any rules. */
export function solo(args: string[], flags: GameFlags): Plan {
  refuseExtra(args);
  return computerPlan(parseRules(flags.rules ?? CLASSIC.name), flags);
}
