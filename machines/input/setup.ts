import { assign, enqueueActions, raise, sendParent, setup } from 'xstate';
import { parseCell, stepFrom, type Cell } from '../../game/cell.js';
import { miniFleet, parseMiniShip, shipsFrom, splitCells } from '../../game/mini-ship.js';
import { required, type Result } from '../../game/result.js';
import { CLASSIC, type Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { quote, withoutLastGrapheme } from '../../game/text.js';
import { MAX_CHAT_CHARACTERS, shortened } from '../../protocol/peer-text.js';
import {
  cellIn,
  isAside,
  isCommand,
  isWords,
  parseLoungeWord,
  parseQuestion,
  startsWord,
  wishIn,
  type Question,
  type Wish,
} from '../../protocol/questions.js';
import { as, says } from '../events.js';
import type { Notice } from '../player/context.js';
import type { Order } from '../player/orders.js';
import { unprovided } from '../services.js';
import { indexAfter } from './cycle.js';
import type { KeyboardEvent, KeyboardService } from './keys.js';

/** For each shot of a turn. */
const MAX_TYPED_CHARACTERS = 12;

/** What a person may do after a game, other than leave. */
export type Offer = 'rematch' | 'review' | 'menu' | 'lounge';

/** What Escape offers in a game. */
export type Way = 'carryOn' | 'resign' | 'menu' | 'lounge';

const OFFER_WORDS: Readonly<Record<Offer | 'quit', readonly string[]>> = {
  rematch: ['y', 'yes', 'r', 'rematch'],
  review: ['v', 'review'],
  menu: ['m', 'menu'],
  lounge: ['l', 'lounge'],
  quit: ['q', 'quit', 'exit'],
};

/** Where there is chat after a game, every other letter starts a message. */
const KEYS_BESIDE_CHAT = ['y', 'v', 't', 'q'];
/** So does one of those, if another letter follows this soon: "you win" must not offer a rematch. */
export const LETTER_MS = 600;
/** How long a line that was typed ahead waits for the lounge to catch up with the last. */
export const CATCH_UP_MS = 1000;

export interface Prompt {
  readonly wants: 'nothing' | 'quiet' | 'questions' | 'words' | 'ship' | 'shot' | 'choice';
  readonly rules: Rules;
  readonly hasChat?: boolean;
  /** A person may type a sentence here with no key before it, even if it cannot be sent. */
  readonly expectsWords?: boolean;
  readonly offers?: readonly Offer[];
  /** Then `no` to a rematch leads back, as Escape does, and does not quit. */
  readonly cameFromMenu?: boolean;
}

export interface InputContext {
  readonly prompt: Prompt;
  readonly cursor: Cell;
  /** False while the cursor is only where it started. */
  readonly hasAimed: boolean;
  /** True until the first shot of a game that has broken into another. */
  readonly isCalledAway: boolean;
  readonly typed: string;
  /** Which of the ships from the cursor is on show while turning. */
  readonly heading: number;
  /** Whether the ship was being turned when the keys were last for the game, so that chat loses nothing. */
  readonly wasTurning: boolean;
  readonly draft: string;
  readonly showsHints: boolean;
  /** The last one that was asked in line mode. */
  readonly question: Question | null;
  /** The list that Escape has opened last, and the index of its selected entry. */
  readonly ways: readonly Way[];
  readonly way: number;
}

export const NEW_INPUT: InputContext = {
  prompt: { wants: 'nothing', rules: CLASSIC },
  cursor: 'A1',
  hasAimed: false,
  isCalledAway: false,
  typed: '',
  heading: 0,
  wasTurning: false,
  draft: '',
  showsHints: false,
  question: null,
  ways: [],
  way: 0,
};

export type InputEvent =
  | KeyboardEvent
  | { readonly type: 'prompt'; readonly prompt: Prompt }
  | { readonly type: 'newGame'; readonly breaksIn?: boolean }
  | { readonly type: 'closeChat' }
  | { readonly type: 'resumeChat'; readonly draft: string }
  | { readonly type: 'offerWays'; readonly ways: readonly Way[] }
  | { readonly type: 'confirm' };

/** What the chart tells its parent. */
export type InputReport =
  | Order
  | { readonly type: 'notice'; readonly notice: Notice }
  /** The player has moved on, so a refusal need not stay on show. */
  | { readonly type: 'dismiss' }
  | { readonly type: 'wish'; readonly wish: Wish }
  /** Escape, with nothing typed. */
  | { readonly type: 'back' }
  /** The player wants the menu or the lounge, whichever lies behind the game. */
  | { readonly type: 'leave'; readonly wantsMenu?: boolean }
  /** With no offer, the player has typed something else. */
  | { readonly type: 'choose'; readonly offer?: Offer };

interface Step {
  readonly context: InputContext;
  readonly event: InputEvent;
}

/** The ship that is on show while it is being turned. */
export function turnedShip({ prompt: { rules }, cursor, heading }: InputContext): Fleet {
  return miniFleet(rules, required(shipsFrom(rules, cursor)[heading]));
}

/** Which of the ships from the cursor a click is on. Their common start counts for the one on show. */
function headingAt({ context: { prompt, cursor, heading }, event }: Step): number {
  const { cell } = as(event, 'point');
  if (cell === cursor) return heading;
  return shipsFrom(prompt.rules, cursor).findIndex((cells) => cells.includes(cell));
}

function typedShip({ context, event }: Step): Result<readonly Cell[]> {
  return parseMiniShip(context.prompt.rules, splitCells(as(event, 'line').text));
}

function textOf(event: InputEvent): string {
  return 'text' in event ? event.text : ' ';
}

function chosenText({ context: { typed, cursor }, event }: Step): string {
  if (event.type === 'point') return event.cell;
  return event.type === 'line' ? event.text : typed || cursor;
}

function cursorOnChoice(step: Step): Partial<InputContext> {
  const { prompt, cursor } = step.context;
  const cell = parseCell(cellIn(chosenText(step)), prompt.rules.size);
  return { cursor: cell.ok ? cell.value : cursor, typed: '' };
}

function chosenOffer({ context, event }: Step): Offer | 'quit' | undefined {
  const choices = [...(context.prompt.offers ?? []), 'quit' as const];
  const wayBack = (['lounge', 'menu'] as const).find((one) => choices.includes(one));
  if (event.type === 'escape') return wayBack;
  // Line mode asks for yes or no. On a screen, N is the review's key for the next mistake.
  if (event.type === 'line' && says(event, ['n', 'no']))
    return context.prompt.cameFromMenu ? wayBack : 'quit';
  // A letter that had to wait is in the draft.
  const said = 'text' in event ? event : { type: 'character', text: context.draft };
  return choices.find((choice) => says(said, OFFER_WORDS[choice]));
}

/** The order that a line stands for, if it is more than a question. */
function orderIn(question: Question): Order | undefined {
  if (question.kind === 'say') return { type: 'say', text: question.text };
  return question.kind === 'resign' || question.kind === 'quit'
    ? { type: question.kind }
    : undefined;
}

/** A prompt takes one move. Whoever wants another sends a new one. */
function answered({ prompt }: InputContext): Partial<InputContext> {
  return { prompt: { ...prompt, wants: 'questions' } };
}

/** A call of the action `tell`. Within `setup()`, the types do not yet know its name. */
function tell(params: InputReport): never {
  return { type: 'tell', params } as never;
}

/** The vocabulary of the input chart: its service, guards and actions. */
export const inputSetup = setup({
  types: {} as {
    context: InputContext;
    events: InputEvent;
    tags: 'turning' | 'chatting' | 'confirming' | 'choosingWay';
  },
  actors: { keyboard: unprovided<KeyboardService>() },
  delays: { letterTime: LETTER_MS, pauseTime: CATCH_UP_MS },
  guards: {
    wants: ({ context }, wants: Prompt['wants']) => context.prompt.wants === wants,
    asksForHints: ({ event }) => says(event, ['?']),
    opensChat: ({ context, event }) =>
      context.prompt.hasChat === true && context.typed === '' && says(event, ['t']),
    hasTypedWords: ({ context: { prompt, typed } }) => prompt.hasChat === true && isWords(typed),
    makesWord: ({ context, event }) => startsWord(context.typed + textOf(event)),
    isCommand: ({ context }) => isCommand(context.draft),
    goesOnTurning: ({ context }) => context.prompt.wants === 'ship' && context.wasTurning,
    hasChat: ({ context }) => context.prompt.hasChat === true,
    hasDraft: ({ context }) => context.draft !== '',
    mayLeaveGame: ({ event }) => {
      const kind = parseLoungeWord(as(event, 'line').text)?.kind;
      return kind === 'accept' || kind === 'lounge' || kind === 'back' || kind === 'menu';
    },
    mayBeKey: (step) =>
      step.context.prompt.hasChat
        ? says(step.event, KEYS_BESIDE_CHAT)
        : chosenOffer(step) !== undefined,
    expectsWords: ({ context }) => context.prompt.expectsWords === true,
    isDraftT: ({ context }) => context.draft.toLowerCase() === 't',
    asksToResign: ({ event }) => says(event, ['r']),
    isReleased: ({ event }) => as(event, 'prompt').prompt.wants === 'nothing',
    mayBeForOldGame: ({ context: { isCalledAway, hasAimed, typed } }) =>
      isCalledAway && !hasAimed && typed === '',
    hasTypedNothing: ({ context }) => context.typed === '',
    isOnCursor: ({ context, event }) =>
      context.hasAimed && as(event, 'point').cell === context.cursor,
    isSalvo: ({ context }) => context.prompt.rules.hasVolleys === true,
    isQuestion: ({ event }) => isAside(as(event, 'line').text),
    isBesideOffers: (step) => {
      const { text } = as(step.event, 'line');
      const kind = parseQuestion(text)?.kind;
      const isAnswered = kind === 'say' || kind === 'help' || kind === 'resign';
      return chosenOffer(step) === undefined && (isAnswered || parseLoungeWord(text) !== undefined);
    },
    saysUndo: ({ event }) => parseQuestion(as(event, 'line').text)?.kind === 'undo',
    saysGoodbye: ({ event }) => {
      const kind = parseQuestion(as(event, 'line').text)?.kind;
      return kind === 'resign' || kind === 'quit';
    },
    isShip: (step) => typedShip(step).ok,
    isOnTurnedShip: (step) => headingAt(step) === step.context.heading,
    isOnOtherShip: (step) => headingAt(step) >= 0,
    namesOffer: (step) => chosenOffer(step) !== undefined,
  },
  actions: {
    /** All that the parent is told goes through this action. */
    tell: sendParent((_, report: InputReport) => report),
    takePrompt: assign({ prompt: ({ event }) => as(event, 'prompt').prompt }),
    dismiss: enqueueActions(({ enqueue }) => enqueue(tell({ type: 'dismiss' }))),

    goBack: enqueueActions(({ context, enqueue }) => {
      if (context.typed === '') enqueue(tell({ type: 'back' }));
    }),
    resign: enqueueActions(({ enqueue }) => enqueue(tell({ type: 'resign' }))),

    takeWays: assign({ ways: ({ event }) => as(event, 'offerWays').ways, way: 0 }),
    selectWay: assign(({ context: { ways, way }, event }) => {
      const steps = event.type === 'arrow' ? event.step[0] : 1;
      return { way: indexAfter(way, ways, steps) };
    }),
    takeWay: enqueueActions(({ context, event, enqueue }) => {
      const way = event.type === 'button' ? event.name : context.ways[context.way];
      if (way === 'resign') enqueue(tell({ type: 'resign' }));
      if (way === 'menu' || way === 'lounge') enqueue(tell({ type: 'leave' }));
    }),
    pressAgain: raise(({ event }) => event),

    /** A game's record says whether hints were used, so they are asked for in each. */
    resetHints: assign({ showsHints: false }),
    resetCursor: assign({ cursor: 'A1', hasAimed: false, typed: '', wasTurning: false }),
    moveCursor: assign(({ context: { cursor, prompt }, event }) => ({
      cursor: stepFrom(cursor, as(event, 'arrow').step, prompt.rules.size) ?? cursor,
      hasAimed: true,
    })),
    pointCursor: assign(({ event }) => ({
      cursor: as(event, 'point').cell,
      hasAimed: true,
      typed: '',
    })),
    pointAtChoice: assign((step) => cursorOnChoice(step)),
    type: assign(({ context: { typed, prompt }, event }) => {
      const shots = prompt.rules.hasVolleys ? prompt.rules.fleet.length : 1;
      return { typed: shortened(typed + textOf(event), MAX_TYPED_CHARACTERS * shots).trimStart() };
    }),
    erase: assign({ typed: ({ context }) => withoutLastGrapheme(context.typed) }),
    clearTyping: assign({ typed: '' }),
    toggleHints: assign({ showsHints: ({ context }) => !context.showsHints }),

    ask: enqueueActions(({ event, enqueue }) => {
      const { text } = as(event, 'line');
      const question = parseQuestion(text);
      if (!question) {
        enqueue(tell({ type: 'wish', wish: required(parseLoungeWord(text)) }));
        return;
      }
      const order = orderIn(question);
      enqueue.assign({ question });
      enqueue(tell({ type: 'dismiss' }));
      if (question.kind === 'quiet') enqueue(tell({ type: 'wish', wish: { kind: 'quiet' } }));
      if (order) enqueue(tell(order));
    }),
    shoot: enqueueActions(({ enqueue, ...step }) => {
      enqueue.assign({ ...cursorOnChoice(step), ...answered(step.context), isCalledAway: false });
      enqueue(tell({ type: 'shoot', text: chosenText(step) }));
    }),
    takeBack: enqueueActions(({ context, enqueue }) => {
      enqueue.assign(answered(context));
      enqueue(tell({ type: 'dismiss' }));
      enqueue(tell({ type: 'takeBack' }));
    }),
    refuseEarlyShot: enqueueActions(({ enqueue }) =>
      enqueue(tell({ type: 'notice', notice: { kind: 'notYourTurn' } })),
    ),
    noteCall: assign({ isCalledAway: ({ event }) => as(event, 'newGame').breaksIn === true }),
    refuseBlindShot: enqueueActions(({ enqueue }) => {
      const reason = 'This is a new game, against a person. Type a cell, or move the cursor.';
      enqueue(tell({ type: 'notice', notice: { kind: 'refused', reason } }));
    }),
    refuseWords: enqueueActions(({ context, enqueue }) => {
      const reason = `${quote(context.typed)} is not a cell. To chat, press T first.`;
      enqueue(tell({ type: 'notice', notice: { kind: 'refused', reason } }));
    }),
    giveUp: enqueueActions(({ context, enqueue }) => {
      const when =
        context.prompt.wants === 'shot' ? 'it was your turn to fire' : 'a move was needed';
      enqueue(tell({ type: 'giveUp', reason: `The input ended when ${when}.` }));
    }),

    noteTurning: assign((_, wasTurning: boolean) => ({ wasTurning })),
    resetHeading: assign({ heading: 0 }),
    turnThere: assign({ heading: (step) => headingAt(step) }),
    turnShip: assign(({ context: { prompt, cursor, heading }, event }) => {
      const ships = shipsFrom(prompt.rules, cursor);
      return { heading: indexAfter(heading, ships, as(event, 'arrow').step[1]) };
    }),
    placeTurnedShip: enqueueActions(({ context, enqueue }) => {
      enqueue.assign(answered(context));
      enqueue(tell({ type: 'place', fleet: turnedShip(context) }));
    }),
    placeTypedShip: enqueueActions(({ enqueue, ...step }) => {
      const { value: cells } = typedShip(step) as { value: readonly Cell[] };
      enqueue.assign(answered(step.context));
      enqueue(tell({ type: 'place', fleet: miniFleet(step.context.prompt.rules, cells) }));
    }),
    refuseShip: enqueueActions(({ enqueue, ...step }) => {
      const { reason } = typedShip(step) as { reason: string };
      enqueue(tell({ type: 'notice', notice: { kind: 'refused', reason } }));
    }),

    takeDraft: assign({ draft: ({ event }) => as(event, 'resumeChat').draft }),
    takeTypingAsDraft: assign(({ context }) => ({ draft: context.typed, typed: '' })),
    clearDraft: assign({ draft: '' }),
    write: assign({
      draft: ({ context, event }) => shortened(context.draft + textOf(event), MAX_CHAT_CHARACTERS),
    }),
    eraseDraft: assign({ draft: ({ context }) => withoutLastGrapheme(context.draft) }),
    say: enqueueActions(({ context: { draft }, enqueue }) => {
      if (draft.trim()) enqueue(tell({ type: 'say', text: draft }));
    }),
    command: enqueueActions(({ context, enqueue }) =>
      enqueue(tell({ type: 'wish', wish: wishIn(context.draft) })),
    ),

    choose: enqueueActions(({ enqueue, ...step }) => {
      const offer = chosenOffer(step);
      enqueue(tell(offer === 'quit' ? { type: 'quit' } : { type: 'choose', offer }));
    }),
    quit: enqueueActions(({ enqueue }) => enqueue(tell({ type: 'quit' }))),
  },
});
