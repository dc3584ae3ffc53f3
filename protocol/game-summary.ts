// What `history` and the menu say of the kept games.
import { endingOf } from '../game/game.js';
import type { GameRecord } from './game-record.js';

/** One line of `history`, and of its JSON. */
export interface GameSummary {
  readonly id: string;
  readonly time: string;
  readonly rules: string;
  readonly opponent: string;
  readonly against: GameRecord['against'];
  readonly result: 'won' | 'lost' | 'unfinished';
  /** My own. */
  readonly shots: number;
  readonly hits: number;
  readonly isForfeit: boolean;
}

export interface LevelRecord {
  readonly rules: string;
  readonly level: string;
  readonly games: number;
  readonly wins: number;
  /** Over the games that I won by sinking the fleet. */
  readonly meanShots: number | null;
}

export function summaryOf({
  id,
  time,
  opponent,
  against,
  game,
  player,
}: GameRecord & { id: string }): GameSummary {
  const ending = endingOf(game);
  let [shots, hits] = [0, 0];
  for (const { by, shot } of game.moves) {
    if (by === player) shots++;
    if (by === player && shot.result !== 'miss') hits++;
  }
  const result = ending ? (ending.winner === player ? 'won' : 'lost') : 'unfinished';
  return {
    id,
    time,
    rules: game.rules.name,
    opponent,
    against,
    result,
    shots,
    hits,
    isForfeit: ending?.how === 'FORFEIT',
  };
}

/** The sums from which a `LevelRecord` follows. */
export interface LevelTally extends Omit<LevelRecord, 'meanShots'> {
  /** The games won by sinking the fleet, and my shots in them. */
  readonly sinkings: number;
  readonly shots: number;
}

export function withResults(
  tallies: readonly LevelTally[],
  games: readonly GameSummary[],
): LevelTally[] {
  const byKey = new Map(tallies.map((tally) => [`${tally.rules} ${tally.level}`, tally]));
  for (const { rules, opponent: level, against, result, shots, isForfeit } of games) {
    if (against !== 'computer' || result === 'unfinished') continue;
    const key = `${rules} ${level}`;
    const sums = byKey.get(key) ?? { games: 0, wins: 0, sinkings: 0, shots: 0 };
    const isSinking = result === 'won' && !isForfeit;
    byKey.set(key, {
      rules,
      level,
      games: sums.games + 1,
      wins: sums.wins + Number(result === 'won'),
      sinkings: sums.sinkings + Number(isSinking),
      shots: sums.shots + (isSinking ? shots : 0),
    });
  }
  return [...byKey].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, tally]) => tally);
}

/** `older` has the results of games that are not among `games`. */
export function levelRecords(
  games: readonly GameSummary[],
  older: readonly LevelTally[] = [],
): LevelRecord[] {
  return withResults(older, games).map(({ sinkings, shots, ...record }) => ({
    ...record,
    meanShots: sinkings > 0 ? shots / sinkings : null,
  }));
}
