import { gameIds, newestFirst, readGames, removeGameDrafts } from '../io/files/game-store.js';
import { printMessage } from '../io/terminal/print.js';
import { levelRecords, summaryOf } from '../protocol/game-summary.js';
import { historyLines } from '../render/history.js';
import { EXIT, parseArguments, refuseExtra } from './shared/arguments.js';
import { warningBy } from '../io/files/kept-games.js';

const OPTIONS = { json: { type: 'boolean' }, plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship history [--json]   list my games, newest first, and my record against each level`;

function localTime(time: string): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return (shifted.toJSON() as string | null)?.slice(0, 16).replace('T', ' ') ?? time;
}

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals);
  removeGameDrafts();
  const skipped = warningBy(printMessage);
  const games = Array.from(readGames(gameIds(skipped), skipped), summaryOf).sort(newestFirst);
  console.log(
    values.json
      ? JSON.stringify({ games, levels: levelRecords(games) })
      : historyLines(games, localTime).join('\n'),
  );
  return Promise.resolve(EXIT.ok);
}
