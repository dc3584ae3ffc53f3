import { captainOf, type Captain } from '../game/captain.js';
import { seededRandom } from '../game/random.js';
import { MINI } from '../game/rules.js';
import { miniOptimum } from '../game/strategies/mini.js';
import { MINI_LOOK, miniFrame } from '../render/mini-frame.js';
import { speak } from '../render/speech.js';
import { parseAddress, REFEREE_PORT } from './addresses.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  EXIT,
  parseArguments,
  parseSeed,
  refuseExtra,
  Stop,
} from './arguments.js';
import { parseName, parseRoom, sit } from './sit.js';
import { openWatchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  room: { type: 'string' },
  name: { type: 'string' },
  auto: { type: 'boolean' },
  seed: { type: 'string' },
  plain: { type: 'boolean' },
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
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (positionals.length === 0) throw new Stop(USAGE, EXIT.usage);
  const isSolo = positionals[0] === 'solo';
  if (isSolo) refuseExtra(positionals.slice(1));
  const referee = isSolo ? null : parseAddress(positionals, REFEREE_PORT);
  const game = { room: parseRoom(values.room), name: parseName(values.name) };
  const seed = parseSeed(values.seed);

  const watchers = await openWatchers('mini', values);
  const computer = (use: number): Captain => captainOf(miniOptimum, seededRandom(seed, use));
  return sit({
    venue: isSolo
      ? await (await import('./own-referee.js')).openSolo(MINI, computer(2), watchers.inspect)
      : { referee },
    input: { game: isSolo ? { room: '' } : game },
    auto: values.auto ? computer(1) : undefined,
    command: values,
    offersRematch: !isSolo,
    frame: miniFrame,
    speak: (view, before) => speak(MINI_LOOK, view, before),
    watchers,
  });
}
