import { and, type SnapshotFrom } from 'xstate';
import { required } from '../../game/result.js';
import { NEW_HELM } from '../player/context.js';
import { offerChoices } from '../player/offers.js';
import type { View } from '../player/view.js';
import type { Request } from '../services.js';
import { blankView, offersOf, sittingSetup, type SittingContext } from './setup.js';

const ask = (wants: Request['wants']) =>
  ({
    src: 'captain',
    input: ({ context }: { context: SittingContext }) => ({ wants, view: context.view }),
  }) as const;

const join = { actions: 'takeReferee', target: '#sitting.Visiting' } as const;
const choose = { ...join, description: 'Join that one.', guard: 'namesReferee' } as const;
const allGone = {
  description: 'They have gone.',
  guard: { type: 'hasFound', params: 'none' },
  target: 'Listening',
} as const;
const oneIsFound = {
  description: 'There is one.',
  guard: { type: 'hasFound', params: 'any' },
  target: 'Gathering',
} as const;

const finding = sittingSetup.createStateConfig({
  description: 'Referees on the LAN are listed as they appear.',
  tags: 'browsing',
  invoke: { src: 'browser' },
  initial: 'Listening',
  on: {
    found: { description: 'List it.', actions: 'listReferees' },
    gone: { description: 'It has halted.', actions: 'listReferees' },
  },
  states: {
    Listening: {
      description: 'None has answered yet.',
      always: oneIsFound,
      after: { hintTime: { description: 'There may be none.', target: 'Alone' } },
    },
    Alone: {
      description: 'The player is told how to start one, or to give an address.',
      tags: 'alone',
      always: oneIsFound,
    },
    Gathering: {
      description: 'Others may be about to answer.',
      always: allGone,
      after: {
        gatherTime: [
          {
            ...join,
            description: 'It is the only one.',
            guard: { type: 'hasFound', params: 'one' },
          },
          { description: 'There are several.', target: 'Asking' },
        ],
      },
    },
    Asking: {
      description: 'The player picks one by its number.',
      tags: 'choosingReferee',
      invoke: ask('answer'),
      always: allGone,
      on: {
        character: choose,
        line: [
          choose,
          { description: 'Leave.', guard: 'saysQuit', target: '#sitting.Done' },
          { description: 'Ask again.', actions: 'refuseChoice', target: 'Asking', reenter: true },
        ],
        endOfInput: {
          description: 'No choice will come.',
          actions: 'noteNoChoice',
          target: '#sitting.Done',
        },
      },
    },
  },
});

const tellGame = { description: 'Pass it on.', actions: 'tellGame' } as const;
const quit = {
  ...tellGame,
  description: 'Ctrl-C.',
  guard: 'isPlayer',
  target: 'Quitting',
} as const;
const type = { description: 'Add it to the message.', actions: 'type' } as const;

const playing = sittingSetup.createStateConfig({
  description: 'One game runs, over a connection of its own.',
  invoke: {
    id: 'mini',
    src: 'game',
    input: ({ context: { game, referee, token, rematch, seed, results, view } }) => ({
      ...game,
      referee: required(referee),
      token,
      rematch,
      seeds: seed === undefined ? undefined : [seed, results.length],
      helm: { ...NEW_HELM, showsHints: view.helm.showsHints, isQuiet: view.helm.isQuiet },
      isInSitting: true,
    }),
    onSnapshot: { description: 'Keep its latest view, and its token.', actions: 'showGame' },
    onDone: [
      {
        description: 'The opponent or the referee has gone, and the last result stands.',
        guard: 'isRematchOff',
        actions: 'noteNoRematch',
        target: 'Scoring',
      },
      { description: 'The game is over.', actions: ['debrief', 'closeGame'], target: 'Scoring' },
    ],
  },
  initial: 'Quiet',
  on: {
    suspending: tellGame,
    continued: tellGame,
  },
  states: {
    Quiet: {
      description: 'The keys are for the game.',
      on: { compose: { description: 'The player pressed `t`.', target: 'Composing' }, quit },
    },
    Composing: {
      description: 'The keys are for a chat message, and the game goes on.',
      tags: 'composing',
      entry: 'openDraft',
      invoke: ask('message'),
      on: {
        character: type,
        paste: type,
        space: type,
        backspace: { description: 'Take a character back.', actions: 'erase' },
        enter: { description: 'Send it.', actions: ['sendDraft', 'clearDraft'], target: 'Quiet' },
        escape: { description: 'Send nothing.', actions: 'clearDraft', target: 'Quiet' },
        quit,
      },
    },
    Quitting: {
      description:
        'The game resigns, which takes a moment. A second Ctrl-C ends the program at once.',
      on: {
        'xstate.done.actor.mini': {
          description: 'No rematch is offered.',
          actions: 'closeGame',
          target: '#sitting.Visiting.Parting',
        },
      },
    },
  },
});

