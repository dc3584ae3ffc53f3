import { createActor, toPromise } from 'xstate';
import type { Random } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { randomFleet } from '../game/ship.js';
import type { Strategy } from '../game/strategies/strategy.js';
import { classicServices } from '../io/network/classic-services.js';
import { nodeNetwork } from '../io/network/node.js';
import type { ClassicInput, ClassicOutput } from '../machines/classic/context.js';
import { classicMachine } from '../machines/classic/machine.js';
import { strategyGunner } from '../machines/gunner.js';
import { randomGamePort } from '../protocol/classic.js';

/** What {@link playClassic} takes. Only `meeting` and `strategy` are needed. */
export interface PlayOptions
  extends Omit<ClassicInput, 'fleet'>, Partial<Pick<ClassicInput, 'fleet'>> {
  readonly strategy: Strategy;
  /** For the strategy, and for the fleet if none is given. `Math.random` by default. */
  readonly random?: Random;
}

/**
 * Plays one classic game on the real network, with a strategy choosing the shots. A game that goes
 * wrong resolves too, with the reason.
 *
 * @example
 * const outcome = await playClassic({
 *   meeting: { by: 'search', host: '192.168.1.255', port: 4000 },
 *   strategy: STRATEGIES.hard,
 * });
 */
export function playClassic({
  strategy,
  random = Math.random,
  ...options
}: PlayOptions): Promise<ClassicOutput> {
  const actors = { ...classicServices(nodeNetwork()), gunner: strategyGunner(strategy, random) };
  const input = {
    ...options,
    fleet: options.fleet ?? randomFleet(CLASSIC, random),
    gamePort: options.gamePort ?? randomGamePort(Math.random),
  };
  return toPromise(createActor(classicMachine.provide({ actors }), { input }).start());
}
