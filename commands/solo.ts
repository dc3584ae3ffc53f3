// A game against a program through a referee, for all that the classic wire cannot carry.
import type { Captain } from '../game/captain.js';
import { bothPlaced, otherPlayer, viewOf } from '../game/game.js';
import { seededRandom } from '../game/random.js';
import type { Rules } from '../game/rules.js';
import { gameIndex, RECENT_GAMES } from '../io/files/game-index.js';
import { readGames } from '../io/files/game-store.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import type { Outcome } from './main.js';
import { openSolo } from './own-referee.js';
import { play, type Flags } from './play.js';
import { openProgram, parseLevel } from './program.js';

/** Shows it the player's latest finished games, oldest first, as their opponent saw them. */
function recall(captain: Captain, { size }: Rules): void {
  const ignore = (): void => undefined;
  const ids = gameIndex(ignore).games.flatMap(({ id, result }) =>
    result === 'unfinished' ? [] : id,
  );
  const finished = [...readGames(ids, ignore)].filter(
    ({ game }) => game.rules.size === size && bothPlaced(game),
  );
  for (const { game, player } of finished.slice(0, RECENT_GAMES).reverse())
    captain.learn?.(viewOf(game, otherPlayer(player)));
}

/** An `unfinished` game is carried on, in the record with its `id` if it has one. */
export function solo(
  { bot, ...flags }: Flags,
  rules: Rules,
  unfinished?: RecordedGame & { id?: string },
): Promise<Outcome> {
  const level = parseLevel(flags.level ?? 'normal');
  return play(
    flags,
    async ({ inspect }, seed) => {
      const captain = await openProgram({ ...flags, bot, level }, seededRandom(seed, 2));
      if (level === 'adaptive' && !bot && !flags.auto) recall(captain, rules);
      return openSolo(rules, captain, inspect, unfinished);
    },
    {
      rival: bot ? 'bot' : level,
      carriesOn: unfinished !== undefined,
      record: { bot, firstId: unfinished?.id },
    },
  );
}
