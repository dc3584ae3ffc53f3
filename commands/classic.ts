import { captainOf, type Captain } from '../game/captain.js';
import { seededRandom } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { STRATEGIES, type Level } from '../game/strategies/levels.js';
import { classicServices } from '../io/network/classic-services.js';
import { nodeNetwork } from '../io/network/node.js';
import { classicMachine } from '../machines/classic/machine.js';
import { captainService } from '../machines/player/captain.js';
import { arrangeMachine } from '../machines/player/arrange.js';
import { seriesMachine, seriesView } from '../machines/series/machine.js';
import { SEED_USES } from '../machines/series/setup.js';
import { CLASSIC_LOOK, classicFrame } from '../render/classic-frame.js';
import { speak } from '../render/speech.js';
import { EXIT, parseArguments, parseRules, refuseExtra, Stop, UsageError } from './arguments.js';
import { CLASSIC_OPTIONS, classicUsage, parseSeries } from './classic-options.js';
import { canUseTerminal, stage } from './stage.js';
import { openWatchers } from './watchers.js';

/** Tells how long it has been given the same value. No machine reads a clock, but a countdown must. */
function stopwatch(): (value: unknown) => number {
  let last = { value: undefined as unknown, atMs: 0 };
  return (value) => {
    if (value !== last.value) last = { value, atMs: performance.now() };
    return performance.now() - last.atMs;
  };
}

/** Plays the classic game: by broadcast, `solo`, `host` or `join`. */
export async function run(args: string[]): Promise<number> {
  const parsed = parseArguments(args, CLASSIC_OPTIONS, classicUsage);
  if (parsed.positionals.length === 0) throw new Stop(classicUsage(), EXIT.usage);
  const rules = parseRules(parsed.values.rules ?? CLASSIC.name);
  if (rules !== CLASSIC) {
    const [command, ...extra] = parsed.positionals;
    if (command !== 'solo')
      throw new UsageError(`Against a person, ${rules.name} needs a referee: use play --serve.`);
    refuseExtra(extra);
    return (await import('./play.js')).solo(parsed.values, rules);
  }
  const usesTerminal = canUseTerminal(parsed.values.plain);
  const input = parseSeries(parsed, usesTerminal);
  const watchers = await openWatchers('classic', parsed.values);
  const computer = (level: Level | null, use: number): Captain | undefined =>
    level ? captainOf(STRATEGIES[level], seededRandom(input.seed, use)) : undefined;
  const auto = computer(input.myLevel, SEED_USES.myShots);
  const game = classicMachine.provide(classicServices(watchers.network));
  const rival = classicMachine.provide(
    classicServices(nodeNetwork(), computer(input.rivalLevel, SEED_USES.rivalShots)),
  );
  const waitedMs = stopwatch();

  return stage({
    machine: (captain) => {
      const arrange = arrangeMachine.provide({ actors: { captain } });
      const actors = { captain: auto ? captainService(auto, captain) : captain };
      return seriesMachine.provide({
        actors: { captain, arrange, game: game.provide({ actors }), rival },
      });
    },
    options: { input },
    view: seriesView,
    frame: (view) => classicFrame(view, waitedMs(view.wait?.announcements)),
    speak: (view, before) => speak(CLASSIC_LOOK, view, before),
    usesTerminal,
    readsLines: input.myLevel === null || input.arrangesFleet,
    watchers,
  });
}
