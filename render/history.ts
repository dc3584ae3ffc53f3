// The kept games, for `battleship history` and for the menu's page.
import { fleetCells, rulesNamed } from '../game/rules.js';
import { count, printable } from '../game/text.js';
import type { History } from '../machines/app/view.js';
import {
  scoresOf,
  shotTrends,
  type FriendRecord,
  type GameSummary,
  type LevelRecord,
  type ShotTrend,
} from '../protocol/game-summary.js';
import { asAscii } from './ansi.js';
import { barChart, mostBars, SHADE } from './charts/bars.js';
import { clipWithDots, plainText, textLine, wrapped, type Line } from './frame.js';
import { align } from './table.js';

const COLUMNS = 68;
/** A chart's rows count its title. */
const LEAST_CHART_ROWS = 3;
const MOST_CHART_ROWS = 6;
/** Leaves room for the score. */
const NAME_COLUMNS = 32;
const SPOKEN_GAMES = 5;

export const NO_GAMES = 'No game has been kept yet.';

function levelText({ rules, level, games, wins, meanShots }: LevelRecord): string {
  const mean = meanShots === null ? '' : `, in ${meanShots.toFixed(1)} shots per win`;
  return `Against ${level} (${rules}): won ${wins} of ${games}${mean}.`;
}

function friendText({ name, wins, losses }: FriendRecord): string {
  return `Against ${clipWithDots(name, NAME_COLUMNS)}: won ${wins}, lost ${losses}.`;
}

type Scores = ReturnType<typeof scoresOf>;
type ScoreTexts = Record<keyof Scores, string[]>;

function scoreTexts({ levels, friends }: Scores): ScoreTexts {
  return { levels: levels.map(levelText), friends: friends.map(friendText) };
}

/** The same in fewer rows: a paragraph for each set of rules, and one for the friends. */
function briefScoreTexts({ levels, friends }: Scores): ScoreTexts {
  const paragraph = (title: string, scores: readonly string[]): string[] =>
    scores.length > 0 ? plainText(wrapped(`Won ${title}: ${scores.join(', ')}.`, COLUMNS)) : [];
  return {
    levels: [...new Set(levels.map(({ rules }) => rules))].flatMap((rules) =>
      paragraph(
        `in ${rules}`,
        levels
          .filter((one) => one.rules === rules)
          .map(({ level, wins, games }) => `${level} ${wins}/${games}`),
      ),
    ),
    friends: paragraph(
      'against friends',
      friends.map(
        ({ name, wins, losses }) => `${clipWithDots(name, NAME_COLUMNS)} ${wins}/${wins + losses}`,
      ),
    ),
  };
}

function resultText({ result, isForfeit }: GameSummary): string {
  return isForfeit ? `${result} by forfeit` : result;
}

export function gameText(game: GameSummary): string {
  const { rules, opponent, shots, isForfeit } = game;
  const length = isForfeit && shots === 0 ? '' : `, ${count(shots, 'shot')}`;
  return `${rules} against ${opponent}: ${resultText(game)}${length}`;
}

function trendText({ rules, games }: ShotTrend): string {
  const latest = games
    .slice(-SPOKEN_GAMES)
    .map(({ shots, result }) => `${shots}${result === 'lost' ? ' (lost)' : ''}`);
  return `Shots in your last ${latest.length} ${rules} games, oldest first: ${latest.join(', ')}.`;
}

function trendChart({ rules: name, games }: ShotTrend, rows: number): Line[] {
  const bars = games
    .slice(-mostBars(COLUMNS))
    .map(({ shots, result }) => ({ value: shots, isShaded: result === 'lost' }));
  const wins = bars.flatMap(({ value, isShaded }) => (isShaded ? [] : value));
  const best = wins.length > 0 ? ` Best win: ${Math.min(...wins)}.` : '';
  const key = wins.length < bars.length ? ` ${SHADE} is a loss.` : '';
  const rules = rulesNamed(name);
  return [
    textLine(`Shots in your last ${bars.length} ${name} games.${best}${key}`),
    // No game can be won in fewer shots than a fleet has cells.
    ...barChart(bars, rules ? fleetCells(rules) : 0, { columns: COLUMNS, rows: rows - 1 }),
  ];
}

/** The scores and a chart for the menu, in at most so many rows of 68 columns. */
export function historyPage(history: History, rows: number): Line[] {
  const [trend] = shotTrends(history.games);
  const totals = scoresOf(history.games, history.older);
  const whole = scoreTexts(totals);
  const room = trend ? rows - LEAST_CHART_ROWS : rows;
  const { levels, friends } =
    whole.levels.length + whole.friends.length <= room ? whole : briefScoreTexts(totals);
  const wanted = Math.max(rows - levels.length - friends.length, Math.floor(rows / 3));
  const chartRows = Math.min(MOST_CHART_ROWS, wanted);
  const chart = trend && chartRows >= LEAST_CHART_ROWS ? trendChart(trend, chartRows) : [];
  // Levels and friends have half of the rest each, and what the other does not need.
  const free = Math.max(0, rows - chart.length);
  const isCut = free > 0 && levels.length + friends.length > free;
  const shown = free - Number(isCut);
  const shownLevels = levels.slice(0, Math.max(Math.floor(shown / 2), shown - friends.length));
  const scores = [...shownLevels, ...friends].slice(0, shown);
  return [
    ...scores.map((text) => textLine(clipWithDots(text, COLUMNS))),
    ...(isCut
      ? [textLine('There are more scores: battleship history has them all.', 'faint')]
      : []),
    ...chart,
  ];
}

/** The same in line mode. */
export function speakHistory(history: History): string[] {
  const { levels, friends } = scoreTexts(scoresOf(history.games, history.older));
  return [...levels, ...friends, ...shotTrends(history.games).map(trendText)];
}

/** How the shots a game are shown. */
export type TrendLook = 'blocks' | 'ascii' | 'sentence';

function trendLines(trend: ShotTrend, look: TrendLook): string[] {
  if (look === 'sentence') return [trendText(trend)];
  const lines = plainText(trendChart(trend, MOST_CHART_ROWS));
  return look === 'ascii' ? lines.map(asAscii) : lines;
}

/** `when` gives a time as the player's clock would. */
export function historyLines(
  games: readonly GameSummary[],
  when: (time: string) => string,
  look: TrendLook,
  { isForPerson = false } = {},
): string[] {
  if (games.length === 0) return [NO_GAMES];
  const rows = games.map((game) => [
    printable(game.id),
    when(game.time),
    game.rules,
    // Scripts split the table at its spaces.
    isForPerson ? resultText(game) : game.result,
    `${game.shots}`,
    game.opponent,
  ]);
  const { levels, friends } = scoreTexts(scoresOf(games));
  const paragraphs = [
    levels,
    friends,
    ...shotTrends(games).map((trend) => trendLines(trend, look)),
  ];
  return [
    ...align([['Id', 'Played', 'Rules', 'Result', 'Shots', 'Opponent'], ...rows]),
    ...paragraphs.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
  ];
}
