import { MINI } from '../game/rules.js';
import { planOn, type Plan } from '../machines/app/plan.js';
import { REFEREE_PORT } from '../protocol/refereed.js';
import { parseAddress } from './shared/addresses.js';
import { COMMON_USAGE, EXIT, parseArguments, refuseExtra, Stop } from './shared/arguments.js';
import {
  computerPlan,
  parseSeat,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  SEAT_OPTIONS,
  SESSION_OPTIONS,
  withSessionFlags,
  type GameFlags,
} from './shared/game-flags.js';
import { startApp } from './shared/start-app.js';

const { auto, seed } = SESSION_OPTIONS;
const OPTIONS = { ...PLAYER_OPTIONS, ...SEAT_OPTIONS, auto, seed } as const;

const USAGE = `\
Usage:
  battleship-mini <host> [port]   play through that referee (port ${REFEREE_PORT})
  battleship-mini solo            play the computer

Options:
  --room NAME        meet the player who names the same room
  --name NAME        what the others call me
  --auto             the computer plays my side
  --seed N           fix the computer's ship and shots
${PLAYER_USAGE}
${COMMON_USAGE}`;

function planFor(args: string[], flags: GameFlags): Plan {
  const seat = parseSeat(flags);
  if (args[0] === 'solo') {
    refuseExtra(args.slice(1));
    return computerPlan(MINI, { ...flags, level: 'hard' });
  }
  const address = parseAddress(args, REFEREE_PORT);
  return withSessionFlags(planOn({ kind: 'refereed', address, ...seat }), flags);
}

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (positionals.length === 0) throw new Stop(USAGE, EXIT.usage);
  const usual = planFor(positionals, values);
  const plan: Plan = {
    ...usual,
    // As the game is specified, the player places the ship, and nothing but the game is shown.
    placesByHand: !values.auto,
    offers: usual.offers.filter((offer) => offer === 'rematch'),
    hasMiniGrids: true,
  };
  return startApp({ at: 'game', plan }, values);
}
