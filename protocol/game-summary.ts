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

/** The finished games against one person, under any rules. */
export interface FriendRecord {
  readonly name: string;
  readonly wins: number;
  readonly losses: number;
}

/** The games under these rules that ended with a fleet sunk, oldest first. */
export interface ShotTrend {
  readonly rules: string;
  readonly games: readonly GameSummary[];
}

export function isResumable({ against, result }: GameSummary): boolean {
  return against === 'computer' && result === 'unfinished';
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

/** The sums of the finished games against one level or one person, under one set of rules. */
export interface Tally extends Pick<GameSummary, 'against' | 'rules' | 'opponent'> {
  readonly games: number;
  readonly wins: number;
  /** The games won by sinking the fleet, and my shots in them. */
  readonly sinkings: number;
  readonly shots: number;
}

function isWonBySinking({ result, isForfeit }: GameSummary): boolean {
  return result === 'won' && !isForfeit;
}

function keyOf({ against, rules, opponent }: Tally | GameSummary): string {
  return `${against} ${rules} ${opponent}`;
}

export function withResults(tallies: readonly Tally[], games: readonly GameSummary[]): Tally[] {
  const byKey = new Map(tallies.map((tally) => [keyOf(tally), tally]));
  for (const game of games) {
    const { against, rules, opponent, result, shots } = game;
    if (against === 'bot' || result === 'unfinished') continue;
    const key = keyOf(game);
    const sums = byKey.get(key) ?? { games: 0, wins: 0, sinkings: 0, shots: 0 };
    byKey.set(key, {
      against,
      rules,
      opponent,
      games: sums.games + 1,
      wins: sums.wins + Number(result === 'won'),
      sinkings: sums.sinkings + Number(isWonBySinking(game)),
      shots: sums.shots + (isWonBySinking(game) ? shots : 0),
    });
  }
  return [...byKey].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, tally]) => tally);
}

function levelRecords(tallies: readonly Tally[]): LevelRecord[] {
  return tallies
    .filter(({ against }) => against === 'computer')
    .map(({ rules, opponent, games, wins, sinkings, shots }) => ({
      rules,
      level: opponent,
      games,
      wins,
      meanShots: sinkings > 0 ? shots / sinkings : null,
    }));
}

/** The friend with the most games comes first. */
function friendRecords(tallies: readonly Tally[]): FriendRecord[] {
  const byName = new Map<string, FriendRecord>();
  for (const tally of tallies) {
    if (tally.against !== 'person') continue;
    const { wins, losses } = byName.get(tally.opponent) ?? { wins: 0, losses: 0 };
    byName.set(tally.opponent, {
      name: tally.opponent,
      wins: wins + tally.wins,
      losses: losses + tally.games - tally.wins,
    });
  }
  const played = ({ wins, losses }: FriendRecord): number => wins + losses;
  return [...byName.values()].sort((one, other) => played(other) - played(one));
}

/** `older` has the results of games that are not among `games`. */
export function scoresOf(
  games: readonly GameSummary[],
  older: readonly Tally[] = [],
): { levels: LevelRecord[]; friends: FriendRecord[] } {
  const tallies = withResults(older, games);
  return { levels: levelRecords(tallies), friends: friendRecords(tallies) };
}

/** For each set of rules with two games or more that ended in a sinking. The latest rules come first. */
export function shotTrends(games: readonly GameSummary[]): ShotTrend[] {
  const fought = games.filter(({ result, isForfeit }) => result !== 'unfinished' && !isForfeit);
  const trends = [...new Set(fought.map(({ rules }) => rules))].map((rules) => ({
    rules,
    games: fought.filter((game) => game.rules === rules).reverse(),
  }));
  return trends.filter((trend) => trend.games.length > 1);
}
