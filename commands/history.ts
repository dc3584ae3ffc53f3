import { localTime } from '../io/clock.js';
import { gameIds, newestFirst, readGames, removeGameDrafts } from '../io/files/game-store.js';
import { hasUtf8 } from '../io/platform.js';
import { printMessage } from '../io/terminal/print.js';
import { scoresOf, summaryOf } from '../protocol/game-summary.js';
import { historyLines, type TrendLook } from '../render/history.js';
import { EXIT, parseArguments, refuseExtra } from './shared/arguments.js';
import { warningBy } from '../io/files/kept-games.js';

const OPTIONS = { json: { type: 'boolean' }, plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship history [--json]   list my games, newest first, my score against
                                each level and friend, and a chart of my shots

Options:
  --plain   a sentence in place of the chart`;

function trendLook(isPlain = false): TrendLook {
  if (isPlain) return 'sentence';
  return process.stdout.isTTY && hasUtf8() ? 'blocks' : 'ascii';
}

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals);
  removeGameDrafts();
  const skipped = warningBy(printMessage);
  const games = Array.from(readGames(gameIds(skipped), skipped), summaryOf).sort(newestFirst);
  console.log(
    values.json
      ? JSON.stringify({ games, ...scoresOf(games) })
      : historyLines(games, localTime, trendLook(values.plain), {
          isForPerson: process.stdout.isTTY,
        }).join('\n'),
  );
  return Promise.resolve(EXIT.ok);
}
