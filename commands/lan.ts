import { lanWire, type Plan } from '../machines/app/plan.js';
import { parsePort, refuseExtra } from './shared/arguments.js';
import { peerPlan, type GameFlags } from './shared/game-flags.js';

/** `battleship lan [port]`: the search by broadcast, on every network of this machine. */
export function lan([port, ...extra]: string[], flags: GameFlags): Plan {
  refuseExtra(extra);
  return peerPlan(lanWire(port === undefined ? undefined : parsePort(port)), flags);
}
