import { count, printable } from '../game/text.js';
import { levelRecords, type GameSummary, type LevelRecord } from '../protocol/game-summary.js';
import { align } from './table.js';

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
