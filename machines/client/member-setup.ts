import { assign, enqueueActions, sendTo, setup } from 'xstate';
import { RETOLD_KEYWORDS } from '../../protocol/missed-game.js';
import { as } from '../events.js';
import type { Failure } from '../failure.js';
import { timekeeper } from '../timekeeper.js';
import {
  afterCancellation,
  afterMissed,
  afterOffer,
  afterPerson,
  afterRetoldLine,
  afterWelcome,
  logging,
  personNamed,
  type Call,
  type MemberContext,
  type MemberEvent,
  type MemberInput,
} from './member-context.js';
import { seatMachine } from './seat.js';
import { NEXT_LINE_MS } from './setup.js';
import { noTokens } from './token-store.js';

const UNSENT = 'The connection is down, so that was not sent.';

/** The vocabulary of the member's chart: its services, guards and actions. */
export const memberSetup = setup({
  types: {} as {
    context: MemberContext;
    events: MemberEvent;
    input: MemberInput;
    output: Failure | null;
    tags: 'inside';
  },
  actors: { seat: seatMachine, tokenStore: noTokens, timekeeper },
  delays: { nextLine: NEXT_LINE_MS },
  guards: {
    hasSeat: ({ context }) => Boolean(personNamed(context, context.name)?.match),
    hasAsked: ({ context }) => {
      const me = personNamed(context, context.name);
      const hasChallenged = context.challenges.some(({ name }) => name === context.name);
      return !me?.match && (hasChallenged || me?.status === 'seeking');
    },
    isNewPastime: ({ context, event }) => as(event, 'doing').pastime !== context.pastime,
    isRetold: ({ event }) => RETOLD_KEYWORDS.includes(event.type),
    isNewChat: ({ context, event }) => as(event, 'CHAT').number > context.lastChat,
  },
  actions: {
    takeToken: assign({ token: ({ event }) => as(event, 'claimed').token }),
    takeWelcome: assign((step) => afterWelcome(step)),
    keepToken: sendTo('tokenStore', ({ context: { token } }) => ({ type: 'keep', token })),
    forgetToken: sendTo('tokenStore', { type: 'keep', token: null }),
    // The lounge ends the challenge that has become this game without a word.
    takeCall: assign(({ event }, seat: Call['seat']) => ({
      call: { token: as(event, 'PLAY').token, seat },
      challenges: [],
    })),

    recordPerson: assign((step) => afterPerson(step, true)),
    listPerson: assign((step) => afterPerson(step, false)),
    recordOffer: assign((step) => afterOffer(step)),
    recordCancellation: assign((step) => afterCancellation(step)),
    recordRival: assign(({ event }) => {
      const { name, wins, losses } = as(event, 'RIVAL');
      return { rival: name ? { name, wins, losses } : null };
    }),
    keepRetoldLine: assign((step) => afterRetoldLine(step)),
    recordMissedGame: assign((step) => afterMissed(step)),
    recordChat: assign(({ context, event }) => {
      const { number, name, text } = as(event, 'CHAT');
      return { lastChat: number, ...logging(context, { kind: 'said', name, text }) };
    }),
    recordTold: assign(({ context, event }) => {
      const { name, to, text } = as(event, 'TOLD');
      return logging(context, { kind: 'said', name, to, text });
    }),
    noteRefusal: assign(({ context, event }) =>
      logging(context, { kind: 'refused', reason: as(event, 'ERROR', 'muted').text }),
    ),
    noteUnsent: assign(({ context }) => logging(context, { kind: 'refused', reason: UNSENT })),
    noteDrop: assign(({ context }) => logging(context, { kind: 'dropped' })),
    noteReturn: assign(({ context }) =>
      context.log.some(({ kind }) => kind === 'dropped') ? logging(context, { kind: 'back' }) : {},
    ),
    noteFailure: assign({ failure: ({ event }) => as(event, 'xstate.done.actor.seat').output }),

    ask: sendTo('seat', ({ event }) => ({ type: 'send', message: as(event, 'ask').message })),
    takePastime: assign({ pastime: ({ event }) => as(event, 'doing').pastime }),
    tellPastime: enqueueActions(({ context: { pastime }, event, enqueue }) => {
      // After `READY`, the lounge already takes us to have none.
      if (pastime || event.type !== 'READY')
        enqueue.sendTo('seat', { type: 'send', message: { type: 'DOING', pastime } });
    }),
    leave: sendTo('seat', { type: 'send', message: { type: 'LEAVE' } }),
    tellSeat: sendTo('seat', ({ event }) => as(event, 'suspending', 'continued')),
  },
});
