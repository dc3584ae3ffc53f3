import { assign, enqueueActions, sendTo, setup } from 'xstate';
import { endingByHits, hasNoCellLeft, hasPlaced, newGame, withFleet } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { rulesNamed } from '../../game/rules.js';
import { cellsOf, hasOverlap, randomFleet, type Fleet } from '../../game/ship.js';
import { printable, quote } from '../../game/text.js';
import { fitsIn, harmless, MAX_CHAT_CHARACTERS } from '../../protocol/peer-text.js';
import { placeLine, type ClientLine } from '../../protocol/refereed.js';
import { as } from '../events.js';
import { endlessGame, failure, type Failure } from '../failure.js';
import { aimed, hasVolley, standing, type PlainNotice, type Tag } from '../player/context.js';
import type { CaptainService } from '../player/orders.js';
import { unprovided } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import {
  afterEnding,
  afterHints,
  afterRemark,
  afterShip,
  afterShot,
  afterSinking,
  afterTurn,
  namedRules,
  type ClientContext,
  type ClientEvent,
  type ClientInput,
  type Step,
} from './context.js';
import { refusalText, seatMachine, type SendCommand } from './seat.js';

export const REFEREE_TIMEOUT_MS = 60_000;
/** How long a line is awaited that the referee sends at once, or not at all. */
export const NEXT_LINE_MS = 1000;
export const MAX_REFUSALS = 20;

/** Ships that the referee holds from an earlier run stay. The rest are drawn again if they cross one. */
function placed(context: ClientContext, fleet: Fleet): Pick<ClientContext, 'game'> {
  const { game, player } = context;
  const held = game.fleets[player] ?? [];
  const random = seededRandom(...Array.from(cellsOf(fleet).join(), (part) => part.charCodeAt(0)));
  const around = (ships: Fleet): Fleet =>
    ships.map((ship) => held.find(({ name }) => name === ship.name) ?? ship);
  let ships = around(fleet);
  while (held.length > 0 && !hasOverlap(held) && hasOverlap(ships))
    ships = around(randomFleet(game.rules, random));
  return { game: withFleet(game, player, ships) };
}

const send = (message: ClientLine): SendCommand => ({ type: 'send', message });

function whyUnsaid({ context, event }: Step): string | undefined {
  if (event.type === 'unsent') return 'The connection is down, so nothing was said.';
  if (!context.hasRules) return 'This referee has no chat.';
  const text = harmless(as(event, 'say').text);
  if (!text) return 'Type say, and then your message.';
  if (fitsIn(text, MAX_CHAT_CHARACTERS)) return undefined;
  return `Nothing was said: a message is at most ${MAX_CHAT_CHARACTERS} characters.`;
}

function otherRulesText({ referee, room }: ClientContext, rules: string): string {
  if (!rulesNamed(rules))
    return `The referee runs ${quote(rules)}, which this version cannot play.`;
  const command = `battleship play ${printable(referee.host)} ${referee.port}`;
  return `The referee runs ${rules}. Use: ${command}${room && ` --room ${quote(room)}`}`;
}

function failureOf({ context, event }: Step): Failure {
  switch (event.type) {
    case 'xstate.done.actor.seat':
      return event.output;
    case 'RULES':
      return failure('OTHER_RULES', otherRulesText(context, event.rules));
    case 'ERROR':
      return failure('REFUSED', refusalText(event));
    case 'giveUp':
      return event.code ? failure(event.code, event.reason) : failure('NO_INPUT', event.reason);
    default: {
      const seconds = REFEREE_TIMEOUT_MS / 1000;
      return failure('NO_ANSWER', `The referee did not answer within ${seconds} s.`);
    }
  }
}

