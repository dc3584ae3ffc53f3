import { round, WITHDRAWN, type Named, type Score, type Standing } from '../game/contest.js';
import { withEveryRating } from '../game/released-ratings.js';
import { required } from '../game/result.js';
import type { Sprt } from '../game/sprt.js';
import { count, legibleLine, sentence } from '../game/text.js';
import { clipWithDots, columnsOf, sentenceLines } from './frame.js';
import { align } from './table.js';

const SIGNIFICANCE = 0.05;
/** A sequential test stops on a lead, so to call one clear takes more than usual. */
const SPRT_SIGNIFICANCE = 0.01;
const REASONS_SHOWN = 3;
/** With more entrants, the table of pairings is too large for a terminal. */
const MOST_CROSSED = 16;
/** The table of pairings is no wider than this, and a name in it leaves half for the scores. */
const GRID_COLUMNS = 80;
const LEAST_NAME_COLUMNS = 12;

/** What `--json` writes. */
export interface Standings extends Score {
  readonly rules: string;
  readonly games: number;
  readonly seed: number;
}

export interface Ranked extends Standing {
  readonly index: number;
  /** From 1, and shared by equals. There is none before the end, or without a rating. */
  readonly place?: number;
}

export function jsonOf(standings: Standings): string {
  return `${JSON.stringify({ ...standings, entrants: withEveryRating(standings) }, null, 2)}\n`;
}

/** The strongest first, and the withdrawn last, by name: the few games that those played are chance. */
export function ranked({ entrants, isComplete }: Score): Ranked[] {
  const eloOf = ({ elo }: Standing): number => elo ?? -Number.MAX_VALUE;
  const leadOf = ({ ratedWins, ratedGames }: Standing): number =>
    ratedWins - (ratedGames - ratedWins);
  const all = entrants.map((one, index) => ({ ...one, index }));
  const remaining = all
    .filter(({ isWithdrawn }) => !isWithdrawn)
    .sort((a, b) => eloOf(b) - eloOf(a) || leadOf(b) - leadOf(a));
  const placeOf = ({ elo }: Standing): number | undefined =>
    isComplete && (elo !== null || remaining.length === 1)
      ? remaining.findIndex((one) => one.elo === elo) + 1
      : undefined;
  const withdrawn = all
    .filter(({ isWithdrawn }) => isWithdrawn)
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
  return [...remaining.map((one) => ({ ...one, place: placeOf(one) })), ...withdrawn];
}

const hasWithdrawal = (entrants: readonly Standing[]): boolean =>
  entrants.some(({ isWithdrawn }) => isWithdrawn);

/** In a sentence. A command is too long for that, so its entrant goes by its number. */
export function labelOf({ name, command }: Named, index: number, word = 'Entrant'): string {
  return command === undefined ? `${word} ${index + 1}` : legibleLine(name);
}

/** In a table. An entrant from the command line has the number by which sentences know it. */
export function rowNameOf({ name, command, index, isWithdrawn }: Ranked): string {
  const notes = [
    command === undefined && `entrant ${index + 1}`,
    isWithdrawn && 'withdrawn',
  ].filter(Boolean);
  return notes.length > 0 ? `${legibleLine(name)} (${notes.join(', ')})` : legibleLine(name);
}

export function eloText({ elo, eloLow, eloHigh }: Standing): string {
  if (elo === null) return '-';
  return `${round(elo, 0)} ± ${round((required(eloHigh) - required(eloLow)) / 2, 0)}`;
}

/** Returns a function that gives one entrant's wins and losses against another, if they meet. */
export function scoresOf({
  pairings,
}: Score): (one: number, other: number) => readonly number[] | undefined {
  const byPair = new Map(pairings.map(({ entrants, wins }) => [entrants.join(), wins]));
  return (one, other) =>
    byPair.get(`${one},${other}`) ?? byPair.get(`${other},${one}`)?.toReversed();
}

export function headline({ rules, games, seed, isGauntlet, sprt }: Standings): string {
  const amount = count(games, `${rules} game`);
  if (sprt) return `A sequential test of at most ${amount}, seed ${seed}.`;
  return `${amount} ${isGauntlet ? 'against each rival of the first entrant' : 'for each pair'}, seed ${seed}.`;
}

type Column = readonly [heading: string, textOf: (one: Standing) => string];

