import { fromCallback } from 'xstate';
import { CaptainFault, type Captain } from '../../game/captain.js';
import { openVolley } from '../../game/game.js';
import { checkFullFleet, type Fleet } from '../../game/ship.js';
import { describeError } from '../failure.js';
import type { CaptainService, Order, Request } from './orders.js';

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

/** Asks a program for one move. One that throws, rejects or breaks the rules gives up, with the reason. */
export function ask(captain: Captain, request: Request, reply: (order: Order) => void): void {
  const obey = (choice: unknown): void => reply(orderFor(request, choice));
  function giveUp(error: unknown): void {
    const text = describeError(error);
    const reason = error instanceof CaptainFault ? text : `The strategy failed: ${text}`;
    reply({ type: 'giveUp', reason });
  }
  try {
    // A copy, so that nothing the program does to it can change the game.
    const { wants, view, named = [] } = structuredClone(request);
    const choice =
      wants === 'ship' ? captain.place(view.rules, view.player) : captain.aim(view, named);
    if (typeof choice === 'string' || Array.isArray(choice)) obey(choice);
    else Promise.resolve(choice).then(obey).catch(giveUp);
  } catch (error) {
    giveUp(error);
  }
}

/** Lets a program play. */
export function captainService(captain: Captain): CaptainService {
  return fromCallback(({ input, sendBack }) => {
    const { wants } = input;
    if (wants === 'ship' || wants === 'shot') ask(captain, { ...input, wants }, sendBack);
  });
}
