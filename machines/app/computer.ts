import { assign, enqueueActions, sendParent, sendTo, setup, type DoneActorEvent } from 'xstate';
import type { Lesson } from '../../game/adaptive/lesson.js';
import { otherPlayer, viewOf, type GameView } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import { peerMachine } from '../classic/machine.js';
import { clientMachine } from '../client/machine.js';
import { as } from '../events.js';
import { failure, type Failure } from '../failure.js';
import type { Order } from '../player/orders.js';
import { unprovided, type Endpoint } from '../services.js';
import { dueMoveIn, type ClientSnapshot, type PeerSnapshot } from './game-state.js';
import type { ProgramInput, ProgramService } from './services.js';

export interface ComputerInput {
  readonly program: ProgramInput;
  readonly rules: Rules;
  /** The first game, as the player left it. */
  readonly unfinished?: RecordedGame;
}

export interface ComputerContext extends ComputerInput {
  readonly address: Endpoint | null;
  readonly dueMove: string | null;
  readonly view: GameView | null;
  /** The tokens of its seat, and of the rematch that the referee has offered. */
  readonly token: string | null;
  readonly offer: string | null;
  readonly failure: Failure | null;
}

export type ComputerCommand =
  | { readonly type: 'joinPeer' | 'joinReferee'; readonly address: Endpoint }
  | { readonly type: 'learn'; readonly view: GameView };

/** The computer tells the application its fleet, so that a game can be kept and carried on. */
export type ComputerReport =
  | { readonly type: 'computerPlaced'; readonly fleet: Fleet }
  | { readonly type: 'computerSeated' }
  | { readonly type: 'learned'; readonly lesson: Lesson | null };

type ComputerEvent =
  | ComputerCommand
  | Extract<ComputerReport, { type: 'learned' }>
  | Order
  | { readonly type: 'xstate.snapshot.rival'; readonly snapshot: PeerSnapshot | ClientSnapshot }
  | (DoneActorEvent<Failure | null> & { readonly type: 'xstate.done.actor.rival' });

function otherSide({ game, player }: RecordedGame): RecordedGame {
  return { game, player: otherPlayer(player) };
}

const computerSetup = setup({
  types: {} as {
    context: ComputerContext;
    events: ComputerEvent;
    input: ComputerInput;
    output: Failure | null;
  },
  actors: { program: unprovided<ProgramService>(), peer: peerMachine, client: clientMachine },
  guards: {
    hasFailed: ({ event }) => as(event, 'xstate.done.actor.rival').output !== null,
    hasOffer: ({ context }) => context.offer !== null,
  },
  actions: {
    takeAddress: assign({ address: ({ event }) => as(event, 'joinPeer', 'joinReferee').address }),
    follow: enqueueActions(({ context, event, enqueue }) => {
      const { snapshot } = as(event, 'xstate.snapshot.rival');
      const { game, player } = snapshot.context;
      const [view, due] = [viewOf(game, player), dueMoveIn(snapshot)];
      const offer = 'offer' in snapshot.context ? snapshot.context.offer : null;
      const token = ('token' in snapshot.context && snapshot.context.token) || null;
      enqueue.assign({ view, offer, token, dueMove: due?.id ?? null });
      if (token !== null && token !== context.token) enqueue.sendParent({ type: 'computerSeated' });
      if (view.mine.fleet.length > (context.view?.mine.fleet.length ?? 0))
        enqueue.sendParent({ type: 'computerPlaced', fleet: view.mine.fleet });
      if ((due?.id ?? null) === context.dueMove) return;
      const keptFleet = due?.request.wants === 'ship' && context.unfinished?.game.fleets[player];
      if (keptFleet) enqueue.sendTo('rival', { type: 'place', fleet: keptFleet });
      else enqueue.sendTo('program', { type: 'request', request: due?.request ?? null });
    }),
    tellLesson: sendParent(({ event }) => event),
    obey: sendTo('rival', ({ event }) => event),
    learn: enqueueActions(({ context, event, enqueue }) => {
      const view = event.type === 'learn' ? event.view : required(context.view);
      enqueue.sendTo('program', { type: 'request', request: null });
      if (view.ending) enqueue.sendTo('program', { type: 'learn', view });
      enqueue.assign({ view: null, unfinished: undefined });
    }),
    noteFailure: assign({
      failure: ({ event }) =>
        event.type === 'giveUp'
          ? failure('NO_SHOT', event.reason)
          : as(event, 'xstate.done.actor.rival').output,
    }),
  },
});

/** The opponent in a solo game. It plays the same protocol charts as a person, over loopback. */
export const computerMachine = computerSetup.createMachine({
  id: 'computer',
  description: 'The opponent in a solo game: a level or a bot, behind a protocol chart of its own.',
  context: ({ input }) => ({
    ...input,
    address: null,
    dueMove: null,
    view: null,
    token: null,
    offer: null,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { id: 'program', src: 'program', input: ({ context }) => context.program },
  initial: 'Idle',
  on: {
    joinPeer: {
      description: "The player's port is open for a classic game.",
      actions: 'takeAddress',
      target: '.Playing.PeerToPeer',
    },
    learned: {
      description: 'The application is told what the program has learned about the player.',
      actions: 'tellLesson',
    },
    learn: {
      description:
        "The classic protocol reveals no fleet, so the application shows the game's end.",
      actions: 'learn',
      target: '.Idle',
    },
  },
  states: {
    Idle: {
      description: 'The computer waits to be told where the player is.',
      on: {
        joinReferee: {
          description: 'A referee has a seat for the computer.',
          actions: 'takeAddress',
          target: 'Playing.Refereed',
        },
      },
    },
    Playing: {
      description: 'Each move that is due is asked of the program.',
      initial: 'PeerToPeer',
      on: {
        place: { description: 'The program has placed its fleet.', actions: 'obey' },
        shoot: { description: 'The program has chosen a cell.', actions: 'obey' },
        giveUp: {
          description: 'The program has failed.',
          actions: 'noteFailure',
          target: 'Failed',
        },
      },
      states: {
        PeerToPeer: {
          description: "The computer has connected to the player's port.",
          invoke: {
            id: 'rival',
            src: 'peer',
            input: ({ context: { rules, address, unfinished } }) => ({
              rules,
              meeting: { ...required(address), by: 'join' },
              answerTimeoutMs: 0,
              unfinished: unfinished && otherSide(unfinished),
            }),
            onSnapshot: { description: 'The classic game has moved on.', actions: 'follow' },
            onDone: { description: 'The classic game has ended.', target: '#computer.Idle' },
          },
        },
        Refereed: {
          description: "The computer has a seat at the player's own referee.",
          invoke: {
            id: 'rival',
            src: 'client',
            input: ({ context: { rules, address, offer } }) => ({
              referee: required(address),
              room: '',
              rulebook: [rules],
              rematch: offer,
              pings: false,
            }),
            onSnapshot: { description: 'The refereed game has moved on.', actions: 'follow' },
            onDone: [
              {
                description: 'The computer has lost its seat.',
                guard: 'hasFailed',
                actions: 'noteFailure',
                target: '#computer.Failed',
              },
              {
                description: 'The computer takes up every rematch, and waits there for the player.',
                guard: 'hasOffer',
                actions: 'learn',
                target: 'Refereed',
                reenter: true,
              },
              {
                description: 'The referee offers no rematch.',
                actions: 'learn',
                target: '#computer.Idle',
              },
            ],
          },
        },
      },
    },
    Failed: { description: 'The computer cannot go on. The output says why.', type: 'final' },
  },
});
