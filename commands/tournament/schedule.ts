// The jobs that the cores share.
import type { Contest, Pair } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { isFixedLevel, levelNamed } from '../../game/strategies/levels.js';
import { splitGames } from '../../game/strategies/tally.js';
import type { Terms } from './options.js';
import type { Pairing } from './worker.js';

/** Two levels with no memory are played in batches of so many games, on any core. */
const BATCH_GAMES = 50;

/** One game against `easy`, for each bot that has games left. */
export function trialsOf(terms: Terms, contest: Contest): Pairing[] {
  const { entries, rules, seed, moveTimeMs } = terms;
  const playing = new Set(contest.pairs.filter((pair) => contest.gamesLeft(pair) > 0).flat());
  return entries.flatMap((entry, index): Pairing[] => {
    if (levelNamed(entry.command) || !playing.has(index)) return [];
    const sides = [entry, { command: 'easy', folder: entry.folder }] as const;
    const pair = [index, entries.length] as const;
    return [{ rules, seed, moveTimeMs, pair, ids: pair, sides, firstGame: 0, games: 1 }];
  });
}

/** The games that are left. */
export function pairingsOf(terms: Terms, contest: Contest): Pairing[] {
  const { entries, rules, games, seed, moveTimeMs, sprt } = terms;
  const idOf = (entrant: number): number => required(terms.ids[entrant]);
  const pairingOf = ([one, other]: Pair): Omit<Pairing, 'firstGame' | 'games'> => {
    // The lower id comes first, so that a new order of the roster changes no game.
    const pair: Pair = idOf(one) < idOf(other) ? [one, other] : [other, one];
    const ids = [idOf(pair[0]), idOf(pair[1])] as const;
    const sides = [required(entries[pair[0]]), required(entries[pair[1]])] as const;
    return { rules, seed, moveTimeMs, pair, ids, sides, isTested: sprt !== undefined };
  };
  // A sequential test takes its games in order.
  const isInOrder = (pair: Pair): boolean =>
    sprt !== undefined ||
    !pairingOf(pair).sides.every((one) => isFixedLevel(levelNamed(one.command)));
  const rest = (pair: Pair): Pairing => ({
    ...pairingOf(pair),
    firstGame: contest.playedBy(pair).size,
    games: contest.gamesLeft(pair),
  });
  // A batch that was cut short is played from its start, so that its seed gives the same games.
  const batches = (pair: Pair): Pairing[] =>
    splitGames(seed, games, BATCH_GAMES)
      .filter((batch) => !contest.playedBy(pair).has(batch.firstGame + batch.games - 1))
      .map((batch) => ({ ...pairingOf(pair), ...batch }));
  const pairs = contest.pairs.filter((pair) => contest.gamesLeft(pair) > 0);
  // The long ones go first, so that the cores finish together.
  return [
    ...pairs.filter(isInOrder).map(rest),
    ...pairs.filter((pair) => !isInOrder(pair)).flatMap(batches),
  ];
}
