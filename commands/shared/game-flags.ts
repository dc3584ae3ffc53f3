// The flags of every command in which a game is played. Each is read here, and nowhere else.
import { CLASSIC, type Rules } from '../../game/rules.js';
import {
  planOn,
  soloPlan,
  type ClassicWire,
  type Plan,
  type RefereedWire,
} from '../../machines/app/plan.js';
import { isRoomName, MINI_ERRORS } from '../../protocol/mini-errors.js';
import { fitsIn, harmless, MAX_NAME_CHARACTERS } from '../../protocol/peer-text.js';
import {
  COMMON_OPTIONS,
  parseDurationMs,
  parseGames,
  parseLevel,
  parseRules,
  parseSeed,
  UsageError,
  type Flags,
} from './arguments.js';
import { parseBot } from './bot-command.js';

export const PLAYER_OPTIONS = {
  ...COMMON_OPTIONS,
  plain: { type: 'boolean' },
  quiet: { type: 'boolean' },
  'no-save': { type: 'boolean' },
  'no-bell': { type: 'boolean' },
} as const;

export const PLAYER_USAGE = `\
  --plain            line mode, for pipes and screen readers
  --quiet            in line mode, print the grids only when asked
  --no-save          keep no record of the game
  --no-bell          do not ring when the opponent ends a long wait`;

export const SESSION_OPTIONS = {
  auto: { type: 'boolean' },
  level: { type: 'string' },
  bot: { type: 'string' },
  seed: { type: 'string' },
  games: { type: 'string' },
  place: { type: 'boolean' },
} as const;

export const PEER_OPTIONS = {
  rules: { type: 'string' },
  listen: { type: 'string' },
  timeout: { type: 'string' },
} as const;

export const SEAT_OPTIONS = { room: { type: 'string' }, name: { type: 'string' } } as const;

export type GameFlags = Flags<
  typeof PLAYER_OPTIONS & typeof SESSION_OPTIONS & typeof PEER_OPTIONS & typeof SEAT_OPTIONS
>;

/** These change nothing about who is playing. */
const IDLE_FLAGS = ['plain', 'quiet', 'inspect', 'trace', 'no-bell', 'no-save'];

/** The plan, changed as the flags say. */
export function withSessionFlags(plan: Plan, flags: GameFlags): Plan {
  const { auto, games, seed, place } = flags;
  const bot = flags.bot && parseBot(flags.bot);
  const level = parseLevel(flags.level ?? 'hard');
  const autopilot = auto === true || bot !== undefined ? { level, bot } : undefined;
  return {
    ...plan,
    autopilot,
    placesByHand: place,
    seed: seed === undefined ? undefined : parseSeed(seed),
    games: parseGames(games),
    offers: autopilot || games !== undefined ? [] : plan.offers,
  };
}

function parseTimes({ listen, timeout }: GameFlags): Partial<ClassicWire> {
  return {
    ...(listen !== undefined && { listenMs: parseDurationMs('--listen', listen, 'refused') }),
    ...(timeout !== undefined && {
      answerTimeoutMs: parseDurationMs('--timeout', timeout, 'allowed'),
    }),
  };
}

/** A classic game against a person. As the game is specified, the program ends when it is over. */
export function peerPlan(wire: Omit<ClassicWire, 'kind'>, flags: GameFlags): Plan {
  const { name } = parseRules(flags.rules ?? CLASSIC.name);
  if (name !== CLASSIC.name)
    throw new UsageError(`Against a person, ${name} needs a referee: use play --serve.`);
  const plan = planOn({ ...wire, ...parseTimes(flags), kind: 'classic' });
  return withSessionFlags({ ...plan, offers: [] }, flags);
}

/** Here `--level` is the computer's too, and `--bot` is the opponent. */
export function computerPlan(rules: Rules, { bot, ...flags }: GameFlags): Plan {
  // Neither wait can come about against the computer, but a mistake in one is still a mistake.
  parseTimes(flags);
  const level = parseLevel(flags.level ?? 'normal');
  return withSessionFlags(soloPlan(rules, { level, bot: bot && parseBot(bot) }), flags);
}

/** The room and the name, and the flags by which a killed program gets its seat back. */
export function parseSeat(flags: GameFlags): Pick<RefereedWire, 'room' | 'name' | 'flags'> {
  const { room = '' } = flags;
  const name = harmless(flags.name ?? '');
  if (!isRoomName(room)) throw new UsageError(MINI_ERRORS.BAD_ROOM.text);
  if (!fitsIn(name, MAX_NAME_CHARACTERS))
    throw new UsageError(`--name is at most ${MAX_NAME_CHARACTERS} characters.`);
  const telling = Object.entries(flags).filter(([flag]) => !IDLE_FLAGS.includes(flag));
  return { room, name, flags: telling.sort() };
}