/** The table's counts. Where wins and places can differ, the wins behind the places come first. */
export function countColumns(entrants: readonly Standing[]): Column[] {
  const rated: Column = [
    'Rated wins',
    (one) => (one.isWithdrawn ? '-' : `${one.ratedWins}/${one.ratedGames}`),
  ];
  return [
    ...(entrants.length > 2 && hasWithdrawal(entrants) ? [rated] : []),
    ['Wins', (one) => `${one.wins}/${one.games}`],
    ['Mean shots', (one) => one.meanShots?.toFixed(1) ?? '-'],
    ['Forfeits', (one) => `${one.forfeits}`],
  ];
}

export function tableLines(score: Score, columns = 0): string[] {
  const counts = countColumns(score.entrants);
  const lines = align([
    ['Place', 'Elo (95%)', ...counts.map(([heading]) => heading), 'Entrant'],
    ...ranked(score).map((one) => [
      `${one.place ?? '-'}`,
      eloText(one),
      ...counts.map(([, textOf]) => textOf(one)),
      rowNameOf(one),
    ]),
  ]);
  // A long name goes on in its own column.
  const indent = required(lines[0]).indexOf('Entrant');
  if (columns - indent < LEAST_NAME_COLUMNS) return lines;
  return lines.flatMap((line) => {
    const [first = '', ...rest] = sentenceLines(line.slice(indent), columns - indent);
    return [line.slice(0, indent) + first, ...rest.map((text) => ' '.repeat(indent) + text)];
  });
}

