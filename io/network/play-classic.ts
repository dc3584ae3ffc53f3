import { setImmediate } from 'node:timers/promises';
import { createActor } from 'xstate';
import { captainOf, type AsyncStrategy, type Captain } from '../../game/captain.js';
import { viewOf } from '../../game/game.js';
import type { Random } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import { checkFleet, randomFleet } from '../../game/ship.js';
import type { Strategy } from '../../game/strategies/strategy.js';
import { quote } from '../../game/text.js';
import { classicServices } from './classic-services.js';
import type { Network } from './network.js';
import { nodeNetwork } from './node.js';
import type { ClassicInput, ClassicOutput } from '../../machines/classic/context.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { describeError, failure, type Failure } from '../../machines/failure.js';
import { randomGamePort } from '../../protocol/classic.js';

/** The basic options of {@link playClassic}. Only `meeting` and `strategy` are needed. */
export interface PlayOptions
  extends Omit<ClassicInput, 'fleet'>, Partial<Pick<ClassicInput, 'fleet'>> {
  readonly strategy: Strategy;
  /** For the strategy, and for the fleet if none is given. `Math.random` by default. */
  readonly random?: Random;
}

/** All that {@link playClassic} takes. */
export interface PlayClassicOptions extends Omit<PlayOptions, 'strategy'> {
  /** It is given a copy of the shots so far. */
  readonly strategy?: AsyncStrategy;
  /** In place of a strategy. It also places, unless a fleet is given, and is shown how the game ended. */
  readonly captain?: Captain;
  /** The real one by default. */
  readonly network?: Network;
  /** Ends the game, with the code `ABORTED`. */
  readonly signal?: AbortSignal;
}

/** A caller in JavaScript may have left out anything. */
function faultIn(options: Partial<PlayClassicOptions>): Failure | undefined {
  const { meeting, gamePort, fleet, strategy, captain } = options;
  if (!meeting) return failure('BAD_OPTIONS', 'The option meeting is missing.');
  if (!['search', 'host', 'join'].includes(meeting.by)) {
    return failure('BAD_OPTIONS', 'A meeting is by search, host or join.');
  }
  for (const port of [meeting.port, gamePort ?? 0]) {
    // Ports given as text work too.
    if (/^\d+$/.test(String(port)) && port <= 65_535) continue;
    return failure(
      'BAD_OPTIONS',
      `The port ${quote(String(port))} is not a number from 0 to 65535.`,
    );
  }
  const checked = fleet && checkFleet(CLASSIC, fleet);
  if (checked?.ok === false) return failure('BAD_FLEET', checked.reason);
  if (captain || typeof strategy === 'function') return undefined;
  return failure('NO_SHOT', 'There is no captain, and the strategy is missing or not a function.');
}

/**
 * Plays one classic game, with a strategy choosing the shots. It never rejects: whatever goes wrong
 * gives `failed` with the reason, and leaves nothing open.
 *
 * {@includeCode ../../examples/in-memory.js}
 */
export async function playClassic(options: PlayClassicOptions): Promise<ClassicOutput> {
  const over = new AbortController();
  try {
    const {
      strategy,
      captain,
      random = Math.random,
      network = nodeNetwork(),
      signal,
      ...input
    } = options;
    const fault = faultIn(options);
    if (fault) return { result: 'failed', ...fault };
    // A game in memory never waits, and would leave no timer, and so no abort, a chance to run.
    const player = captain ?? captainOf(strategy as AsyncStrategy, random);
    const patient: Captain = {
      place: (rules, seat) => player.place(rules, seat),
      async aim(view, named) {
        await setImmediate(undefined, { signal: over.signal });
        return player.aim(view, named);
      },
    };
    const fleet = (input.fleet ?? (captain ? undefined : randomFleet(CLASSIC, random)))?.map(
      ({ name, cells }) => ({
        name,
        cells: [...cells],
      }),
    );
    const gamePort = input.gamePort ?? randomGamePort(Math.random);
    const machine = peerMachine.provide(classicServices(network, patient));
    const game = createActor(machine, { input: { ...input, gamePort, fleet } });
    over.signal.addEventListener('abort', () => game.stop());
    const outcome = await new Promise<ClassicOutput>((resolve, error) => {
      const abort = (): void => {
        const reason = `The game was aborted: ${describeError(signal?.reason)}`;
        resolve({ result: 'failed', ...failure('ABORTED', reason) });
      };
      signal?.addEventListener('abort', abort, { signal: over.signal });
      game.subscribe({ next: ({ output }) => output && resolve(output), error });
      if (signal?.aborted) abort();
      else game.start();
    });
    const { context } = game.getSnapshot();
    if (context.ending) player.learn?.(viewOf(context.game, context.player));
    return outcome;
  } catch (error) {
    const reason = `The game could not be played: ${describeError(error)}`;
    return { result: 'failed', ...failure('BAD_OPTIONS', reason) };
  } finally {
    over.abort();
  }
}
