import { fromCallback } from 'xstate';
import { pick, type Random } from '../../game/random.js';
import { MINI, MINI_SHIP } from '../../game/rules.js';
import { placements } from '../../game/ship.js';
import { miniOptimum } from '../../game/strategies/mini.js';
import type { LineEvent, LineService } from '../services.js';

/** The computer at the mini game. It types lines as a person would, so the machine cannot tell. */
export function miniComputer(random: Random): LineService {
  return fromCallback(({ input: { wants, fired = [] }, sendBack }) => {
    const type: (event: LineEvent) => void = sendBack;
    if (wants === 'questions') return;
    if (wants === 'ship')
      type({ type: 'line', text: pick(placements(MINI, MINI_SHIP.length), random).join(' ') });
    else type({ type: 'line', text: miniOptimum(fired, random) });
  });
}
