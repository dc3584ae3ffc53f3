// Ann's earlier games, played by the computer's levels in her and her opponents' place.
import { endingOf, newGame, play, shotsBy, turnOf, withFleet, type Game } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import { fleetFor, LEVELS, STRATEGIES, type Level } from '../../game/strategies/levels.js';
import { EMPTY_STORE, type Store } from '../../io/app/store.js';
import { summaryOf } from '../../protocol/game-summary.js';

const OPPONENTS = ['easy', 'Bob', 'normal'];
const GAMES = 14;

function playedGame(seed: number, levels: Record<1 | 2, Level>): Game {
  const random = seededRandom(seed);
  let game = newGame(CLASSIC);
  for (const player of [1, 2] as const)
    game = withFleet(game, player, fleetFor(CLASSIC, 'normal', random));
  while (!endingOf(game)) {
    const by = turnOf(game);
    game = play(game, by, STRATEGIES[levels[by]](shotsBy(game, by), random));
  }
  return game;
}

/** One game an evening. */
export function storeWithHistory(): Store {
  const games = Array.from({ length: GAMES }, (_, index) => {
    const opponent = OPPONENTS[index % OPPONENTS.length] ?? '';
    const level = LEVELS.find((name) => name === opponent);
    return summaryOf({
      id: `game${index}`,
      time: new Date(Date.UTC(2026, 2, 20 - index, 19, 30 + 7 * index)).toISOString(),
      opponent,
      against: level ? 'computer' : 'person',
      player: 1,
      game: playedGame(index, { 1: 'normal', 2: level ?? 'hard' }),
    });
  });
  // The real store gives local times, which would differ from one machine to the next.
  const times = Object.fromEntries(
    games.map(({ id, time }) => [id, time.slice(0, 16).replace('T', ' ')]),
  );
  return { ...EMPTY_STORE, history: () => ({ games, times }) };
}
