// Whatever plays in a person's place: a level, or with `--bot` any command.
import { fromCallback } from 'xstate';
import type { Learner } from '../../game/adaptive/captain.js';
import type { Captain } from '../../game/captain.js';
import { otherPlayer, viewOf, type GameView } from '../../game/game.js';
import { seededRandom, type Random } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import { captainAt, fleetFor, type AnyLevel, type Level } from '../../game/strategies/levels.js';
import { SEED_USES, type ProgramInput, type ProgramService } from '../../machines/app/services.js';
import { ask } from '../../machines/player/captain.js';
import type { Request } from '../../machines/player/orders.js';
import type { Store } from './store.js';
import type { Pace } from './surroundings.js';

/** Outside a tournament nothing is won by speed, but no wait is endless. */
const BOT_MOVE_MS = 60_000;

export interface RunningProgram {
  readonly captain: Captain & Partial<Pick<Learner, 'lesson'>>;
  readonly stop?: () => Promise<void>;
}

export async function levelCaptain(level: AnyLevel, random: Random): Promise<Captain> {
  if (level !== 'adaptive') return captainAt(level, random);
  return (await import('../../game/adaptive/captain.js')).adaptiveCaptain(random);
}

export async function startBot(
  command: string,
  random: Random,
  log: (line: string) => void,
): Promise<Required<RunningProgram>> {
  const [{ Bot }, { botCaptain }, { noteGroup }] = await Promise.all([
    import('../processes/bot.js'),
    import('../processes/bot-captain.js'),
    import('../processes/groups.js'),
  ]);
  const bot = new Bot(command, {
    moveTimeMs: BOT_MOVE_MS,
    random,
    log,
    onHint: log,
    onGroup: noteGroup,
  });
  return { captain: botCaptain(bot), stop: () => bot.stop() };
}

/**
 * Under the classic rules each game's fleet has a stream of its own, so that a seed gives the same
 * fleets however the games go. Under the others, one stream serves the fleets and the shots.
 */
function seededLevel(level: Level, seed: number, side: ProgramInput['side']): Captain {
  const { myFleet, myShots, rivalFleet, rivalShots } = SEED_USES;
  const [fleets, shots] = side === 'mine' ? [myFleet, myShots] : [rivalFleet, rivalShots];
  const classic = captainAt(level, seededRandom(seed, shots));
  const other = captainAt(level, seededRandom(seed, fleets));
  let gamesEnded = 0;
  return {
    place: (rules) =>
      rules.name === CLASSIC.name
        ? fleetFor(rules, level, seededRandom(seed, fleets, gamesEnded))
        : other.place(rules),
    aim: (view, named) => (view.rules.name === CLASSIC.name ? classic : other).aim(view, named),
    learn() {
      gamesEnded++;
    },
  };
}

async function open(
  { level, bot, seed, side, recalls }: ProgramInput,
  store: Store,
  log: (line: string) => void,
): Promise<RunningProgram> {
  const use = side === 'mine' ? SEED_USES.myShots : SEED_USES.rivalShots;
  if (bot !== undefined) return startBot(bot, seededRandom(seed, use), log);
  if (level !== 'adaptive') return { captain: seededLevel(level, seed, side) };
  const captain = await levelCaptain(level, seededRandom(seed, use));
  for (const { game, player } of recalls ? store.recentGames(recalls) : [])
    captain.learn?.(viewOf(game, otherPlayer(player)));
  return { captain };
}

/** A bot's own messages go to `log`. */
export function programService(
  store: Store,
  log: (line: string) => void,
  pace: Pace = setImmediate,
): ProgramService {
  return fromCallback(({ input, receive, sendBack }) => {
    if (!input) return undefined;
    const opened = open(input, store, log);
    let wanted: Request | null = null;
    function think(captain: Captain, request: Request): void {
      if (wanted !== request) return;
      ask(captain, request, (order) => wanted === request && sendBack(order));
    }
    function learn(captain: RunningProgram['captain'], view: GameView): void {
      captain.learn?.(view);
      if (input?.recalls) sendBack({ type: 'learned', lesson: captain.lesson?.() ?? null });
    }
    receive((command) => {
      if (command.type === 'learn')
        void opened.then(({ captain }) => pace(() => learn(captain, command.view)));
      else wanted = command.request;
      const request = wanted;
      // It lets keys and signals be read first, which may cancel the request.
      if (command.type === 'request' && request)
        void opened.then(({ captain }) => pace(() => think(captain, request)));
    });
    return () => {
      wanted = null;
      // In its turn too, so that a bot hears how its last game ended.
      void opened.then(({ stop }) => pace(() => void stop?.()));
    };
  });
}
