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
/** A wider interval means that no games join the entrant to the rest yet. */
const WIDEST_MARGIN = 5000;

const WITHDRAWALS = [
  'Wins include the games that a withdrawn entrant forfeits without playing.',
  'Two withdrawn entrants both forfeit theirs, so their order says nothing.',
];

/** What `--json` writes. */
export interface Standings extends Score {
  readonly rules: string;
  readonly games: number;
  readonly seed: number;
}

export interface Ranked extends Standing {
  readonly index: number;
}

export function jsonOf(standings: Standings): string {
  return `${JSON.stringify(standings, null, 2)}\n`;
}

const UNRATED = { elo: null, eloLow: null, eloHigh: null };

/** The strongest first. Until the end, wins that are all forfeits give no rating: it may be broken too. */
export function ranked({ entrants, isComplete }: Score): Ranked[] {
  const eloOf = ({ elo }: Standing): number => elo ?? -Number.MAX_VALUE;
  const isUntried = ({ wins, meanShots }: Standing): boolean =>
    !isComplete && wins > 0 && meanShots === null;
  return entrants
    .map((entrant, index) => ({ ...entrant, ...(isUntried(entrant) && UNRATED), index }))
    .sort((a, b) => eloOf(b) - eloOf(a));
}

/** In a sentence. A command is too long for that, so its entrant goes by its number. */
export function labelOf({ name, command }: Named, index: number, word = 'Entrant'): string {
  return command === undefined ? `${word} ${index + 1}` : legibleLine(name);
}

/** Half the width of its interval, if it has one that says anything. */
export function marginOf({ elo, eloHigh }: Standing): number | undefined {
  const margin = elo === null || eloHigh === null ? Infinity : eloHigh - elo;
  return margin < WIDEST_MARGIN ? margin : undefined;
}

export function eloText(standing: Standing): string {
  const margin = marginOf(standing);
  if (standing.elo === null) return '-';
  return `${Math.round(standing.elo) + 0} ± ${margin === undefined ? '?' : Math.round(margin)}`;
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
    ['No.', 'Elo (95%)', 'Wins', 'Mean shots', 'Forfeits', 'Entrant'],
    ...ranked(score).map((one) => [
      `${one.index + 1}`,
      eloText(one),
      `${one.wins}/${one.games}`,
      one.meanShots?.toFixed(1) ?? '-',
      `${one.forfeits}`,
      `${legibleLine(one.name)}${one.isWithdrawn ? ' (withdrawn)' : ''}`,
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
  const numberOf = ({ index }: Ranked): string => `${index + 1}`;
  const nameOf = ({ name }: Ranked): string => legibleLine(name);
  const table = (row: typeof nameOf, column: typeof nameOf): string[] =>
    align([
      ['Against', ...order.map(column)],
      ...order.map((one) => [
        row(one),
        ...order.map(({ index }) => scoreOf(one.index, index)?.join('-') ?? '-'),
      ]),
    ]);
  if (order.every(({ command }) => command === undefined)) return table(numberOf, numberOf);
  const named = table(nameOf, nameOf);
  if (columnsOf(required(named[0])) <= NAMED_COLUMNS) return named;
  return table((one) => `${numberOf(one)} ${nameOf(one)}`, numberOf);
}

/** Why it forfeited, for its `most` commonest reasons. */
export function forfeitLines(entrant: Ranked, most = Infinity): string[] {
  const label = labelOf(entrant, entrant.index);
  const unplayed = entrant.reasons.find(({ reason }) => reason === WITHDRAWN)?.games;
  const lines = entrant.reasons
    .filter(({ reason }) => reason !== WITHDRAWN)
    .slice(0, most)
    .map(({ reason, games }) =>
      sentence(`${label} forfeited ${count(games, 'game')}: it ${legibleLine(reason)}`),
    );
  const rest = unplayed ? `, and so forfeits the ${count(unplayed, 'game')} that it had left` : '';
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

/** What follows from the games of two entrants, or that the contest is not over. */
export function verdictLines(score: Score): string[] {
  const { entrants, pairings, isComplete, sprt } = score;
  if (entrants.length === 2 && entrants.some(({ isWithdrawn }) => isWithdrawn))
    return ['After a withdrawal, the games do not tell which plays better.'];
  if (sprt) return sprtLines(score, sprt);
  const forfeits = entrants.some(({ isWithdrawn }) => isWithdrawn) ? WITHDRAWALS : [];
  if (!isComplete)
    return [...forfeits, 'The tournament is not finished. These are the standings so far.'];
  if (entrants.length > 2) return forfeits;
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