/** The vocabulary of the refereed client's chart: its services, delays, guards and actions. */
export const clientSetup = setup({
  types: {} as {
    context: ClientContext;
    events: ClientEvent;
    input: ClientInput;
    output: Failure | null;
    tags: Tag;
  },
  actors: { seat: seatMachine, captain: unprovided<CaptainService>(), timekeeper },
  delays: { answerTimeout: REFEREE_TIMEOUT_MS, nextLine: NEXT_LINE_MS },
  guards: {
    knowsRules: (step) => namedRules(step) !== undefined,
    isOtherRules: ({ context, event }) => as(event, 'RULES').rules !== context.game.rules.name,
    watches: ({ context }) => context.watches === true,
    wantsCountdown: ({ context }) => context.wantsCountdown === true && !context.watches,
    canResign: ({ context }) => context.hasRules && !context.watches,
    isEarlierSeat: ({ context, event }) => as(event, 'SEAT').token === context.token,
    hasFleet: ({ context }) => hasPlaced(context.game, context.player),
    expectsShots: ({ context: { game, player, watches, ending } }) =>
      ending === null && (watches === true || hasPlaced(game, player)),
    hasVolley: ({ context }) => hasVolley(context),
    hasHeardPlaced: ({ context }) => context.isShipConfirmed,
    namesUs: ({ context, event }) => as(event, 'TURN').player === context.player,
    canSay: (step) => whyUnsaid(step) === undefined,
    isChat: ({ event }) => as(event, 'unsent').message.type === 'SAY',
    isFleetSunk: ({ context }) => endingByHits(context.game) !== null,
    isGridExhausted: ({ context }) => hasNoCellLeft(context.game, context.player),
    saysAlreadyPlaced: ({ event }) => as(event, 'ERROR').code === 'ALREADY_PLACED',
    isRefusedTooOften: ({ context }) => context.refusals >= MAX_REFUSALS,
  },
  actions: {
    takeRules: assign((step) => ({
      ...standing(newGame(required(namedRules(step))), 1),
      hasRules: true,
      names: { 1: '', 2: '' },
      turn: null,
      notice: step.context.watches ? null : step.context.notice,
    })),
    takeSeat: assign(({ context: { game, player: was, notice }, event }) => {
      const { player, token } = as(event, 'SEAT');
      return {
        player,
        token,
        game: player === was ? game : withFleet(newGame(game.rules), player, game.fleets[was]),
        isShipConfirmed: false,
        notice: notice?.kind === 'dropped' ? { kind: 'resumed' } : notice,
      };
    }),
    tellSeat: sendTo('seat', ({ event }) => as(event, 'suspending', 'continued', 'declare')),
    askForCountdown: sendTo('seat', { type: 'declare', message: { type: 'COUNTDOWN' } }),
    giveSeatBack: sendTo('seat', send({ type: 'LEAVE' })),
    resign: sendTo('seat', send({ type: 'RESIGN' })),

    say: sendTo('seat', ({ event }) =>
      send({ type: 'SAY', text: harmless(as(event, 'say').text) }),
    ),
    refuseRemark: assign({
      notice: (step) => ({ kind: 'refused', reason: required(whyUnsaid(step)) }),
    }),
    recordOwnRemark: assign(({ context, event }) =>
      afterRemark(context, { player: context.player, text: as(event, 'said').text }),
    ),

    takeFleet: assign(({ context, event }) => placed(context, as(event, 'place').fleet)),
    sendFleet: enqueueActions(({ context: { game, player }, enqueue }) => {
      for (const ship of required(game.fleets[player]))
        enqueue.sendTo('seat', send(placeLine(game.rules, ship)));
    }),
    forgetFleet: assign({ game: ({ context }) => withFleet(context.game, context.player, null) }),

    aim: assign(({ context, event }) => aimed(context, as(event, 'shoot').text)),
    takeCellBack: assign({ volley: ({ context }) => context.volley.slice(0, -1) }),
    fire: sendTo('seat', ({ context }) => send({ type: 'FIRE', cell: context.volley.join(':') })),
    forgetVolley: assign({ volley: [] }),

    recordClock: assign({ moveSeconds: ({ event }) => as(event, 'CLOCK').seconds }),
    recordTime: assign({ secondsLeft: ({ event }) => as(event, 'TIME').seconds }),
    recordHints: assign((step) => afterHints(step)),
    recordName: assign(({ context, event }) => {
      const { player, text } = as(event, 'NAME');
      return { names: { ...context.names, [player]: text } };
    }),
    recordRemark: assign(({ context, event }) => afterRemark(context, as(event, 'SAID'))),
    recordShip: assign((step) => afterShip(step)),
    recordTurn: assign((step) => afterTurn(step)),
    recordShot: assign((step) => afterShot(step)),
    recordSinking: assign((step) => afterSinking(step)),
    recordCause: assign({ cause: ({ event }) => as(event, 'RESIGNED', 'LATE').type }),
    recordEnding: assign(({ context, event }) => {
      const { player: winner, how } = as(event, 'GAME OVER');
      return afterEnding(context, { winner, how });
    }),
    inferEnding: assign(({ context }) =>
      afterEnding(context, required(endingByHits(context.game))),
    ),
    recordOwner: assign({ revealed: ({ event }) => as(event, 'FLEET').player }),
    recordOffer: assign({ offer: ({ event }) => as(event, 'REMATCH').token }),

    note: assign((_, kind: PlainNotice) => ({ notice: { kind } })),
    noteReseating: assign({ names: { 1: '', 2: '' }, notice: { kind: 'reseated' } }),
    noteRefusal: assign(({ context, event }) => {
      const refusal = as(event, 'ERROR', 'muted');
      // Whoever has come by the lounge need not know what a referee is.
      const reason = context.ticket === undefined ? refusalText(refusal) : refusal.text;
      return {
        notice: { kind: 'refused', reason },
        refusals: context.refusals + Number(event.type === 'ERROR'),
      };
    }),
    noteEndlessGame: assign({
      failure: ({ context }) => endlessGame(context.fired.length, 'referee'),
    }),
    noteFailure: assign({ failure: (step) => failureOf(step) }),
  },
});