const playAgain = { actions: 'acceptRematch', target: 'Playing' } as const;
const dropDraft = { description: 'Drop it.', actions: 'clearDraft', target: 'Scoring' } as const;

/** All that one run of a refereed client does. Its output is the failure, if there was one. */
export const sittingMachine = sittingSetup.createMachine({
  id: 'sitting',
  description:
    'A visit to a referee: it finds one, keeps the token, runs games and keeps the score.',
  context: ({ input }) => ({
    ...input,
    referees: [],
    token: null,
    rematch: null,
    offer: null,
    results: [],
    arrangement: null,
    draft: null,
    view: blankView(),
    lastView: null,
    failure: null,
  }),
  output: ({ context }) => context.failure,
  invoke: { src: 'timekeeper' },
  initial: 'Starting',
  states: {
    Starting: {
      description: 'Choosing how to reach a referee.',
      always: [
        { description: 'Its address was given.', guard: 'hasReferee', target: 'Visiting' },
        { description: 'By DNS-SD.', target: 'Finding' },
      ],
    },
    Finding: finding,
    Visiting: {
      description: 'The keeper stores the token, so that a killed program can get its seat back.',
      invoke: { id: 'keeper', src: 'keeper', input: ({ context }) => required(context.referee) },
      initial: 'Claiming',
      onDone: { description: 'That was the last game.', target: 'Done' },
      states: {
        Claiming: {
          description: 'The keeper looks for the token of an earlier run.',
          on: {
            claimed: { description: 'Resume, or join.', actions: 'takeToken', target: 'Playing' },
          },
        },
        Playing: playing,
        Scoring: {
          description: 'Only a referee that goes on offers a rematch.',
          always: [
            {
              ...playAgain,
              description: 'With `--games`.',
              guard: and(['isFinished', 'hasGamesLeft']),
            },
            {
              description: 'The game ended in the middle of a message.',
              guard: and(['isFinished', 'hasOffers', 'hasDraft']),
              target: 'Unsent',
            },
            {
              description: 'A person is at a terminal.',
              guard: and(['isFinished', 'hasOffers']),
              target: 'OfferingRematch',
            },
            { description: 'Leave.', target: 'Parting' },
          ],
        },
        Unsent: {
          description: 'The rest of the message must not answer the offer of a rematch.',
          tags: 'composing',
          invoke: ask('message'),
          on: { enter: dropDraft, escape: dropDraft },
        },
        OfferingRematch: {
          description: 'The result and both fleets are shown.',
          tags: 'offersRematch',
          invoke: ask('answer'),
          on: offerChoices(playAgain, 'Parting'),
        },
        Parting: { description: 'The keeper has had its last order.', type: 'final' },
      },
    },
    Done: { description: 'The output is the failure, if there was one.', type: 'final' },
  },
});

export function sittingView(snapshot: SnapshotFrom<typeof sittingMachine>): View {
  const { view, game, games, results, isAuto, rival, arrangement, ...context } = snapshot.context;
  const search = (['choosingReferee', 'browsing'] as const).find((tag) => snapshot.hasTag(tag));
  return {
    ...view,
    phase: search ?? view.phase,
    table: {
      ...(view.table ?? {
        room: game.room,
        names: { 1: '', 2: '' },
        chat: [],
        turn: null,
        moveSeconds: null,
      }),
      draft: snapshot.hasTag('composing') ? required(context.draft) : undefined,
      referees: context.referees,
      isAlone: snapshot.hasTag('alone'),
    },
    series: {
      games,
      results,
      isAuto,
      placesItself: isAuto && !game.arranges,
      arrangement,
      rival: rival ?? null,
      offers: snapshot.hasTag('offersRematch') ? offersOf(snapshot.context) : [],
      isJoiningAgain: context.rematch !== null,
      scoreFrom: 0,
      addresses: results.length > 0 ? undefined : context.addresses,
    },
  };
}
