import type { Plan } from '../machines/app/plan.js';
import { FIRST_GAME_PORT } from '../protocol/classic.js';
import { parseAddress } from './shared/addresses.js';
import { UsageError } from './shared/arguments.js';
import { peerPlan, type GameFlags } from './shared/game-flags.js';

/** `battleship join <host> [port]`: the classic game, with an opponent who runs `host`. */
export function join(args: string[], flags: GameFlags): Plan {
  if (!args[0]) throw new UsageError('join needs a host.');
  return peerPlan({ meeting: { by: 'join', ...parseAddress(args, FIRST_GAME_PORT) } }, flags);
}
