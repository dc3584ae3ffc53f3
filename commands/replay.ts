import { readFileSync, statSync } from 'node:fs';
import { printable } from '../game/text.js';
import { codeOf } from '../io/network/node.js';
import { causeOf } from '../machines/failure.js';
import { replayMachine } from '../machines/replay.js';
import { recordedMoves } from '../protocol/recorded-moves.js';
import { parseTraceRecord, type TraceRecord } from '../protocol/trace.js';
import { replayFrame, speakMove } from '../render/replay.js';
import {
  CommandError,
  EXIT,
  HELP_OPTION,
  parseArguments,
  refuseExtra,
  UsageError,
} from './arguments.js';
import { canUseTerminal, stage } from './stage.js';

const USAGE = `\
Usage:
  battleship replay <file> [--plain]   step through a classic game recorded with --trace`;

function readText(path: string): string {
  try {
    // A device such as /dev/zero would be read for ever.
    if (!statSync(path).isCharacterDevice()) return readFileSync(path, 'utf8');
  } catch (error) {
    throw new CommandError(`Cannot read ${printable(path)}: ${causeOf(codeOf(error))}.`);
  }
  throw new CommandError(`Cannot read ${printable(path)}: it is a device, not a file.`);
}

/** The records up to the first line that is not one, as in a file that a crash cut short. */
function readTrace(path: string): TraceRecord[] {
  const records: TraceRecord[] = [];
  for (const [index, line] of readText(path).split('\n').entries()) {
    if (line.trim() === '') continue;
    const record = parseTraceRecord(line.trim());
    if (!record.ok) {
      const fault = `Line ${index + 1} of ${printable(path)} ${record.reason}`;
      if (records.length === 0) throw new CommandError(`${fault}.`);
      console.error(`${fault}, so the replay stops there.`);
      break;
    }
    if (record.value.program !== 'classic') {
      throw new CommandError(
        `${printable(path)} is a trace of the mini game. Only classic games replay.`,
      );
    }
    records.push(record.value);
  }
  return records;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...HELP_OPTION,
    plain: { type: 'boolean' },
  });
  if (values.help) {
    console.log(USAGE);
    return EXIT.ok;
  }
  const [path, ...extra] = positionals;
  if (!path) throw new UsageError('replay needs a trace file.');
  refuseExtra(extra);
  const moves = recordedMoves(readTrace(path));

  if (canUseTerminal(values.plain)) {
    return stage({
      machine: ({ keyboard }) => replayMachine.provide({ actors: { keyboard } }),
      options: { input: moves },
      frame: replayFrame,
      speak: () => [],
      usesTerminal: true,
      readsLines: false,
    });
  }
  for (let shown = 0; shown <= moves.length; shown++) {
    for (const line of speakMove({ moves, shown })) console.log(line);
  }
  return EXIT.ok;
}
