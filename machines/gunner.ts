import { fromCallback } from 'xstate';
import type { Random } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { parseTarget, type Shot } from '../game/shot.js';
import type { Strategy } from '../game/strategies/strategy.js';
import type { GunnerEvent, GunnerService } from './services.js';

/**
 * Lets a strategy choose the shots. One that throws or picks a cell twice ends the game.
 *
 * @example
 * classicMachine.provide({ actors: { gunner: strategyGunner(myStrategy) } });
 */
export function strategyGunner(strategy: Strategy, random: Random = Math.random): GunnerService {
  function choose(shots: readonly Shot[]): GunnerEvent {
    try {
      // The machine would ask again after a bad cell, and a strategy would give it again.
      const target = parseTarget(strategy(shots, random), CLASSIC.size, shots);
      if (target.ok) return { type: 'shoot', text: target.value };
      return { type: 'giveUp', reason: `The strategy chose badly. ${target.reason}` };
    } catch (error) {
      return { type: 'giveUp', reason: `The strategy failed: ${String(error)}` };
    }
  }
  return fromCallback(({ input, sendBack }) => sendBack(choose(input)));
}
