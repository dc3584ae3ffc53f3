import { existsSync } from 'node:fs';
import type { Player } from '../game/game.js';
import { printable } from '../game/text.js';
import { gameIndex } from '../io/files/game-index.js';
import { readGame, readGames } from '../io/files/game-store.js';
import { gameNamed, warningBy } from '../io/files/kept-games.js';
import { printMessage } from '../io/terminal/print.js';
import { canUseScreen } from '../io/terminal/process-terminal.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { speakReview } from '../render/coach.js';
import { NO_GAMES } from '../render/history.js';
import { EXIT, parseArguments, parseWhole, refuseExtra, Stop } from './shared/arguments.js';
import { startApp } from './shared/start-app.js';
import { gamesIn } from './shared/traced-games.js';

const OPTIONS = { plain: { type: 'boolean' }, player: { type: 'string' } } as const;
const USAGE = `\
Usage:
  battleship review [id] [--plain]     go over a game (by default the latest)
  battleship review <file> [--plain]   the same for a record, or a classic trace

Options:
  --player 1|2       judge this player's shots, and not the record's own`;

async function gamesAt(path: string): Promise<RecordedGame[]> {
  const record = readGame(path);
  if (record.ok) return [record.value];
  if (record.code !== 'NO_RECORD')
    throw new Stop(`Cannot review ${printable(path)}: ${record.reason}.`);
  const games: RecordedGame[] = [];
  for await (const game of gamesIn(path, { onlyWhole: true })) games.push(game);
  if (games.length === 0) throw new Stop(`${printable(path)} has no shot to review.`);
  return games;
}

function keptGame(id?: string): RecordedGame {
  const skipped = warningBy(printMessage);
  if (id !== undefined) {
    const named = gameNamed(id, 'review', skipped);
    if (named.ok) return named.value;
    throw new Stop(named.reason);
  }
  const ids = gameIndex(skipped).games.map((game) => game.id);
  const [latest] = readGames(ids, skipped);
  if (latest) return latest;
  throw new Stop(NO_GAMES);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [name, ...extra] = positionals;
  refuseExtra(extra);
  const isFile = name !== undefined && (/[./\\]/.test(name) || existsSync(name));
  const player = values.player && (parseWhole('--player', values.player, 1, 2) as Player);
  const games = (isFile ? await gamesAt(name) : [keptGame(name)]).map((one) =>
    player ? { ...one, player } : one,
  );
  if (canUseScreen(values.plain)) return startApp({ at: 'review', games }, values);
  for (const [index, game] of games.entries()) {
    if (games.length > 1) console.log(`Game ${index + 1}.`);
    console.log(speakReview(game).join('\n'));
  }
  return EXIT.ok;
}
