import { seededRandom } from '../game/random.js';
import { CLASSIC, RULEBOOK, type Rules } from '../game/rules.js';
import { captainAt, LEVELS } from '../game/strategies/levels.js';
import { EVERY_ADDRESS } from '../machines/services.js';
import { CLASSIC_LOOK, classicFrame } from '../render/classic-frame.js';
import { findingFrame, isFinding, speakFinding } from '../render/finding.js';
import { speak } from '../render/speech.js';
import { parseAddress, REFEREE_PORT } from './addresses.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  parseArguments,
  parseChoice,
  parseGames,
  parsePort,
  parseSeed,
  REFEREE_OPTIONS,
  REFEREE_USAGE,
  refuseExtra,
  UsageError,
} from './arguments.js';
import { parseName, parseRoom, sit, type Venue, type Visit } from './sit.js';
import { openWatchers, type Watchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  ...REFEREE_OPTIONS,
  serve: { type: 'boolean' },
  room: { type: 'string' },
  name: { type: 'string' },
  place: { type: 'boolean' },
  auto: { type: 'boolean' },
  level: { type: 'string' },
  games: { type: 'string' },
  seed: { type: 'string' },
  plain: { type: 'boolean' },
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
  --level LEVEL      easy, normal or hard, for --auto (hard)
  --games N          take up rematches until N games are played
  --seed N           fix my fleet and the computer's shots
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}

With --serve:
  --rules RULES      classic, salvo or mini (classic)
${REFEREE_USAGE}`;

type Values = ReturnType<typeof parseArguments<typeof OPTIONS>>['values'];
type Opener = (watchers: Watchers, seed: number) => Promise<Venue>;

/** Every argument is read before anything is opened. */
async function play(
  values: Values,
  open: Opener,
  more: Partial<Visit['input']> = {},
): Promise<number> {
  const level = parseChoice('--level', values.level ?? 'hard', LEVELS);
  const seed = parseSeed(values.seed);
  const { room, name, place: arranges, auto } = values;
  const game = { room: parseRoom(room), name: parseName(name), rulebook: RULEBOOK, arranges };
  const games = parseGames(values.games);
  const watchers = await openWatchers('mini', values);
  return sit({
    venue: await open(watchers, seed),
    input: { ...more, game, games, seed: auto && !arranges ? undefined : seed },
    auto: auto ? captainAt(level, seededRandom(seed, 1)) : undefined,
    command: values,
    offersRematch: values.games === undefined,
    frame: (view) => (isFinding(view) ? findingFrame(view) : classicFrame(view)),
    speak: (view, before) => [
      ...(isFinding(view) ? speakFinding(view, before) : []),
      ...speak(CLASSIC_LOOK, view, before),
    ],
    watchers,
  });
}

async function serving(values: Values, [port, ...extra]: readonly string[]): Promise<Opener> {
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

/** `solo` under rules that the classic wire cannot carry. */
export async function solo(values: Values, rules: Rules): Promise<number> {
  const rivalLevel = parseChoice('--level', values.level ?? 'normal', LEVELS);
  const { openSolo } = await import('./own-referee.js');
  const open: Opener = ({ inspect }, seed) =>
    openSolo(rules, captainAt(rivalLevel, seededRandom(seed, 2)), inspect);
  return play(values, open, { rivalLevel });
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (values.serve) return play(values, await serving(values, positionals));
  const stray = Object.keys(REFEREE_OPTIONS).find((name) => name in values);
  if (stray) throw new UsageError(`--${stray} is the referee's to choose, so it needs --serve.`);
  const referee = positionals.length > 0 ? parseAddress(positionals, REFEREE_PORT) : null;
  return play(values, () => Promise.resolve({ referee }));
}
