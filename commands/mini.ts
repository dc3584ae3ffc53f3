import { captainOf, type Captain } from '../game/captain.js';
import { seededRandom } from '../game/random.js';
import { MINI } from '../game/rules.js';
import { miniOptimum } from '../game/strategies/mini.js';
import { MINI_LOOK, miniFrame } from '../render/frames/mini.js';
import { speak } from '../render/speech/game.js';
import { parseAddress, REFEREE_PORT } from './addresses.js';
import { offersFor } from './after-game.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  EXIT,
  parseArguments,
  parseSeed,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  refuseExtra,
  Stop,
} from './arguments.js';
import type { Outcome } from './main.js';
import { parseName, parseRoom, sit } from './sit.js';
import { openWatchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  ...PLAYER_OPTIONS,
  room: { type: 'string' },
  name: { type: 'string' },
  auto: { type: 'boolean' },
  seed: { type: 'string' },
} as const;

const USAGE = `\
Usage:
  battleship-mini <host> [port]   play through the referee at that address (${REFEREE_PORT})
  battleship-mini solo            play the computer

Options:
  --room NAME        meet the player who names the same room
  --name NAME        what the others call me
  --auto             the computer plays my side
  --seed N           fix the computer's ship and shots
${PLAYER_USAGE}
${COMMON_USAGE}`;

export async function run(args: string[]): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (positionals.length === 0) throw new Stop(USAGE, EXIT.usage);
  const isSolo = positionals[0] === 'solo';
  if (isSolo) refuseExtra(positionals.slice(1));
  const referee = isSolo ? null : parseAddress(positionals, REFEREE_PORT);
  const game = { room: parseRoom(values.room), name: parseName(values.name) };
  const seed = parseSeed(values.seed);
  const offers = offersFor(values, { isAuto: values.auto === true, isAtLeisure: false });

  const watchers = await openWatchers('mini', values);
  const computer = (use: number): Captain => captainOf(miniOptimum, seededRandom(seed, use));
  return sit({
    venue: isSolo
      ? await (await import('./own-referee.js')).openSolo(MINI, computer(2), watchers.inspect)
      : { referee },
    input: { offers, ...(isSolo ? { game: { room: '' }, rival: 'hard' } : { game }) },
    auto: values.auto ? computer(1) : undefined,
    flags: values,
    frame: miniFrame,
    speak: (view, before) => speak(MINI_LOOK, view, before),
    watchers,
  });
}
