// The end of a person's game, which `series` and `sitting` share.
import type { EventObject } from 'xstate';
import { says } from '../events.js';
import type { Offer } from './view.js';

const WORDS: Readonly<Record<Offer | 'quit', readonly string[]>> = {
  rematch: ['y', 'yes', 'r', 'rematch'],
  review: ['v', 'review'],
  menu: ['m', 'menu'],
  quit: ['n', 'no', 'q', 'quit'],
};

export function chosenOffer(
  event: EventObject,
  offers: readonly Offer[],
): Offer | 'quit' | undefined {
  return [...offers, 'quit' as const].find((offer) => says(event, WORDS[offer]));
}

/** The transitions of a state named `OfferingRematch`. */
export const offerChoices = <const Rematch extends object>(rematch: Rematch, done: string) => {
  const leave = { description: 'Leave.', target: done } as const;
  const answers = [
    { ...rematch, description: 'Play again.', guard: 'wantsRematch' },
    {
      ...leave,
      description: 'Go to the review or the menu, or leave.',
      guard: 'makesChoice',
      actions: 'noteChoice',
    },
  ] as const;
  const askAgain = { description: 'Ask again.', target: 'OfferingRematch', reenter: true } as const;
  return {
    character: answers,
    line: [...answers, askAgain],
    escape: leave,
    endOfInput: leave,
  } as const;
};
