import { seededRandom, type Random } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { captainAt, isFixedLevel } from '../game/strategies/levels.js';
import { classicServices } from '../io/network/classic-services.js';
import { onEveryInterface } from '../io/network/every-interface.js';
import { nodeNetwork } from '../io/network/node.js';
import { classicMachine } from '../machines/classic/machine.js';
import { captainService } from '../machines/player/captain.js';
import { arrangeMachine } from '../machines/player/arrange.js';
import { seriesMachine, seriesView } from '../machines/series/machine.js';
import { SEED_USES } from '../machines/series/setup.js';
import { cueOf } from '../render/cues.js';
import { gameFrame } from '../render/frames/game.js';
import { speak } from '../render/speech/game.js';
import { CLASSIC_LOOK } from '../render/speech/grids.js';
import { offersFor, sequelOf } from './after-game.js';
import { EXIT, parseArguments, parseRules, refuseExtra, Stop, UsageError } from './arguments.js';
import { CLASSIC_OPTIONS, classicUsage, parseSeries } from './classic-options.js';
import type { Outcome, Sequel } from './main.js';
import { openProgram, parseLevel } from './program.js';
import { openScribe } from './scribe.js';
import { stage } from './stage.js';
import { openWatchers } from './watchers.js';

/** Tells how long it has been given the same value. No machine reads a clock, but a countdown must. */
function stopwatch(): (value: unknown) => number {
  let last = { value: undefined as unknown, atMs: 0 };
  return (value) => {
    if (value !== last.value) last = { value, atMs: performance.now() };
    return performance.now() - last.atMs;
  };
}

/** Plays the classic game: by broadcast, `lan`, `solo`, `host` or `join`. */
export async function run(args: string[], origin?: Sequel): Promise<Outcome> {
  const parsed = parseArguments(args, CLASSIC_OPTIONS, classicUsage);
  const {
    values,
    positionals: [command, ...extra],
  } = parsed;
  if (command === undefined) throw new Stop(classicUsage(), EXIT.usage);
  const rules = parseRules(values.rules ?? CLASSIC.name);
  // A series draws the computer's fleet itself, which it cannot do for a bot or a level that learns.
  const hasOwnWays = values.bot !== undefined || !isFixedLevel(parseLevel(values.level ?? 'hard'));
  if (command === 'solo' && (rules !== CLASSIC || hasOwnWays)) {
    refuseExtra(extra);
    return (await import('./solo.js')).solo(values, rules);
  }
  if (rules !== CLASSIC)
    throw new UsageError(`Against a person, ${rules.name} needs a referee: use play --serve.`);
  const series = parseSeries(parsed);
  const isAuto = series.myLevel !== null;
  const isAtLeisure = command === 'solo' || origin?.isFromMenu === true;
  const input = {
    ...series,
    offers: isAtLeisure ? offersFor(values, { isAuto, isAtLeisure }) : [],
  };
  const watchers = await openWatchers('classic', values);
  const random = (use: number): Random => seededRandom(input.seed, use);
  const auto = isAuto ? await openProgram(values, random(SEED_USES.myShots)) : undefined;
  const computer = input.rivalLevel
    ? captainAt(input.rivalLevel, random(SEED_USES.rivalShots))
    : undefined;
  const services = classicServices(
    command === 'lan' ? onEveryInterface(watchers.network) : watchers.network,
  );
  const game = classicMachine.provide(services);
  const rival = classicMachine.provide(classicServices(nodeNetwork(), computer));
  const scribe = isAuto || values['no-save'] ? undefined : openScribe();
  const [waitedMs, thisRun] = [stopwatch(), `${Math.random()}`];

  return stage({
    machine: (captain) => {
      const arrange = arrangeMachine.provide({ actors: { captain } });
      const actors = { captain: auto ? captainService(auto, captain) : captain };
      return seriesMachine.provide({
        actors: {
          captain,
          arrange,
          udp: services.actors.udp,
          game: game.provide({ actors }),
          rival,
        },
        actions: { debrief: ({ context }) => auto?.learn?.(context.view) },
      });
    },
    options: { input },
    view: seriesView,
    frame: (view, window) => gameFrame(view, window, waitedMs(view.wait?.announcements)),
    speak: (view, before) => speak(CLASSIC_LOOK, view, before),
    cue: cueOf,
    keep: (view, { context }) => scribe?.(`${thisRun} ${context.round}`, view, context.rivalFleet),
    sequel: (snapshot) => sequelOf(snapshot.context.choice, seriesView(snapshot), values),
    flags: values,
    readsLines: !isAuto || input.arrangesFleet,
    watchers,
  });
}
