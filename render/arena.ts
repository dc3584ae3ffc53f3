import type { Summary } from '../game/strategies/tally.js';
import { count, printable } from '../game/text.js';
import { align } from './table.js';

const BIN_SHOTS = 5;
const BAR_WIDTH = 15;

export interface LevelSummary extends Summary {
  /** Or a bot's command. */
  readonly level: string;
}

/** What `arena --json` prints. */
export interface ArenaReport {
  readonly seed: number;
  readonly games: number;
  readonly levels: readonly LevelSummary[];
}

const label = (name: string): string => printable(name).slice(-BAR_WIDTH - 7);

function tableRow(summary: LevelSummary): string[] {
  const error = summary.standardError === null ? '' : ` ± ${summary.standardError.toFixed(2)}`;
  return [
    label(summary.level),
    `${summary.meanShots.toFixed(2)}${error}`,
    `${summary.meanMoveMs.toFixed(3)} ms`,
    `${summary.slowestMoveMs.toFixed(1)} ms`,
  ];
}

function histogramRows({ games, levels }: ArenaReport): string[][] {
  const mostShots = (levels[0]?.histogram.length ?? 1) - 1;
  const bins = Array.from({ length: Math.ceil(mostShots / BIN_SHOTS) }, (_, index) => {
    const least = index * BIN_SHOTS + 1;
    const shares = levels.map(
      ({ histogram }) =>
        histogram.slice(least, least + BIN_SHOTS).reduce((sum, some) => sum + some, 0) / games,
    );
    return { label: `${least}-${least + BIN_SHOTS - 1}`, shares };
  });
  const largest = Math.max(...bins.flatMap(({ shares }) => shares));
  const bar = (share: number): string => {
    if (share === 0) return '';
    const percent = `${(100 * share).toFixed(1)}%`.padStart(6);
    return `${percent} ${'#'.repeat(Math.round((share / largest) * BAR_WIDTH))}`;
  };
  const isUsed = ({ shares }: (typeof bins)[number]): boolean => shares.some((share) => share > 0);
  return bins
    .slice(bins.findIndex(isUsed), bins.findLastIndex(isUsed) + 1)
    .map(({ label, shares }) => [label, ...shares.map(bar)]);
}

/** The report as a table and a histogram, within 80 columns. */
export function arenaLines(report: ArenaReport): string[] {
  return [
    `${count(report.games, 'game')} a level, seed ${report.seed}. Fewer shots is stronger.`,
    '',
    ...align([
      ['Level', 'Mean shots', 'Mean move', 'Slowest move'],
      ...report.levels.map(tableRow),
    ]),
    '',
    ...align([
      ['Shots', ...report.levels.map(({ level }) => label(level))],
      ...histogramRows(report),
    ]),
  ];
}
