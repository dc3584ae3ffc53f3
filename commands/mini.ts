import { captainOf, type Captain } from '../game/captain.js';
import { seededRandom } from '../game/random.js';
import { miniOptimum } from '../game/strategies/mini.js';
import { miniServices } from '../io/network/mini-services.js';
import { miniMachine, miniView } from '../machines/mini/machine.js';
import type { Endpoint } from '../machines/services.js';
import { isRoomName, MINI_ERRORS } from '../protocol/mini-errors.js';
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
  UsageError,
} from './arguments.js';
import { canUseTerminal, stage } from './stage.js';
import { openWatchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  room: { type: 'string' },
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
  --auto             the computer plays my side
  --seed N           fix the computer's ship and shots
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}`;

function parseReferee(words: readonly string[]): Endpoint | 'solo' {
  if (words[0] !== 'solo') return parseAddress(words, REFEREE_PORT);
  refuseExtra(words.slice(1));
  return 'solo';
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (positionals.length === 0) throw new Stop(USAGE, EXIT.usage);
  const where = parseReferee(positionals);
  const { room = '', auto = false } = values;
  if (!isRoomName(room)) throw new UsageError(MINI_ERRORS.BAD_ROOM.text);
  const seed = parseSeed(values.seed);

  const watchers = await openWatchers('mini', values);
  const computer = (use: number): Captain => captainOf(miniOptimum, seededRandom(seed, use));
  const table: { referee: Endpoint; close?: () => void } =
    where === 'solo'
      ? await (await import('./mini-solo.js')).openSoloTable(computer(2), watchers.inspect)
      : { referee: where };
  const machine = miniMachine.provide(miniServices(watchers.network, computer(1)));
  return stage({
    machine: (captain) => (auto ? machine : machine.provide({ actors: { captain } })),
    options: { id: 'mini', input: { referee: table.referee, room, pings: where !== 'solo' } },
    view: miniView,
    frame: (view) => miniFrame(view, auto),
    speak: (view, before) => speak(MINI_LOOK, view, before),
    usesTerminal: canUseTerminal(values.plain),
    readsLines: !auto,
    watchers,
  }).finally(table.close);
}
