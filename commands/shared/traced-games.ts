import { statSync } from 'node:fs';
import { printable } from '../../game/text.js';
import { readTrace } from '../../io/files/trace-reader.js';
import { printMessage } from '../../io/terminal/print.js';
import { GameReader, type RecordedGame } from '../../protocol/recorded-games.js';
import { cannot, Stop } from './arguments.js';

/**
 * The games up to the first line that is no record, as in a file that a crash cut short. The coach
 * needs `onlyWhole` ones, because it judges each shot by all the answers before it.
 */
export async function* gamesIn(
  path: string,
  { onlyWhole = false } = {},
): AsyncGenerator<RecordedGame> {
  const [name, reader] = [printable(path), new GameReader()];
  let [isEmpty, isTold] = [true, false];
  try {
    if (statSync(path).isCharacterDevice())
      throw new Stop(`Cannot read ${name}: it is a device, not a file.`);
    for await (const line of readTrace(path)) {
      if (!line.ok) {
        const fault = `Line ${line.number} of ${name} ${line.reason}`;
        if (isEmpty) throw new Stop(`${fault}.`);
        printMessage(`${fault}, so the replay stops there.`);
        break;
      }
      if (line.value.program !== 'classic')
        throw new Stop(
          `${name} is a trace of a game through a referee. Only games of the classic protocol can be replayed.`,
        );
      isEmpty = false;
      if (line.value.resumed && !isTold) {
        const advice = onlyWhole ? ' It is left out here: review it from your history.' : '';
        printMessage(`${name} has a game that was carried on, without its earlier shots.${advice}`);
        isTold = true;
      }
      if (!(line.value.resumed && onlyWhole)) yield* reader.add(line.value);
    }
  } catch (error) {
    if (error instanceof Stop) throw error;
    cannot(`read ${name}`, error);
  }
  if (isEmpty) throw new Stop(`${name} is empty, so there is nothing to replay.`);
  yield* reader.finish();
}
