// The exported machines take keys themselves. Each key is run through the input chart as a pure
// step, so it fires within the same transition, and the cursor is plain data in the context.
import { enqueueActions, raise, transition, type StateValue } from 'xstate';
import type { Cell } from '../../game/cell.js';
import type { KeyboardEvent } from '../input/keys.js';
import { inputMachine } from '../input/machine.js';
import {
  NEW_INPUT,
  type InputContext,
  type InputEvent,
  type InputReport,
  type Prompt,
} from '../input/setup.js';
import { request, type PlayerContext } from '../player/context.js';
import type { Order } from '../player/orders.js';

/** `click` fires at once, where `point` aims first. Only the refereed client takes it. */
export type ReleasedKey = KeyboardEvent | { readonly type: 'click'; readonly cell: Cell };

interface InputState {
  readonly value: StateValue;
  readonly context: InputContext;
}

export interface KeyContext extends PlayerContext {
  readonly input?: InputState;
}

const KEY_TYPES = [
  'arrow',
  'character',
  'paste',
  'point',
  'space',
  'enter',
  'escape',
  'backspace',
  'line',
  'endOfInput',
];
const NOT_ORDERS = ['notice', 'dismiss', 'choose'];

/** With no implementation, each `tell` comes back from a step as data. */
const pureInput = inputMachine.provide({ actions: { tell: undefined } });

function snapshotOf({ input }: KeyContext): ReturnType<typeof pureInput.resolveState> {
  return pureInput.resolveState(input ?? { value: 'Off', context: NEW_INPUT });
}

export function isTurning({ context }: { context: KeyContext }): boolean {
  return snapshotOf(context).hasTag('turning');
}

/** An action that gives the input chart one event, and raises the orders that it leads to. */
function runInput(eventFor: (context: KeyContext, key: InputEvent) => InputEvent): unknown {
  return enqueueActions<KeyContext, InputEvent | Order, undefined>(
    ({ context, event, enqueue }) => {
      const [next, actions] = transition(
        pureInput,
        snapshotOf(context),
        eventFor(context, event as InputEvent),
      );
      enqueue.assign({ input: { value: next.value, context: next.context } });
      for (const { type, params } of actions as { type: string; params: InputReport }[]) {
        if (type !== 'tell' || NOT_ORDERS.includes(params.type)) continue;
        // With no application to decide, Escape can only take a named cell back.
        enqueue.raise(params.type === 'back' ? { type: 'takeBack' } : (params as Order));
      }
    },
  );
}

const takeKey = runInput((_, key) => key);

export function prompt(wants: Prompt['wants']): unknown {
  return runInput(({ game: { rules } }) => ({ type: 'prompt', prompt: { wants, rules } }));
}

export const EVERY_KEY = Object.fromEntries(KEY_TYPES.map((type) => [type, { actions: takeKey }]));

/** For the state `name`: a service that gives one line to each request is asked again after each. */
export function oneLineAtATime(name: string): Record<string, unknown> {
  return {
    line: { actions: [takeKey, raise({ type: 'lineTaken' })] },
    lineTaken: { target: name, reenter: true },
  };
}

/** The captain also runs while no move is due, to send keys. */
export const QUESTIONS = {
  src: 'captain',
  input: (step: { context: PlayerContext }) => ({ ...request('shot')(step), wants: 'questions' }),
};
