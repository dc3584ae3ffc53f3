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

const answers = <const Rematch extends object>(rematch: Rematch, done: string) =>
  [
    { ...rematch, description: 'Play again.', guard: 'wantsRematch' },
    {
      description: 'Go to the review or the menu, or leave.',
      guard: 'makesChoice',
      actions: 'noteChoice',
      target: done,
    },
  ] as const;

/** The transitions of a state named `OfferingRematch`. */
export const offerChoices = <const Rematch extends object>(rematch: Rematch, done: string) =>
  ({
    character: answers(rematch, done),
    line: [
      ...answers(rematch, done),
      { description: 'Ask again.', target: 'OfferingRematch', reenter: true },
    ],
    escape: { description: 'Leave.', target: done },
    endOfInput: { description: 'Leave.', target: done },
  }) as const;
