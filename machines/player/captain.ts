import { fromCallback } from 'xstate';
import type { Captain } from '../../game/captain.js';
import { openVolley } from '../../game/game.js';
import { checkFullFleet, type Fleet } from '../../game/ship.js';
import { describeError } from '../failure.js';
import type { CaptainService, Order, Request } from '../services.js';
import { callbackOf } from '../xstate-internals.js';

/** A machine would ask again after a bad choice, and a program would make it again. */
function orderFor({ wants, view, named = [] }: Request, choice: unknown): Order {
  if (wants === 'ship') {
    const fleet = checkFullFleet(view.rules, structuredClone(choice) as Fleet);
    return fleet.ok
      ? { type: 'place', fleet: fleet.value }
      : { type: 'giveUp', reason: fleet.reason };
  }
  const volley = openVolley(view.rules, view.theirs.shots, [...named, String(choice)]);
  if (volley.ok) return { type: 'shoot', text: String(volley.value.at(-1)) };
  return { type: 'giveUp', reason: `The strategy chose badly. ${volley.reason}` };
}

/**
 * Lets a program play. One that throws, rejects or breaks the rules gives up, with the reason.
 * `onlooker` is a person beside it, who gets every request that is not among its `duties`.
 */
export function captainService(
  captain: Captain,
  onlooker?: CaptainService,
  duties: readonly Request['wants'][] = ['ship', 'shot'],
): CaptainService {
  return fromCallback((invocation) => {
    const { input, sendBack } = invocation;
    if (!duties.includes(input.wants)) return onlooker && callbackOf(onlooker)(invocation);
    const obey = (choice: unknown): void => sendBack(orderFor(input, choice));
    const giveUp = (error: unknown): void =>
      sendBack({ type: 'giveUp', reason: `The strategy failed: ${describeError(error)}` });
    try {
      // A copy, so that nothing the program does to it can change the game.
      const { wants, view, named = [] } = structuredClone(input);
      const choice =
        wants === 'ship' ? captain.place(view.rules, view.player) : captain.aim(view, named);
      if (typeof choice === 'string' || Array.isArray(choice)) obey(choice);
      else Promise.resolve(choice).then(obey).catch(giveUp);
    } catch (error) {
      giveUp(error);
    }
    return undefined;
  });
}
