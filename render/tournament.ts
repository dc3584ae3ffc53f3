import { WITHDRAWN, type Named, type Score, type Standing } from '../game/contest.js';
import { required } from '../game/result.js';
import type { Sprt } from '../game/sprt.js';
import { count, legibleLine, sentence } from '../game/text.js';
import { columnsOf } from './frame.js';
import { align } from './table.js';

const SIGNIFICANCE = 0.05;
const REASONS_SHOWN = 3;
/** With more entrants, the table of pairings is too wide for a terminal. */
const MOST_CROSSED = 16;
/** Names head its columns only while it is no wider than this. */
const NAMED_COLUMNS = 80;

const TOO_EARLY = 'It is too early for ratings, so the order is by wins less losses.';

/** What `--json` writes. */
export interface Standings extends Score {
  readonly rules: string;
  readonly games: number;
  readonly seed: number;
}

export interface Ranked extends Standing {
  readonly index: number;
  /** From 1, and shared by equals. There is none before the end, or for a withdrawn entrant. */
  readonly place?: number;
}

export function jsonOf(standings: Standings): string {
  return `${JSON.stringify(standings, null, 2)}\n`;
}

const UNRATED = { elo: null, eloLow: null, eloHigh: null };

/**
 * The strongest first, and the withdrawn last, by name: the few games that those played are chance.
 * Until the end, wins that are all forfeits give no rating, since that entrant may be broken too.
 */
export function ranked({ entrants, isComplete }: Score): Ranked[] {
  const isUntried = ({ wins, meanShots }: Standing): boolean =>
    !isComplete && wins > 0 && meanShots === null;
  const eloOf = ({ elo }: Standing): number => elo ?? -Number.MAX_VALUE;
  // Unlike a share of wins, this is not distorted by the walkovers that all have alike.
  const leadOf = (one: Standing): number =>
    one.games === 0 || isUntried(one) ? -Number.MAX_VALUE : one.wins - (one.games - one.wins);
  const hasRivals = entrants.filter(({ isWithdrawn }) => !isWithdrawn).length > 1;
  const all = entrants.map((one, index) => ({
    ...one,
    ...((one.isWithdrawn || !hasRivals || isUntried(one)) && UNRATED),
    index,
  }));
  const remaining = all
    .filter(({ isWithdrawn }) => !isWithdrawn)
    .sort((a, b) => eloOf(b) - eloOf(a) || leadOf(b) - leadOf(a));
  const placeOf = ({ elo }: Standing): number | undefined =>
    isComplete ? remaining.findIndex((one) => one.elo === elo) + 1 : undefined;
  const withdrawn = all
    .filter(({ isWithdrawn }) => isWithdrawn)
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
  return [...remaining.map((one) => ({ ...one, place: placeOf(one) })), ...withdrawn];
}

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

export function eloText({ elo, eloHigh }: Standing): string {
  if (elo === null) return '-';
  return `${Math.round(elo) + 0} ± ${Math.round(required(eloHigh) - elo)}`;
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

export function tableLines(score: Score): string[] {
  return align([
    ['Place', 'Elo (95%)', 'Wins', 'Mean shots', 'Forfeits', 'Entrant'],
    ...ranked(score).map((one) => [
      `${one.place ?? '-'}`,
      eloText(one),
      `${one.wins}/${one.games}`,
      one.meanShots?.toFixed(1) ?? '-',
      `${one.forfeits}`,
      rowNameOf(one),
    ]),
  ]);
}

const pText = (pValue: number): string =>
  pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`;

function gauntletLines({ entrants, pairings }: Score): string[] {
  return align([
    [`${labelOf(required(entrants[0]), 0)} against`, 'Won-lost', 'Sign test'],
    ...pairings.map(({ entrants: [, other], wins, pValue }) => [
      legibleLine(required(entrants[other]).name),
      wins.join('-'),
      pText(pValue),
    ]),
  ]);
}

function pairingLines(score: Score): string[] {
  if (score.isGauntlet) return gauntletLines(score);
  if (score.entrants.length > MOST_CROSSED)
    return ['The pairings are too many to print. The page of --out has them, and so has --json.'];
  const [order, scoreOf] = [ranked(score), scoresOf(score)];
  const table = (rows: readonly string[], columns: readonly string[]): string[] =>
    align([
      ['Against', ...columns],
      ...order.map((one, at) => [
        required(rows[at]),
        ...order.map(({ index }) => scoreOf(one.index, index)?.join('-') ?? '-'),
      ]),
    ]);
  const names = order.map(({ name }) => legibleLine(name));
  const named = table(names, names);
  if (new Set(names).size === names.length && columnsOf(required(named[0])) <= NAMED_COLUMNS)
    return named;
  // Letters, because numbers would be read as places.
  const letters = order.map((_, at) => String.fromCharCode('A'.charCodeAt(0) + at));
  return table(
    order.map((one, at) => `${required(letters[at])}  ${rowNameOf(one)}`),
    letters,
  );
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

function sprtLines({ entrants, isComplete }: Score, sprt: Sprt): string[] {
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
  const isNoGain = sprt.accepted === 'H0' && sprt.elo0 === 0;
  return [
    ...(isNoGain ? [`${one} has not shown itself to be better.`] : []),
    `${one} is ${verdict}: the test accepted ${sprt.accepted} ${after}.`,
    `With a true lead of ${signed(elo)} Elo, only about ${percent(rate)} of tests would end so.`,
  ];
}

/** What the table counts, where that is not simply every game. */
function totalLines({ entrants, totals: { played, walkovers, left } }: Score): string[] {
  const lines: string[] = [];
  if (walkovers > 0) {
    lines.push(
      `The table counts ${count(played, 'game')} played, and ${walkovers} that withdrawn entrants forfeit without playing.`,
    );
  }
  if (left === 0) return lines;
  lines.push(`These are the standings so far, with ${count(left, 'game')} left to play.`);
  if (entrants.every(({ elo }) => elo === null)) lines.push(TOO_EARLY);
  return lines;
}

/** What follows from the games of two entrants, or that the contest is not over. */
export function verdictLines(score: Score): string[] {
  const { entrants, pairings, isComplete, sprt } = score;
  if (entrants.length === 2 && entrants.some(({ isWithdrawn }) => isWithdrawn))
    return ['After a withdrawal, the games do not tell which plays better.'];
  if (sprt) return sprtLines(score, sprt);
  if (!isComplete || entrants.length > 2) return totalLines(score);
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

export function tournamentLines(standings: Standings): string[] {
  const parts = [
    tableLines(standings),
    pairingLines(standings),
    ranked(standings).flatMap((one) => forfeitLines(one, REASONS_SHOWN)),
    verdictLines(standings),
  ];
  return [headline(standings), ...parts.flatMap((part) => (part.length > 0 ? ['', ...part] : []))];
}
