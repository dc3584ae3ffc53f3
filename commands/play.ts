import { seededRandom } from '../game/random.js';
import { CLASSIC, RULEBOOK } from '../game/rules.js';
import { EVERY_ADDRESS } from '../machines/services.js';
import { findingFrame, isFinding, speakFinding } from '../render/finding.js';
import { gameFrame } from '../render/frames/game.js';
import { speak } from '../render/speech/game.js';
import { CLASSIC_LOOK } from '../render/speech/grids.js';
import { parseAddress, REFEREE_PORT } from './addresses.js';
import { offersFor } from './after-game.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  parseArguments,
  parseGames,
  parsePort,
  parseSeed,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  REFEREE_OPTIONS,
  REFEREE_USAGE,
  refuseExtra,
  UsageError,
} from './arguments.js';
import type { Outcome, Sequel } from './main.js';
import { openProgram, parseLevel } from './program.js';
import { parseName, parseRoom, sit, type Venue, type Visit } from './sit.js';
import { openWatchers, type Watchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  ...PLAYER_OPTIONS,
  ...REFEREE_OPTIONS,
  serve: { type: 'boolean' },
  room: { type: 'string' },
  name: { type: 'string' },
  place: { type: 'boolean' },
  auto: { type: 'boolean' },
  level: { type: 'string' },
  bot: { type: 'string' },
  games: { type: 'string' },
  seed: { type: 'string' },
} as const;

const USAGE = `\
Usage:
  battleship play                  play at a referee on the LAN
  battleship play <host> [port]    play at this referee (${REFEREE_PORT})
  battleship play --serve [port]   start a referee, and take a seat at it

Options:
  --room NAME        meet the player who names the same room
  --name NAME        what the others call me
  --place            arrange my own fleet
  --auto             the computer plays my side
  --level LEVEL      easy, normal, hard or adaptive, for --auto (hard)
  --bot COMMAND      a program plays my side
  --games N          take up rematches until N games are played
  --seed N           fix my fleet and the computer's shots
${PLAYER_USAGE}
${COMMON_USAGE}

With --serve:
  --rules RULES      classic, salvo or mini (classic)
${REFEREE_USAGE}`;

export type Flags = ReturnType<typeof parseArguments<typeof OPTIONS>>['values'];
type Opener = (watchers: Watchers, seed: number) => Promise<Venue>;

interface Occasion {
  readonly rival?: string;
  readonly isFromMenu?: boolean;
  readonly carriesOn?: boolean;
  readonly record?: Visit['record'];
}

/** Every argument is read before anything is opened. */
export async function play(
  flags: Flags,
  open: Opener,
  { rival, isFromMenu, carriesOn, record }: Occasion,
): Promise<Outcome> {
  parseLevel(flags.level ?? 'hard');
  const seed = parseSeed(flags.seed);
  const { room, name, place: arranges } = flags;
  const isAuto = flags.auto === true || flags.bot !== undefined;
  const game = {
    room: parseRoom(room),
    name: parseName(name),
    rulebook: RULEBOOK,
    arranges,
    carriesOn,
  };
  const offers = offersFor(flags, {
    isAuto,
    isAtLeisure: rival !== undefined || isFromMenu === true,
  });
  const games = parseGames(flags.games);
  const watchers = await openWatchers('mini', flags);
  return sit({
    venue: await open(watchers, seed),
    input: { game, games, offers, rival, seed: isAuto && !arranges ? undefined : seed },
    auto: isAuto ? await openProgram(flags, seededRandom(seed, 1)) : undefined,
    flags,
    record,
    frame: (view, window) => (isFinding(view) ? findingFrame(view) : gameFrame(view, window)),
    speak: (view, before) => [
      ...(isFinding(view) ? speakFinding(view, before) : []),
      ...speak(CLASSIC_LOOK, view, before),
    ],
    watchers,
  });
}

async function serving(values: Flags, [port, ...extra]: readonly string[]): Promise<Opener> {
  refuseExtra(extra);
  const [{ openReferee }, { parseSettings }] = await Promise.all([
    import('./own-referee.js'),
    import('./start-referee.js'),
  ]);
  const at = { host: values.host ?? EVERY_ADDRESS, port: parsePort(port ?? `${REFEREE_PORT}`, 0) };
  const settings = parseSettings(values, { at, forever: true, rules: CLASSIC });
  return async ({ inspect }) => {
    const venue = await openReferee(settings, inspect).catch((error: unknown) => {
      // Any port will do unless one was asked for, since the screen and the advert both name it.
      if (port !== undefined) throw error;
      return openReferee({ ...settings, at: { ...at, port: 0 } }, inspect);
    });
    const isFound = settings.advertises && at.host === EVERY_ADDRESS;
    return isFound ? { ...venue, addresses: ['', ...venue.addresses] } : venue;
  };
}

export async function run(args: string[], origin: Partial<Sequel> = {}): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (values.serve) return play(values, await serving(values, positionals), origin);
  const stray = Object.keys(REFEREE_OPTIONS).find((name) => name in values);
  if (stray) throw new UsageError(`--${stray} is the referee's to choose, so it needs --serve.`);
  const referee = positionals.length > 0 ? parseAddress(positionals, REFEREE_PORT) : null;
  return play(values, () => Promise.resolve({ referee }), origin);
}
