import { assertEvent, assign, sendTo, setup, spawnChild, stopChild } from 'xstate';
import { parseCell, stepFrom } from '../../game/cell.js';
import { seededRandom, type Random } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { fleetFor, STRATEGIES } from '../../game/strategies/levels.js';
import { playOut } from '../../game/strategies/strategy.js';
import { classicMachine } from '../classic/machine.js';
import type { Failure } from '../failure.js';
import { ask, parseQuestion } from '../questions.js';
import { unprovided, type KeyboardService, type LineService } from '../services.js';
import { statePath } from '../state-name.js';
import { arrangeMachine } from './arrange.js';
import type { SeriesContext, SeriesEvent, SeriesInput } from './context.js';

const MAX_TYPED_CHARACTERS = 12;

/** What one seed is used for. Each use has its own stream, so that none disturbs another. */
export const SEED_USES = {
  myFleet: 1,
  rivalFleet: 2,
  myShots: 3,
  rivalShots: 4,
  shuffles: 5,
  par: 6,
};

function randomFor({ settings, results }: SeriesContext, use: number): Random {
  return seededRandom(settings.seed, use, results.length);
}

function chosenText(context: SeriesContext, event: SeriesEvent): string {
  if (event.type === 'line') return event.text;
  if (event.type === 'click') return event.cell;
  return event.type === 'enter' ? context.typed : context.cursor;
}

function typedIs(event: SeriesEvent, characters: string): boolean {
  return event.type === 'character' && characters.includes(event.text.toLowerCase());
}

export const seriesSetup = setup({
  types: {} as {
    context: SeriesContext;
    events: SeriesEvent;
    input: SeriesInput;
    output: Failure | null;
  },
  actors: {
    keyboard: unprovided<KeyboardService>(),
    lines: unprovided<LineService>(),
    arrange: arrangeMachine,
    game: classicMachine,
    rival: classicMachine,
  },
  guards: {
    arrangesFleet: ({ context }) => context.settings.arrangesFleet,
    rivalCanJoin: ({ context, event }) =>
      context.rivalFleet !== null &&
      context.game?.state === 'Hosting.OpeningPort' &&
      event.type === 'xstate.snapshot.game' &&
      statePath(event.snapshot.value) === 'Hosting.AwaitingJoin',
    hasFleet: ({ event }) => event.type === 'xstate.done.actor.arrange' && event.output !== null,
    hasFailed: ({ context }) => context.failure !== null,
    hasGamesLeft: ({ context }) => context.results.length < context.settings.games,
    offersRematch: ({ context }) => context.settings.offersRematch,
    hasTyped: ({ context }) => context.typed !== '',
    nothingTyped: ({ context }) => context.typed === '',
    isQuestion: ({ event }) => event.type === 'line' && parseQuestion(event.text) !== undefined,
    asksForHints: ({ event }) => typedIs(event, '?'),
    saysYes: ({ event }) => typedIs(event, 'yr'),
    saysNo: ({ event }) => typedIs(event, 'nq'),
  },
  actions: {
    drawFleets: assign(({ context }) => {
      const { myLevel, rivalLevel } = context.settings;
      return {
        // A person's fleet is uniform, like that of every level but `hard`.
        fleet: fleetFor(myLevel ?? 'easy', randomFor(context, SEED_USES.myFleet)),
        rivalFleet: rivalLevel && fleetFor(rivalLevel, randomFor(context, SEED_USES.rivalFleet)),
        arrangement: null,
        game: null,
        cursor: 'A1',
        typed: '',
      };
    }),
    showArrangement: assign(({ event }) => {
      assertEvent(event, 'xstate.snapshot.arrange');
      return { arrangement: event.snapshot.context };
    }),
    takeFleet: assign(({ event }) => {
      assertEvent(event, 'xstate.done.actor.arrange');
      return { fleet: required(event.output), arrangement: null };
    }),
    noteNoFleet: assign({
      failure: { code: 'NO_FLEET', reason: 'The input ended before the fleet was arranged.' },
    }),
    showGame: assign(({ event }) => {
      assertEvent(event, 'xstate.snapshot.game');
      return { game: { ...event.snapshot.context, state: statePath(event.snapshot.value) } };
    }),
    startRival: spawnChild('rival', {
      id: 'rival',
      input: ({ context }) => {
        const { meeting, gamePort } = required(context.game);
        const fleet = required(context.rivalFleet);
        return { meeting: { ...meeting, by: 'join' as const, port: gamePort }, fleet };
      },
    }),
    stopRival: stopChild('rival'),
    keepScore: assign(({ context, event }) => {
      assertEvent(event, 'xstate.done.actor.game');
      const { output } = event;
      if (output.result === 'failed')
        return { failure: { code: output.code, reason: output.reason } };
      const { rivalFleet } = context;
      const par =
        rivalFleet && playOut(STRATEGIES.hard, rivalFleet, randomFor(context, SEED_USES.par));
      const result = {
        won: output.result === 'won',
        shots: output.shots,
        hardShots: par && par.length,
      };
      return { results: [...context.results, result] };
    }),
    // `host 0` takes any free port, and the opponent knows only that one.
    keepPort: assign(({ context: { settings, game } }) => {
      const { meeting, gamePort } = required(game);
      if (meeting.by !== 'host') return {};
      return {
        settings: {
          ...settings,
          game: { ...settings.game, meeting: { ...meeting, port: gamePort } },
        },
      };
    }),

    moveCursor: assign(({ context, event }) => {
      assertEvent(event, 'arrow');
      return { cursor: stepFrom(context.cursor, event.step, CLASSIC.size) ?? context.cursor };
    }),
    type: assign(({ context, event }) => ({
      typed: (context.typed + ('text' in event ? event.text : ' ')).slice(0, MAX_TYPED_CHARACTERS),
    })),
    erase: assign({ typed: ({ context }) => context.typed.slice(0, -1) }),
    clearTyped: assign({ typed: '' }),
    toggleHints: assign({ showsHints: ({ context }) => !context.showsHints }),
    answerQuestion: assign(({ context, event }) => {
      assertEvent(event, 'line');
      return { asking: ask(context.asking, required(parseQuestion(event.text))) };
    }),
    shoot: sendTo('game', ({ context, event }) => ({
      type: 'shoot',
      text: chosenText(context, event),
    })),
    pointAtChoice: assign(({ context, event }) => {
      const cell = parseCell(chosenText(context, event), CLASSIC.size);
      return { cursor: cell.ok ? cell.value : context.cursor, typed: '' };
    }),
    noteFiredEarly: assign({ firedEarly: true }),
    forgetFiredEarly: assign({ firedEarly: false }),
    giveUp: sendTo('game', {
      type: 'giveUp',
      reason: 'The input ended when it was your turn to fire.',
    }),
  },
});
