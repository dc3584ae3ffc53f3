// Pools the reports of `arena --json`, draws them, and prints the means on standard error:
// node dist/bench/strategy/chart.js report.json... > docs/strength.svg
import { readFileSync } from 'node:fs';
import { LEVELS, type Level } from '../../game/strategies/levels.js';
import { emptyTally, mergeTallies, summarise } from '../../game/strategies/tally.js';
import type { ArenaReport, LevelSummary } from '../../render/arena.js';

const [WIDTH, HEIGHT] = [720, 340];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, 700, 56, 290];
const [FEWEST_SHOTS, MOST_SHOTS] = [15, 100];
const TOP_PERCENT = 5;
// The chart brings its own background, so that it reads the same on a light page and a dark one.
const [PAPER, INK, RULE] = ['#f6f8fa', '#24292f', '#d8dee4'];
const COLOURS = { easy: '#1a7f37', normal: '#0969da', hard: '#bc4c00' };
const LABEL_PERCENTS = { easy: 3.4, normal: 4.2, hard: 5 };

function x(shots: number): number {
  return Math.round(LEFT + ((RIGHT - LEFT) * (shots - FEWEST_SHOTS)) / (MOST_SHOTS - FEWEST_SHOTS));
}

function y(percent: number): number {
  return Math.round(10 * (BOTTOM - ((BOTTOM - TOP) * percent) / TOP_PERCENT)) / 10;
}

function axes(): string[] {
  const percents = Array.from({ length: TOP_PERCENT + 1 }, (_, percent) => percent);
  const ticks = Array.from({ length: 9 }, (_, index) => 20 + 10 * index);
  return [
    ...percents.flatMap((percent) => [
      `<path d="M${LEFT} ${y(percent)}H${RIGHT}" stroke="${RULE}"/>`,
      `<text x="${LEFT - 8}" y="${y(percent) + 4}" text-anchor="end">${percent}%</text>`,
    ]),
    ...ticks.map(
      (shots) => `<text x="${x(shots)}" y="${BOTTOM + 18}" text-anchor="middle">${shots}</text>`,
    ),
    `<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 38}" text-anchor="middle">Shots to sink a random fleet (fewer is stronger)</text>`,
  ];
}

function curve({ level, games, histogram, meanShots }: LevelSummary): string[] {
  const colour = COLOURS[level as Level];
  const percents = histogram.map((some) => (100 * some) / games);
  const points = percents
    .map((percent, shots) => `${x(shots)},${y(percent)}`)
    .slice(FEWEST_SHOTS)
    .join(' ');
  const labelY = y(LABEL_PERCENTS[level as Level]) - 6;
  return [
    `<polygon points="${points} ${RIGHT},${BOTTOM}" fill="${colour}" fill-opacity="0.1"/>`,
    `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="2" stroke-linejoin="round"/>`,
    `<path d="M${x(meanShots)} ${BOTTOM}V${labelY - 12}" stroke="${colour}" stroke-dasharray="3 3"/>`,
    `<text x="${x(meanShots) + 6}" y="${labelY}" fill="${colour}" font-weight="bold">${level}: mean ${meanShots.toFixed(2)}</text>`,
  ];
}

const runs = process.argv
  .slice(2)
  .flatMap((path) => (JSON.parse(readFileSync(path, 'utf8')) as ArenaReport).levels);
const levels = LEVELS.map((level) => {
  const tallies = runs
    .filter((run) => run.level === level)
    .map((run) => ({ ...emptyTally(), histogram: run.histogram }));
  return { level, ...summarise(tallies.reduce(mergeTallies, emptyTally())) };
}).filter(({ games }) => games > 0);
for (const { level, games, meanShots, standardError } of levels) {
  console.error(
    `${level}: ${meanShots.toFixed(3)} ± ${(standardError ?? NaN).toFixed(3)} in ${games} games`,
  );
}
const means = levels.map(({ level, meanShots }) => `${level} ${meanShots.toFixed(2)}`).join(', ');

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="sans-serif" font-size="13" fill="${INK}">`,
    `<title>Mean shots to sink a random fleet: ${means}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" rx="8" fill="${PAPER}"/>`,
    `<text x="${LEFT}" y="30" font-size="16" font-weight="bold">Share of games by length, for each level</text>`,
    ...axes(),
    ...levels.flatMap(curve),
    '</svg>',
  ].join('\n'),
);
