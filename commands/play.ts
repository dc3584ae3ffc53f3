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
import { parseReferee, REFEREE_OPTIONS, REFEREE_USAGE } from './shared/referee-flags.js';
import { startApp } from './shared/start-app.js';

const OPTIONS = {
  ...PLAYER_OPTIONS,
  ...SESSION_OPTIONS,
  ...SEAT_OPTIONS,
  ...REFEREE_OPTIONS,
  serve: { type: 'boolean' },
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

function refereeFor(flags: Flags<typeof OPTIONS>, args: string[]): Partial<RefereedWire> {
  if (flags.serve) {
    const referee = parseReferee(flags, args, { rules: CLASSIC, forever: true });
    // Any port will do unless one was asked for, since the screen and the advert both name it.
    return { server: { ...referee, takesAnyPort: args.length === 0 } };
  }
  const stray = Object.keys(REFEREE_OPTIONS).find((name) => name in flags);
  if (stray) throw new UsageError(`--${stray} is the referee's to choose, so it needs --serve.`);
  return args.length > 0 ? { address: parseAddress(args, REFEREE_PORT) } : {};
}

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const wire = { ...ANY_REFEREE, ...refereeFor(values, positionals), ...parseSeat(values) };
  const plan = withSessionFlags({ ...planOn(wire), offers: LOUNGE_OFFERS }, values);
  return startApp({ at: 'game', plan }, values);
}
