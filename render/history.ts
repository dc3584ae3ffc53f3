import { endingOf } from '../game/game.js';
import { count, printable } from '../game/text.js';
import type { GameRecord } from '../protocol/game-record.js';
import { align } from './table.js';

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

export function levelRecords(games: readonly GameSummary[]): LevelRecord[] {
  const finished = games.filter(
    ({ against, result }) => against === 'computer' && result !== 'unfinished',
  );
  const keys = [...new Set(finished.map(({ rules, opponent }) => `${rules} ${opponent}`))].sort();
  return keys.map((key) => {
    const played = finished.filter(({ rules, opponent }) => `${rules} ${opponent}` === key);
    const won = played.filter(({ result }) => result === 'won');
    const sunk = won.filter(({ isForfeit }) => !isForfeit);
    const meanShots =
      sunk.length > 0 ? sunk.reduce((sum, { shots }) => sum + shots, 0) / sunk.length : null;
    const [rules = '', ...level] = key.split(' ');
    return { rules, level: level.join(' '), games: played.length, wins: won.length, meanShots };
  });
}

export function levelText({ rules, level, games, wins, meanShots }: LevelRecord): string {
  const mean = meanShots === null ? '' : `, in a mean of ${meanShots.toFixed(1)} shots`;
  return `Against ${level} (${rules}): won ${wins} of ${games}${mean}.`;
}

export function gameText({ rules, opponent, result, shots }: GameSummary): string {
  return `${rules} against ${opponent}: ${result}, ${count(shots, 'shot')}`;
}

export const NO_GAMES = 'No game has been kept yet.';

/** `when` gives a time as the player's clock would. */
export function historyLines(
  games: readonly GameSummary[],
  when: (time: string) => string,
): string[] {
  if (games.length === 0) return [NO_GAMES];
  const rows = games.map(({ id, time, rules, result, shots, opponent }) => [
    printable(id),
    when(time),
    rules,
    result,
    `${shots}`,
    opponent,
  ]);
  const levels = levelRecords(games).map(levelText);
  return [
    ...align([['Id', 'Played', 'Rules', 'Result', 'Shots', 'Opponent'], ...rows]),
    ...(levels.length > 0 ? ['', ...levels] : []),
  ];
}
