import { fromCallback, type CallbackLogicFunction, type EventObject } from 'xstate';
import type { Captain } from '../../game/captain.js';
import { openTarget, type GameView } from '../../game/game.js';
import { checkFullFleet, type Fleet } from '../../game/ship.js';
import { describeError } from '../failure.js';
import type { CaptainService, Order, Request } from '../services.js';

/** A machine would ask again after a bad choice, and a program would make it again. */
function orderFor(wants: Request['wants'], view: GameView, choice: unknown): Order {
  if (wants === 'ship') {
    const fleet = checkFullFleet(view.rules, structuredClone(choice) as Fleet);
    return fleet.ok
      ? { type: 'place', fleet: fleet.value }
      : { type: 'giveUp', reason: fleet.reason };
  }
  const target = openTarget(view.rules, view.theirs.shots, String(choice));
  if (target.ok) return { type: 'shoot', text: target.value };
  return { type: 'giveUp', reason: `The strategy chose badly. ${target.reason}` };
}

/**
 * Lets a program play. One that throws, rejects or breaks the rules gives up, with the reason.
 * `onlooker` is a person beside it, who may ask questions but makes no move.
 */
export function captainService(captain: Captain, onlooker?: CaptainService): CaptainService {
  return fromCallback((invocation) => {
    const { input, sendBack } = invocation;
    const { wants, view } = input;
    if (wants === 'questions') {
      type Callback = CallbackLogicFunction<EventObject, Order, Request>;
      return (onlooker?.config as Callback | undefined)?.(invocation);
    }
    const obey = (choice: unknown): void => sendBack(orderFor(wants, view, choice));
    const giveUp = (error: unknown): void =>
      sendBack({ type: 'giveUp', reason: `The strategy failed: ${describeError(error)}` });
    try {
      // A copy, so that nothing the program does to it can change the game.
      const seen = structuredClone(view);
      const choice = wants === 'ship' ? captain.place(seen.rules) : captain.aim(seen);
      if (typeof choice === 'string' || Array.isArray(choice)) obey(choice);
      else Promise.resolve(choice).then(obey).catch(giveUp);
    } catch (error) {
      giveUp(error);
    }
    return undefined;
  });
}
