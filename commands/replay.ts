import { readFileSync, statSync } from 'node:fs';
import { CLASSIC } from '../game/rules.js';
import { printable } from '../game/text.js';
import { movesIn, replayMachine, replayView } from '../machines/replay.js';
import { recordedGames } from '../protocol/recorded-games.js';
import { parseTraceRecord, type TraceRecord } from '../protocol/trace.js';
import { replayFrame, speakMove } from '../render/replay.js';
import { cannot, EXIT, parseArguments, refuseExtra, Stop, UsageError } from './arguments.js';
import { canUseTerminal, stage } from './stage.js';

const OPTIONS = { plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship replay <file> [--plain]   step through a classic game recorded with --trace`;

function readText(path: string): string {
  try {
    // A device such as /dev/zero would be read for ever.
    if (!statSync(path).isCharacterDevice()) return readFileSync(path, 'utf8');
  } catch (error) {
    cannot(`read ${printable(path)}`, error);
  }
  throw new Stop(`Cannot read ${printable(path)}: it is a device, not a file.`);
}

/** The records up to the first line that is not one, as in a file that a crash cut short. */
function readTrace(path: string): TraceRecord[] {
  const records: TraceRecord[] = [];
  for (const [index, line] of readText(path).split('\n').entries()) {
    if (line.trim() === '') continue;
    const record = parseTraceRecord(line.trim());
    if (!record.ok) {
      const fault = `Line ${index + 1} of ${printable(path)} ${record.reason}`;
      if (records.length === 0) throw new Stop(`${fault}.`);
      console.error(`${fault}, so the replay stops there.`);
      break;
    }
    if (record.value.program !== 'classic') {
      throw new Stop(`${printable(path)} is a trace of the mini game. Only classic games replay.`);
    }
    records.push(record.value);
  }
  return records;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [path, ...extra] = positionals;
  if (!path) throw new UsageError('replay needs a trace file.');
  refuseExtra(extra);
  const replay = { rules: CLASSIC, games: recordedGames(readTrace(path)), shown: 0 };

  if (canUseTerminal(values.plain)) {
    return stage({
      machine: (captain) => replayMachine.provide({ actors: { captain } }),
      options: { input: replay },
      view: ({ context }) => replayView(context),
      frame: replayFrame,
      speak: () => [],
      usesTerminal: true,
      readsLines: false,
    });
  }
  for (let shown = 0, total = movesIn(replay); shown <= total; shown++) {
    for (const line of speakMove(replayView({ ...replay, shown }))) console.log(line);
  }
  return EXIT.ok;
}
