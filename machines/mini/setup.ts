import { assign, enqueueActions, raise, sendParent, sendTo, setup } from 'xstate';
import {
  endingByHits,
  hasNoCellLeft,
  hasPlaced,
  newGame,
  otherPlayer,
  withFleet,
} from '../../game/game.js';
import { miniFleet, parseMiniShip, shipsFrom, splitCells } from '../../game/mini-ship.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { hasOneShip, RULEBOOK } from '../../game/rules.js';
import { cellsOf, hasOverlap, randomFleet, type Fleet } from '../../game/ship.js';
import type { Shot } from '../../game/shot.js';
import { printable, quote } from '../../game/text.js';
import { fitsIn, harmless, MAX_CHAT_CHARACTERS } from '../../protocol/peer-text.js';
import { placeLine, type ClientLine } from '../../protocol/refereed.js';
import { as, says } from '../events.js';
import { endlessGame, failure, NO_FLEET, type Failure } from '../failure.js';
import { arrangeMachine } from '../player/arrange.js';
import {
  aimed,
  hasTyped,
  hasVolley,
  isOnCursor,
  isQuestion,
  spokenOrder,
  standing,
  steered,
  type PlainNotice,
} from '../player/context.js';
import type { Tag } from '../player/view.js';
import { unprovided, type CaptainService, type Service } from '../services.js';
import { timekeeper } from '../timekeeper.js';
import {
  afterEnding,
  afterRemark,
  afterShip,
  afterShot,
  afterSinking,
  afterTurn,
  namedRules,
  type MiniContext,
  type MiniEvent,
  type MiniInput,
  type Step,
} from './context.js';
import { refusalText, seatMachine, type SendCommand } from './seat.js';

export const MINI_ANSWER_TIMEOUT_MS = 60_000;
/** How long a line is awaited that the referee sends at once, or not at all. */
export const NEXT_LINE_MS = 1000;
export const MAX_REFUSALS = 20;

/** The ship that is on show while it is being turned. */
export function turnedShip({ game, helm, heading }: MiniContext): Fleet {
  return miniFleet(game.rules, required(shipsFrom(game.rules, helm.cursor)[heading]));
}

/** Which of the ships from the cursor a click is on. Their common start counts for the one on show. */
function headingAt({ context: { game, helm, heading }, event }: Step): number {
  const { cell } = as(event, 'point');
  return cell === helm.cursor
    ? heading
    : shipsFrom(game.rules, helm.cursor).findIndex((cells) => cells.includes(cell));
}

export function drawnFleet({ game, seeds }: MiniContext): Fleet {
  return randomFleet(game.rules, seededRandom(...required(seeds)));
}

