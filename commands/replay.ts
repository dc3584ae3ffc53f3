import { once } from 'node:events';
import { statSync } from 'node:fs';
import { printable } from '../game/text.js';
import { readTrace } from '../io/files/trace-reader.js';
import { canUseScreen } from '../io/terminal/process-terminal.js';
import { GameReader, type RecordedGame } from '../protocol/recorded-games.js';
import { CUT_SHORT, speakGame } from '../render/replay.js';
import { cannot, EXIT, parseArguments, refuseExtra, Stop, UsageError } from './shared/arguments.js';
import { startApp } from './shared/start-app.js';

const OPTIONS = { plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship replay <file> [--plain]   step through a classic game recorded with --trace`;

/** The games up to the first line that is no record, as in a file that a crash cut short. */
export async function* gamesIn(path: string): AsyncGenerator<RecordedGame> {
  const [name, reader] = [printable(path), new GameReader()];
  let isEmpty = true;
  try {
    if (statSync(path).isCharacterDevice())
      throw new Stop(`Cannot read ${name}: it is a device, not a file.`);
    for await (const line of readTrace(path)) {
      if (!line.ok) {
        const fault = `Line ${line.number} of ${name} ${line.reason}`;
        if (isEmpty) throw new Stop(`${fault}.`);
        console.error(`${fault}, so the replay stops there.`);
        break;
      }
      if (line.value.program !== 'classic')
        throw new Stop(
          `${name} is a trace of a game through a referee. Only games on the classic wire replay.`,
        );
      isEmpty = false;
      yield* reader.add(line.value);
    }
  } catch (error) {
    if (error instanceof Stop) throw error;
    cannot(`read ${name}`, error);
  }
  if (isEmpty) throw new Stop(`${name} is empty, so there is nothing to replay.`);
  yield* reader.finish();
}

/** One game at a time, and no faster than it is read, so that memory stays flat. */
async function tell(games: AsyncIterable<RecordedGame>): Promise<number> {
  let [number, isOver] = [0, false];
  for await (const recorded of games) {
    const told = speakGame(recorded, ++number);
    isOver = told.isOver;
    if (!process.stdout.write(`${told.lines.join('\n')}\n`)) await once(process.stdout, 'drain');
  }
  if (!isOver) console.log(CUT_SHORT);
  return EXIT.ok;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [path, ...extra] = positionals;
  if (!path) throw new UsageError('replay needs a trace file.');
  refuseExtra(extra);
  if (!canUseScreen(values.plain)) return tell(gamesIn(path));

  const games: RecordedGame[] = [];
  for await (const game of gamesIn(path)) games.push(game);
  return startApp({ at: 'replay', games }, values);
}
