import type { Plan } from '../machines/app/plan.js';
import { EVERY_ADDRESS } from '../machines/services.js';
import { FIRST_GAME_PORT } from '../protocol/classic.js';
import { parsePort, refuseExtra } from './shared/arguments.js';
import { peerPlan, type GameFlags } from './shared/game-flags.js';

/** `battleship host [port]`: the classic game, with an opponent who is told our address. */
export function host([named, ...extra]: string[], flags: GameFlags): Plan {
  refuseExtra(extra);
  const port = parsePort(named ?? `${FIRST_GAME_PORT}`, 0);
  // On macOS, AirPlay holds the usual port.
  const takesAnyPort = named === undefined;
  return peerPlan({ meeting: { by: 'host', host: EVERY_ADDRESS, port }, takesAnyPort }, flags);
}