/** Ships that the referee holds from an earlier run stay. The rest are drawn again if they cross one. */
function placed(context: MiniContext, fleet: Fleet): Pick<MiniContext, 'game'> {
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

function whyUnsaid({ hasRules, isCutOff }: MiniContext, text: string): string | undefined {
  if (!hasRules) return 'This referee has no chat.';
  if (isCutOff) return 'The connection is down, so nothing was said.';
  if (!text) return 'Type say, and then your message.';
  if (fitsIn(text, MAX_CHAT_CHARACTERS)) return undefined;
  return `Nothing was said: a message is at most ${MAX_CHAT_CHARACTERS} characters.`;
}

function otherRulesText({ referee, room }: MiniContext, rules: string): string {
  if (!RULEBOOK.some(({ name }) => name === rules))
    return `The referee runs ${quote(rules)}, which this version cannot play.`;
  const command = `battleship play ${printable(referee.host)} ${referee.port}`;
  return `The referee runs ${rules}. Use: ${command}${room && ` --room ${quote(room)}`}`;
}

function failureOf({ context, event }: Step): Failure {
  switch (event.type) {
    case 'xstate.done.actor.seat':
      return event.output;
    case 'xstate.done.actor.arrange':
      return NO_FLEET;
    case 'RULES':
      return failure('OTHER_RULES', otherRulesText(context, event.rules));
    case 'ERROR':
      return failure('REFUSED', refusalText(event));
    case 'giveUp':
      return failure('NO_INPUT', event.reason);
    case 'endOfInput':
      return failure('NO_INPUT', 'The input ended when a move was needed.');
    default: {
      const seconds = MINI_ANSWER_TIMEOUT_MS / 1000;
      return failure('NO_ANSWER', `The referee did not answer within ${seconds} s.`);
    }
  }
}

export const miniSetup = setup({
  types: {} as {
    context: MiniContext;
    events: MiniEvent;
    input: MiniInput;
    output: Failure | null;
    tags: Tag;
  },
  actors: {
    seat: seatMachine,
    captain: unprovided<CaptainService>(),
    arrange: arrangeMachine,
    // The released names for a captain that only presses keys, and one that only types.
    keyboard: unprovided<Service>(),
    lines: unprovided<Service<{ wants: 'ship' | 'shot' | 'questions'; fired?: readonly Shot[] }>>(),
    timekeeper,
  },
  delays: { answerTimeout: MINI_ANSWER_TIMEOUT_MS, nextLine: NEXT_LINE_MS },
  guards: {
    knowsRules: (step) => namedRules(step) !== undefined,
    isOtherRules: ({ context, event }) => as(event, 'RULES').rules !== context.game.rules.name,
    watches: ({ context }) => context.watches === true,
    isEarlierSeat: ({ context, event }) =>
      as(event, 'SEAT').token === context.token || (context.carriesOn === true && !context.rematch),
    isSolo: ({ context }) => context.isSolo === true,
    isOnTurnedShip: (step) => headingAt(step) === step.context.heading,
    isOnOtherShip: (step) => headingAt(step) >= 0,
    isDealt: ({ context }) => context.seeds !== undefined && !context.arranges,
    arrangesFleet: ({ context }) => context.seeds !== undefined && !hasOneShip(context.game.rules),
    isArranged: ({ event }) => Array.isArray(as(event, 'xstate.done.actor.arrange').output),
    hasLeft: ({ event }) => as(event, 'xstate.done.actor.arrange').output === 'quit',
    hasFleet: ({ context }) => hasPlaced(context.game, context.player),
    hasVolley,
    isShipConfirmed: ({ context }) => context.isShipConfirmed,
    isMine: ({ context, event }) => as(event, 'TURN').player === context.player,
    isQuestion,
    isOnCursor,
    hasTyped,
    opensChat: ({ context, event }) =>
      context.isInSitting === true &&
      !context.watches &&
      !context.isSolo &&
      !context.helm.typed &&
      says(event, ['t']),
    canResign: ({ context }) => context.hasRules && !context.isCutOff,
    isFleetSunk: ({ context }) => endingByHits(context.game) !== null,
    isInSitting: ({ context }) => context.isInSitting === true,
    isAllTold: ({ context: { game, player, watches, isInSitting } }) =>
      !watches && !isInSitting && hasPlaced(game, otherPlayer(player)),
    isGridExhausted: ({ context }) => hasNoCellLeft(context.game, context.player),
    isAboutSecondShip: ({ event }) => as(event, 'ERROR').code === 'ALREADY_PLACED',
    isRefusedTooOften: ({ context }) => context.refusals >= MAX_REFUSALS,
  },
  actions: {
    takeRules: assign((step) => ({
      ...standing(newGame(required(namedRules(step))), 1),
      hasRules: true,
      names: { 1: '', 2: '' },
      turn: null,
      maySink: false,
      notice: step.context.watches ? null : step.context.notice,
    })),
    takeSeat: assign(({ context: { game, player: was, notice }, event }) => {
      const { player, token } = as(event, 'SEAT');
      return {
        player,
        token,
        game: player === was ? game : withFleet(newGame(game.rules), player, game.fleets[was]),
        isCutOff: false,
        isShipConfirmed: false,
        notice: notice?.kind === 'dropped' ? { kind: 'resumed' } : notice,
      };
    }),
    tellSeat: sendTo('seat', ({ event }) => as(event, 'suspending', 'continued')),
    giveSeatBack: sendTo('seat', send({ type: 'LEAVE' })),
    resign: sendTo('seat', send({ type: 'RESIGN' })),

    steer: assign((step) => steered(step)),
    obeyWord: enqueueActions(({ context, enqueue }) => {
      const order = spokenOrder(context);
      if (order) enqueue.raise(order);
    }),
    quit: raise({ type: 'quit' }),
    openChat: sendParent({ type: 'compose' }),
    say: enqueueActions(({ context, event, enqueue }) => {
      const text = harmless(as(event, 'say').text);
      const reason = whyUnsaid(context, text);
      enqueue.assign(
        reason
          ? { notice: { kind: 'refused', reason } }
          : afterRemark(context, { player: context.player, text }),
      );
      if (!reason) enqueue.sendTo('seat', send({ type: 'SAY', text }));
    }),

    dealFleet: assign(({ context }) => placed(context, drawnFleet(context))),
    showArrangement: assign({
      arrangement: ({ event }) => as(event, 'xstate.snapshot.arrange').snapshot.context,
    }),
    takeArrangement: assign(({ context, event }) =>
      placed(context, as(event, 'xstate.done.actor.arrange').output as Fleet),
    ),
    resetHeading: assign({ heading: 0 }),
    turnThere: assign({ heading: (step) => headingAt(step) }),
    turnShip: assign(({ context: { game, helm, heading }, event }) => {
      const ways = shipsFrom(game.rules, helm.cursor).length;
      return { heading: (heading + as(event, 'arrow').step[1] + ways) % ways };
    }),
    takeTurnedShip: assign(({ context }) => ({
      ...placed(context, turnedShip(context)),
      helm: { ...context.helm, cursor: 'A1', hasAimed: false, typed: '' },
      notice: null,
    })),
    takeTypedShip: assign(({ context, event }) => {
      const { rules } = context.game;
      const ship = parseMiniShip(rules, splitCells(as(event, 'line').text));
      if (!ship.ok) return { notice: { kind: 'refused', reason: ship.reason } };
      return { ...placed(context, miniFleet(rules, ship.value)), notice: null };
    }),
    takeFleet: assign(({ context, event }) => placed(context, as(event, 'place').fleet)),
    sendFleet: enqueueActions(({ context: { game, player }, enqueue }) => {
      for (const ship of required(game.fleets[player]))
        enqueue.sendTo('seat', send(placeLine(game.rules, ship)));
    }),
    forgetFleet: assign({ game: ({ context }) => withFleet(context.game, context.player, null) }),

    aim: assign((step) => aimed(step)),
    fire: sendTo('seat', ({ context }) => send({ type: 'FIRE', cell: context.volley.join(':') })),
    forgetVolley: assign({ volley: [] }),

    recordClock: assign({ moveSeconds: ({ event }) => as(event, 'CLOCK').seconds }),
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
    noteDrop: assign({ isCutOff: true, notice: { kind: 'dropped' } }),
    noteRefusal: assign(({ context, event }) => ({
      notice: { kind: 'refused', reason: refusalText(as(event, 'ERROR', 'muted')) },
      refusals: context.refusals + Number(event.type === 'ERROR'),
    })),
    noteEndlessGame: assign({
      failure: ({ context }) => endlessGame(context.fired.length, 'referee'),
    }),
    noteFailure: assign({ failure: (step) => failureOf(step) }),
  },
});