const pText = (pValue: number): string =>
  pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`;

function gauntletLines({ entrants, pairings }: Score): string[] {
  const first = required(entrants[0]);
  const rows = pairings.map(({ entrants: [, other], wins, pValue }) => {
    const rival = required(entrants[other]);
    const test = wins[0] + wins[1] > 0 ? pText(pValue) : '-';
    return [
      legibleLine(rival.name),
      wins.join('-'),
      hasWithdrawal([first, rival]) ? 'none, after a withdrawal' : test,
    ];
  });
  return align([[`${labelOf(first, 0)} against`, 'Won-lost', 'Sign test'], ...rows]);
}

function pairingLines(score: Score): string[] {
  if (score.isGauntlet) return gauntletLines(score);
  if (score.entrants.length > MOST_CROSSED)
    return ['The pairings are too many to print. The page of --out and --json have them.'];
  const [order, scoreOf] = [ranked(score), scoresOf(score)];
  const table = (rows: readonly string[], columns: readonly string[], from = 0): string[] =>
    align([
      ['Against', ...columns],
      ...order.map((one, at) => [
        required(rows[at]),
        ...order
          .slice(from, from + columns.length)
          .map(({ index }) => scoreOf(one.index, index)?.join('-') ?? '-'),
      ]),
    ]);
  const fits = (lines: string[]): boolean => lines.every((line) => columnsOf(line) <= GRID_COLUMNS);
  const names = order.map(({ name }) => legibleLine(name));
  const named = table(names, names);
  if (new Set(names).size === names.length && fits(named)) return named;
  // Letters, because numbers would be read as places.
  const letters = order.map((_, at) => String.fromCharCode('A'.charCodeAt(0) + at));
  const rows = order.map((one, at) =>
    clipWithDots(`${required(letters[at])}  ${rowNameOf(one)}`, GRID_COLUMNS / 2),
  );
  // The columns that do not fit go into another table below.
  function tablesFrom(from: number, to = order.length): string[] {
    const lines = table(rows, letters.slice(from, to), from);
    if (!fits(lines)) return tablesFrom(from, to - 1);
    return to === order.length ? lines : [...lines, '', ...tablesFrom(to)];
  }
  return tablesFrom(0);
}

/** Why it forfeited, for its `most` commonest reasons. The counts add up to the table's. */
export function forfeitLines(entrant: Ranked, most = Infinity): string[] {
  const label = labelOf(entrant, entrant.index);
  const unplayed = entrant.reasons.find(({ reason }) => reason === WITHDRAWN)?.games;
  const faults = entrant.reasons.filter(({ reason }) => reason !== WITHDRAWN);
  const lines = faults
    .slice(0, most)
    .map(({ reason, games }) =>
      sentence(`${label} forfeited ${count(games, 'game')}: it ${legibleLine(reason)}`),
    );
  const others = faults.slice(most).reduce((total, { games }) => total + games, 0);
  if (others > 0) lines.push(`${label} forfeited ${count(others, 'game')} for other reasons.`);
  const rest = unplayed
    ? `, and so forfeits the ${count(unplayed, 'game')} that it had left, which makes ${entrant.forfeits} in all`
    : '';
  return entrant.isWithdrawn ? [...lines, `${label} was withdrawn${rest}.`] : lines;
}

export function llrText({ llr, lower, upper }: Sprt): string {
  return `log-likelihood ratio ${llr.toFixed(2)}, with bounds of ${lower.toFixed(2)} and ${upper.toFixed(2)}`;
}

function sprtLines({ entrants, pairings, isComplete }: Score, sprt: Sprt): string[] {
  const [first, second] = [required(entrants[0]), required(entrants[1])];
  const [one, other] = [labelOf(first, 0), labelOf(second, 1, 'entrant')];
  const after = `after ${count(first.games, 'game')} (${llrText(sprt)})`;
  if (!sprt.accepted) {
    const advice = isComplete ? ' A larger --games may tell.' : '';
    return [`The test has not decided ${after}.${advice}`];
  }
  const signed = (elo: number): string => `${elo > 0 ? '+' : ''}${elo}`;
  const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;
  const [claim, elo, rate] =
    sprt.accepted === 'H1'
      ? [sprt.elo0 === 0 ? 'stronger than' : 'more than', sprt.elo0, sprt.alpha]
      : [sprt.elo1 === 0 ? 'weaker than' : 'less than', sprt.elo1, sprt.beta];
  const verdict = elo === 0 ? `${claim} ${other}` : `${claim} ${signed(elo)} Elo against ${other}`;
  const { wins, pValue } = required(pairings[0]);
  const gain =
    wins[0] < wins[1] && pValue < SPRT_SIGNIFICANCE
      ? `${one} is clearly worse: it won ${wins[0]} and lost ${wins[1]}.`
      : `${one} has not shown itself to be better.`;
  return [
    ...(sprt.accepted === 'H0' && sprt.elo0 === 0 ? [gain] : []),
    `${one} is ${verdict}: the test accepted ${sprt.accepted} ${after}.`,
    `With a true lead of ${signed(elo)} Elo, only about ${percent(rate)} of tests would end so.`,
  ];
}

/** What the table counts, where that is not simply every game. */
function totalLines({ entrants, totals: { played, walkovers, left } }: Score): string[] {
  const lines: string[] = [];
  if (hasWithdrawal(entrants)) {
    lines.push(
      'Places and ratings follow from the rated wins, which leave out every game against a withdrawn entrant.',
    );
  }
  if (walkovers > 0) {
    lines.push(
      `Wins and forfeits count ${count(played, 'game')} played, and ${walkovers} that withdrawn entrants forfeit without playing.`,
    );
  }
  if (left === 0) return lines;
  lines.push(`These are the standings so far, with ${count(left, 'game')} left to play.`);
  if (entrants.every(({ elo }) => elo === null)) {
    const games = hasWithdrawal(entrants) ? ' in the rated games' : '';
    lines.push(`It is too early for ratings, so the order is by wins less losses${games}.`);
  }
  return lines;
}

/** What follows from the games of two entrants, or that the contest is not over. */
export function verdictLines(score: Score): string[] {
  const { entrants, pairings, isComplete, sprt } = score;
  if (entrants.length === 2 && hasWithdrawal(entrants))
    return ['After a withdrawal, the games do not tell which plays better.'];
  if (sprt) return sprtLines(score, sprt);
  if (!isComplete || entrants.length > 2) return totalLines(score);
  if (entrants.every(({ wins }) => wins === 0)) return ['Neither has won a game.'];
  const { pValue } = required(pairings[0]);
  const gap = Math.round(required(entrants[0]?.elo) - required(entrants[1]?.elo));
  if (pValue >= SIGNIFICANCE) {
    return [
      `The difference of ${Math.abs(gap)} Elo is not significant (${pText(pValue)}). More games may tell.`,
    ];
  }
  const stronger = gap > 0 ? 0 : 1;
  const label = labelOf(required(entrants[stronger]), stronger, 'entrant');
  return [
    `The difference is significant (${pText(pValue)}): ${label} is stronger, by ${Math.abs(gap)} Elo.`,
  ];
}

export function tournamentLines(standings: Standings, columns?: number): string[] {
  const prose = (texts: string[]): string[] =>
    texts.flatMap((text) => sentenceLines(text, columns));
  const parts = [
    tableLines(standings, columns),
    pairingLines(standings),
    prose(ranked(standings).flatMap((one) => forfeitLines(one, REASONS_SHOWN))),
    prose(verdictLines(standings)),
  ];
  return [headline(standings), ...parts.flatMap((part) => (part.length > 0 ? ['', ...part] : []))];
}
