import type { Plan } from '../machines/app/plan.js';
import { broadcastWarning, parseBroadcast } from './shared/addresses.js';
import { peerPlan, type GameFlags } from './shared/game-flags.js';

/** `battleship <broadcast-address> <port>`: the classic game, as specified. */
export function broadcast(args: string[], flags: GameFlags): Plan {
  const to = parseBroadcast(args);
  return peerPlan({ meeting: { by: 'search', ...to }, warning: broadcastWarning(to.host) }, flags);
}
