import { pValueOf, ratingsOf } from '../game/rating.js';
import { required } from '../game/result.js';
import { count, printable } from '../game/text.js';
import { align } from './table.js';

const SIGNIFICANCE = 0.05;
const REASONS_SHOWN = 3;

/** Entrants are counted from 0, in the order given. */
export interface GameReport {
  readonly winner: number;
  readonly loser: number;
  /** The winner's. */
  readonly shots: number;
  /** What the loser did, if they forfeited. */
  readonly fault?: string;
}

interface Standing {
  readonly name: string;
  readonly elo: number;
  /** Its 95% interval. */
  readonly eloLow: number;
  readonly eloHigh: number;
  readonly games: number;
  readonly wins: number;
  /** In the games that it won by sinking the fleet. */
  readonly meanShots: number | null;
  readonly forfeits: number;
  /** The commonest first. */
  readonly reasons: readonly { readonly reason: string; readonly games: number }[];
}

/** What `--json` writes. */
export interface Standings {
  readonly rules: string;
  readonly games: number;
  readonly seed: number;
  readonly entrants: readonly Standing[];
  readonly pairings: readonly {
    readonly entrants: readonly number[];
    readonly wins: readonly number[];
    readonly pValue: number;
  }[];
}

const round = (value: number): number => Math.round(value * 10) / 10 + 0;

function reasonsOf(faults: readonly string[]): Standing['reasons'] {
  const counts = new Map<string, number>();
  for (const reason of faults.toSorted()) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return Array.from(counts, ([reason, games]) => ({ reason, games })).sort(
    (a, b) => b.games - a.games,
  );
}

export function standingsOf(
  names: readonly string[],
  reports: readonly GameReport[],
): Pick<Standings, 'entrants' | 'pairings'> {
  const won = names.map((_, index) => reports.filter(({ winner }) => winner === index));
  const wins = won.map((games) =>
    names.map((_, index) => games.filter(({ loser }) => loser === index).length),
  );
  const entrants = ratingsOf(wins).map(({ elo, margin }, index) => {
    const mine = required(won[index]);
    const [sunk, lost] = [
      mine.filter(({ fault }) => !fault),
      reports.filter(({ loser }) => loser === index),
    ];
    const faults = lost.flatMap(({ fault }) => fault ?? []);
    return {
      name: required(names[index]),
      elo: round(elo),
      eloLow: round(elo - margin),
      eloHigh: round(elo + margin),
      games: mine.length + lost.length,
      wins: mine.length,
      meanShots:
        sunk.length > 0 ? sunk.reduce((sum, { shots }) => sum + shots, 0) / sunk.length : null,
      forfeits: faults.length,
      reasons: reasonsOf(faults),
    };
  });
  const pairings = wins.flatMap((row, one) =>
    row.slice(one + 1).map((mine, after) => {
      const theirs = required(wins[one + 1 + after]?.[one]);
      return {
        entrants: [one, one + 1 + after],
        wins: [mine, theirs],
        pValue: pValueOf(mine, theirs),
      };
    }),
  );
  return { entrants, pairings };
}

function verdictText({ entrants, pairings }: Standings): string {
  const { pValue } = required(pairings[0]);
  const gap = Math.round(required(entrants[0]).elo - required(entrants[1]).elo);
  const p = pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`;
  if (pValue >= SIGNIFICANCE)
    return `The difference of ${Math.abs(gap)} Elo is not significant (${p}). More games may tell.`;
  return `The difference is significant (${p}): entrant ${gap > 0 ? 1 : 2} is stronger, by ${Math.abs(gap)} Elo.`;
}

export function tournamentLines(standings: Standings): string[] {
  const { rules, games, seed, entrants, pairings } = standings;
  const ranked = entrants
    .map((entrant, index) => ({ ...entrant, index }))
    .sort((a, b) => b.elo - a.elo);
  const score = (one: number, other: number): string => {
    const pairing = pairings.find(
      (pair) => one !== other && pair.entrants.includes(one) && pair.entrants.includes(other),
    );
    return (one < other ? pairing?.wins : pairing?.wins.toReversed())?.join('-') ?? '-';
  };
  const forfeits = ranked.flatMap(({ index, reasons }) =>
    reasons
      .slice(0, REASONS_SHOWN)
      .map(
        (one) => `Entrant ${index + 1} forfeited ${count(one.games, 'game')}: it ${one.reason}.`,
      ),
  );
  return [
    `${count(games, `${rules} game`)} for each pair, seed ${seed}.`,
    '',
    ...align([
      ['No.', 'Elo (95%)', 'Wins', 'Mean shots', 'Forfeits', 'Entrant'],
      ...ranked.map((one) => [
        `${one.index + 1}`,
        `${Math.round(one.elo)} ± ${Math.round(one.eloHigh - one.elo)}`,
        `${one.wins}/${one.games}`,
        one.meanShots?.toFixed(1) ?? '-',
        `${one.forfeits}`,
        printable(one.name),
      ]),
    ]),
    '',
    ...align([
      ['Against', ...ranked.map(({ index }) => `${index + 1}`)],
      ...ranked.map((one) => [
        `${one.index + 1}`,
        ...ranked.map(({ index }) => score(one.index, index)),
      ]),
    ]),
    ...(forfeits.length > 0 ? ['', ...forfeits] : []),
    ...(entrants.length === 2 ? ['', verdictText(standings)] : []),
  ];
}
