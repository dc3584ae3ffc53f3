import { seededRandom } from '../game/random.js';
import { STRATEGIES, type Level } from '../game/strategies/levels.js';
import { classicServices } from '../io/network/classic-services.js';
import type { Network } from '../io/network/network.js';
import { nodeNetwork } from '../io/network/node.js';
import { classicMachine } from '../machines/classic/machine.js';
import { strategyGunner } from '../machines/gunner.js';
import { arrangeMachine } from '../machines/series/arrange.js';
import { seriesMachine } from '../machines/series/machine.js';
import { personGunner, SERIES_SYSTEM_ID } from '../machines/series/person.js';
import { SEED_USES } from '../machines/series/setup.js';
import { seriesFrame } from '../render/series-frame.js';
import { speakSeries } from '../render/series-speech.js';
import { printAbout } from './about.js';
import { EXIT, parseArguments } from './arguments.js';
import { CLASSIC_OPTIONS, classicUsage, parseSeries } from './classic-options.js';
import { canUseTerminal, stage } from './stage.js';
import { openWatchers } from './watchers.js';

/** A classic client on `network`. With no level, a person chooses its shots. */
function client(network: Network, level: Level | null, seeds: number[]): typeof classicMachine {
  const gunner = level ? strategyGunner(STRATEGIES[level], seededRandom(...seeds)) : personGunner;
  return classicMachine.provide({ actors: { ...classicServices(network), gunner } });
}

/** Plays the classic game: by broadcast, `solo`, `host` or `join`. */
export async function run(args: string[]): Promise<number> {
  const parsed = parseArguments(args, CLASSIC_OPTIONS);
  if (printAbout(parsed.values, classicUsage)) return EXIT.ok;
  if (parsed.positionals.length === 0) {
    console.error(classicUsage());
    return EXIT.usage;
  }
  const usesTerminal = canUseTerminal(parsed.values.plain);
  const input = parseSeries(parsed, usesTerminal);
  const watchers = await openWatchers('classic', parsed.values);

  return stage({
    machine: (controls) =>
      seriesMachine.provide({
        actors: {
          ...controls,
          arrange: arrangeMachine.provide({ actors: controls }),
          game: client(watchers.network, input.myLevel, [input.seed, SEED_USES.myShots]),
          rival: client(nodeNetwork(), input.rivalLevel, [input.seed, SEED_USES.rivalShots]),
        },
      }),
    options: { input, systemId: SERIES_SYSTEM_ID },
    frame: seriesFrame,
    speak: speakSeries,
    usesTerminal,
    readsLines: input.myLevel === null || input.arrangesFleet,
    watchers,
  });
}
