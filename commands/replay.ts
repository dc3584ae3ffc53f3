import { once } from 'node:events';
import { printable } from '../game/text.js';
import { readGame } from '../io/files/game-store.js';
import { canUseScreen } from '../io/terminal/process-terminal.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { CUT_SHORT, speakGame } from '../render/replay.js';
import { EXIT, parseArguments, refuseExtra, Stop, UsageError } from './shared/arguments.js';
import { startApp } from './shared/start-app.js';
import { gamesIn } from './shared/traced-games.js';

const OPTIONS = { plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship replay <file> [--plain]   step through a classic game's --trace`;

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
  if (readGame(path).ok)
    throw new Stop(
      `${printable(path)} is a saved game, not a trace. "battleship review" opens it.`,
    );
  if (!canUseScreen(values.plain)) return tell(gamesIn(path));

  const games: RecordedGame[] = [];
  for await (const game of gamesIn(path)) games.push(game);
  return startApp({ at: 'replay', games }, values);
}
