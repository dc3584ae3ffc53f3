import { existsSync } from 'node:fs';
import type { Player } from '../game/game.js';
import { printable } from '../game/text.js';
import { gameIndex } from '../io/files/game-index.js';
import { readGame, readGames } from '../io/files/game-store.js';
import { canUseTerminal } from '../io/terminal/presence.js';
import { replayMachine, replayView } from '../machines/replay.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { NO_GAMES } from '../render/history.js';
import { reviewFrame, reviewSteps, speakReview } from '../render/review.js';
import { EXIT, parseArguments, parseWhole, refuseExtra, Stop } from './arguments.js';
import { gameNamed, warningBy } from './kept-games.js';
import type { Outcome, Sequel } from './main.js';
import { gamesIn } from './replay.js';
import { stage } from './stage.js';

const OPTIONS = { plain: { type: 'boolean' }, player: { type: 'string' } } as const;
const USAGE = `\
Usage:
  battleship review [id] [--plain]     step through a kept game with the coach (the latest)
  battleship review <file> [--plain]   the same for a game's record, or a classic trace

Options:
  --player 1|2       judge this player's shots, and not the record's own`;

async function gamesAt(path: string): Promise<RecordedGame[]> {
  const record = readGame(path);
  if (record.ok) return [record.value];
  if (record.code !== 'NO_RECORD')
    throw new Stop(`Cannot review ${printable(path)}: ${record.reason}.`);
  const games: RecordedGame[] = [];
  for await (const game of gamesIn(path)) games.push(game);
  if (games.length === 0) throw new Stop(`${printable(path)} has no shot to review.`);
  return games;
}

function keptGame(id?: string): RecordedGame {
  if (id !== undefined) return gameNamed(id, 'review');
  const skipped = warningBy(console.error);
  const ids = gameIndex(skipped).games.map((game) => game.id);
  const [latest] = readGames(ids, skipped);
  if (latest) return latest;
  throw new Stop(NO_GAMES);
}

export async function run(args: string[], origin?: Sequel): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const [name, ...extra] = positionals;
  refuseExtra(extra);
  const isFile = name !== undefined && (/[./\\]/.test(name) || existsSync(name));
  const player = values.player && (parseWhole('--player', values.player, 1, 2) as Player);
  const games = (isFile ? await gamesAt(name) : [origin?.game ?? keptGame(name)]).map((one) =>
    player ? { ...one, player } : one,
  );
  const menu = origin && { args: ['menu', ...(values.plain ? ['--plain'] : [])] };
  if (!canUseTerminal(values.plain)) {
    for (const [index, game] of games.entries())
      console.log(
        [...(games.length > 1 ? [`Game ${index + 1}.`] : []), ...speakReview(game)].join('\n'),
      );
    return menu ?? EXIT.ok;
  }
  return stage({
    machine: (captain) => replayMachine.provide({ actors: { captain } }),
    options: {
      input: { games, steps: reviewSteps(games), shown: 0, offersMenu: menu !== undefined },
    },
    view: ({ context }) => replayView(context),
    frame: reviewFrame,
    speak: () => [],
    sequel: (snapshot) => (snapshot.hasTag('menu') ? menu : undefined),
    flags: values,
    readsLines: false,
  });
}
