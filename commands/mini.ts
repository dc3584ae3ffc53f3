import { seededRandom } from '../game/random.js';
import { seatOn } from '../io/network/mini-services.js';
import { miniComputer } from '../machines/mini/computer.js';
import { miniMachine } from '../machines/mini/machine.js';
import type { Endpoint } from '../machines/services.js';
import { isRoomName, MINI_ERRORS } from '../protocol/mini-errors.js';
import { miniFrame } from '../render/mini-frame.js';
import { speakMini } from '../render/mini-speech.js';
import { COMMON_OPTIONS, COMMON_USAGE, printAbout } from './about.js';
import {
  EXIT,
  parseArguments,
  parsePort,
  parseSeed,
  refuseExtra,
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
  battleship-mini <host> <port>   play through the referee at that address
  battleship-mini solo            play the computer

Options:
  --room NAME        meet the player who names the same room
  --auto             the computer plays my side
  --seed N           fix the computer's ship and shots
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}`;

function parseReferee([host = '', ...rest]: readonly string[]): Endpoint | 'solo' {
  refuseExtra(rest.slice(host === 'solo' ? 0 : 1));
  return host === 'solo' ? host : { host, port: parsePort(rest[0]) };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS);
  if (printAbout(values, () => USAGE)) return EXIT.ok;
  if (positionals.length === 0) {
    console.error(USAGE);
    return EXIT.usage;
  }
  const where = parseReferee(positionals);
  const { room = '', auto = false } = values;
  if (!isRoomName(room)) throw new UsageError(MINI_ERRORS.BAD_ROOM.text);
  const seed = parseSeed(values.seed);

  const watchers = await openWatchers('mini', values);
  const table: { referee: Endpoint; close?: () => void } =
    where === 'solo'
      ? await (
          await import('./mini-solo.js')
        ).openSoloTable(seededRandom(seed, 2), watchers.inspect)
      : { referee: where };
  const seat = seatOn(watchers.network);
  const computer = { lines: miniComputer(seededRandom(seed, 1)) };
  return stage({
    machine: (controls) =>
      miniMachine.provide({ actors: { seat, ...(auto ? computer : controls) } }),
    options: { id: 'mini', input: { referee: table.referee, room } },
    frame: (snapshot) => miniFrame(snapshot, auto),
    speak: speakMini,
    usesTerminal: canUseTerminal(values.plain),
    readsLines: !auto,
    watchers,
  }).finally(table.close);
}
