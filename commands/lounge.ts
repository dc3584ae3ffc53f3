import { CLASSIC } from '../game/rules.js';
import { ANY_REFEREE, LOUNGE_OFFERS, planOn, type RefereedWire } from '../machines/app/plan.js';
import { REFEREE_PORT } from '../protocol/refereed.js';
import { parseAddress } from './shared/addresses.js';
import { COMMON_USAGE, parseArguments, UsageError, type Flags } from './shared/arguments.js';
import {
  parseSeat,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  SEAT_OPTIONS,
  SESSION_OPTIONS,
  withSessionFlags,
} from './shared/game-flags.js';
import { parseReferee, REFEREE_OPTIONS } from './shared/referee-flags.js';
import { SSH_OPTIONS, SSH_USAGE, withSsh } from './shared/ssh-flags.js';
import { startApp } from './shared/start-app.js';

const { auto, level, bot, seed, place } = SESSION_OPTIONS;
const OPTIONS = {
  ...PLAYER_OPTIONS,
  ...REFEREE_OPTIONS,
  ...SSH_OPTIONS,
  ...{ auto, level, bot, seed, place },
  name: SEAT_OPTIONS.name,
  serve: { type: 'boolean' },
} as const;

const LOUNGE_FLAGS = [...Object.keys({ ...REFEREE_OPTIONS, ...SSH_OPTIONS }), 'inspect'];
const OPENING_FLAGS = ['host', 'grace', 'no-advertise', 'password-file'];

const USAGE = `\
Usage:
  battleship lounge                  join the lounge on the LAN, or open one
  battleship lounge <host> [port]    join the lounge at this address (${REFEREE_PORT})
  battleship lounge --serve [port]   open one, even if the LAN has another
  battleship lounge --ssh 2222       the same, and let friends in by SSH too

Options:
  --name NAME        what the others call me (my login name)
  --rules RULES      classic, salvo or mini, for a challenge that names none
  --move-time SECONDS  the clock, for a challenge that names none
  --place            arrange my own fleet before each game
  --auto             the computer plays my side of each game
  --level LEVEL      easy, normal, hard or adaptive, for --auto (hard)
  --bot COMMAND      a program plays my side
  --seed N           fix my fleets and the computer's shots
${PLAYER_USAGE}
${COMMON_USAGE}

For a lounge that I open, --rules and --move-time hold for everyone, and:
  --host ADDRESS     the address to listen on (all of this machine's)
  --grace SECONDS    how long someone who drops has to come back (30)
  --no-advertise     do not tell the LAN of it
${SSH_USAGE}`;

function wantsOwn({ serve, ssh }: Flags<typeof OPTIONS>): boolean {
  return serve === true || ssh !== undefined;
}

function loungeFor(flags: Flags<typeof OPTIONS>, args: string[]): Partial<RefereedWire> {
  const opensOne = wantsOwn(flags) || args.length === 0;
  if (flags.ssh !== undefined && !/^\d*$/.test(args[0] ?? ''))
    throw new UsageError('--ssh opens a lounge of its own, so it takes no address to join.');
  const server = parseReferee(flags, opensOne ? args : [], { rules: CLASSIC, forever: true });
  const terms = {
    ...(flags.rules !== undefined && { rules: server.rules.name }),
    ...(server.moveTimeMs && { seconds: server.moveTimeMs / 1000 }),
  };
  if (opensOne) {
    // What is not named is left to a lounge that has stayed open.
    const fixedFlags = LOUNGE_FLAGS.filter((name) => name in flags);
    const takesAnyPort = args.length === 0;
    return { server: { ...withSsh(server, flags), takesAnyPort, fixedFlags }, terms };
  }
  const stray = OPENING_FLAGS.find((name) => name in flags);
  if (stray)
    throw new UsageError(
      `--${stray} is for a lounge that you open, and not for one that you join.`,
    );
  return { address: parseAddress(args, REFEREE_PORT), terms };
}

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const wire = { ...ANY_REFEREE, ...loungeFor(values, positionals), ...parseSeat(values) };
  // Even with `--auto`, it is the person who chooses what follows a game.
  const plan = { ...withSessionFlags(planOn(wire), values), offers: LOUNGE_OFFERS };
  return startApp({ at: 'lounge', plan, seeks: !wantsOwn(values) }, values);
}
