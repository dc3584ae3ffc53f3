// The score of a tournament: who has beaten whom, who is withdrawn, and what is left to play.
import { seededRandom } from './random.js';
import { pValueOf, ratingsOf, type Rating } from './rating.js';
import { required } from './result.js';
import { sprtAfter, type Sprt, type SprtTerms } from './sprt.js';

/** An entrant is withdrawn after so many forfeits, if it has never played a game to its end. */
export const FORFEITS_AT_START = 3;
/** Any other is withdrawn once it has forfeited so many of its latest games. */
export const FORFEITS_LATER = { forfeits: 20, games: 40 };
/** Until the end, ratings are given only once half of the intervals are within so many Elo. */
const SETTLED_MARGIN = 100;
/** The reason for the games that a withdrawn entrant does not play. */
export const WITHDRAWN = 'was withdrawn';

/** Entrants are counted from 0, in the order given. */
export type Pair = readonly [number, number];

export interface Format {
  /** For each pair. A sequential test may need fewer. */
  readonly games: number;
  /** Only the first entrant meets the others. */
  readonly isGauntlet: boolean;
  readonly sprt?: SprtTerms;
}

export interface GameReport {
  readonly winner: number;
  readonly loser: number;
  /** Among the games of this pair, from 0. */
  readonly number: number;
  /** The winner's. */
  readonly shots: number;
  /** What the loser did, if they forfeited. */
  readonly fault?: string;
  /** If the other failed too, before the first shot. Then both forfeit, and neither wins. */
  readonly winnerFault?: string;
}

export interface Named {
  readonly name: string;
  /** Only if its name is another. */
  readonly command?: string;
}

export interface Standing extends Named {
  /** With its 95% interval. It has none if it is withdrawn, or there are too few games to tell. */
  readonly elo: number | null;
  readonly eloLow: number | null;
  readonly eloHigh: number | null;
  readonly games: number;
  readonly wins: number;
  /** Of those, the ones between entrants that are not withdrawn. Only they decide the ratings. */
  readonly ratedGames: number;
  readonly ratedWins: number;
  /** In the games that it won by sinking the fleet. */
  readonly meanShots: number | null;
  readonly forfeits: number;
  /** The commonest first. */
  readonly reasons: readonly { readonly reason: string; readonly games: number }[];
  readonly isWithdrawn: boolean;
}

export interface Score {
  readonly entrants: readonly Standing[];
  readonly pairings: readonly {
    readonly entrants: Pair;
    readonly wins: readonly [number, number];
    /** Of the games that were really played. */
    readonly pValue: number;
  }[];
  readonly isGauntlet: boolean;
  readonly isComplete: boolean;
  /** The games of all pairs. A walkover is one that a withdrawn entrant forfeits without playing. */
  readonly totals: { readonly played: number; readonly walkovers: number; readonly left: number };
  readonly sprt?: Sprt;
}

/** Faults are of one kind if they differ only in what they quote, such as a cell. */
export function kindOf(fault: string): string {
  return fault.replace(/".*"/, '""');
}

const keyOf = (one: number, other: number): string =>
  `${Math.min(one, other)},${Math.max(one, other)}`;

/** Unlike `Math.round`, it treats a number and its negative alike. */
export const round = (value: number, decimals = 1): number => Number(value.toFixed(decimals)) + 0;
const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0);

/** One entrant's games. */
class Account {
  isWithdrawn = false;
  hasFinishedGame = false;
  sinkings = 0;
  shots = 0;
  /** Of each kind, the count and the first and last in alphabetical order. */
  readonly #faults = new Map<string, { first: string; last: string; games: number }>();
  /** Whether it forfeited each of its latest games. One that it won by forfeit says nothing. */
  #latest: boolean[] = [];

  addGame(fault?: string): void {
    this.#latest = [...this.#latest, fault !== undefined].slice(-FORFEITS_LATER.games);
    this.hasFinishedGame ||= fault === undefined;
    if (fault === undefined) return;
    const kind = this.#faults.get(kindOf(fault)) ?? { first: fault, last: fault, games: 0 };
    this.#faults.set(kindOf(fault), {
      first: fault < kind.first ? fault : kind.first,
      last: fault > kind.last ? fault : kind.last,
      games: kind.games + 1,
    });
    const most = this.hasFinishedGame ? FORFEITS_LATER.forfeits : FORFEITS_AT_START;
    this.isWithdrawn ||= this.#latest.filter(Boolean).length >= most;
  }

  reasons(unplayed: number): Standing['reasons'] {
    const reasons = Array.from(this.#faults.values(), ({ first, last, games }) => ({
      reason: first === last ? first : first.replace(/".*"/, '$& (for example)'),
      games,
    }));
    if (unplayed > 0) reasons.push({ reason: WITHDRAWN, games: unplayed });
    return reasons.sort((a, b) => b.games - a.games || a.reason.localeCompare(b.reason, 'en'));
  }
}

interface Meeting {
  /** The lower comes first. */
  readonly pair: Pair;
  readonly wins: [number, number];
  /** The numbers of the games that have been played. */
  readonly played: Set<number>;
}

/**
 * In each round everyone meets those who sit at one distance around a table. The distances come in
 * a mixed order: ratings that rest on a chain of neighbours stray by hundreds of Elo.
 */
function pairsOf(entrants: number, isGauntlet: boolean): Pair[] {
  const random = seededRandom(entrants);
  const turns = Array.from({ length: entrants }, (_, distance) => (distance > 1 ? random() : 0));
  const turnOf = ([one, other]: Pair): number =>
    required(turns[Math.min(other - one, entrants - (other - one))]);
  const pairs: Pair[] = [];
  for (let gap = 1; gap < entrants; gap++) {
    const firsts = isGauntlet ? 1 : entrants - gap;
    for (let one = 0; one < firsts; one++) pairs.push([one, one + gap]);
  }
  return pairs.sort((a, b) => turnOf(a) - turnOf(b));
}

export class Contest {
  readonly #accounts: readonly Account[];
  readonly #meetings = new Map<string, Meeting>();

  constructor(
    private readonly entrants: readonly Named[],
    private readonly format: Format,
  ) {
    this.#accounts = entrants.map(() => new Account());
    for (const pair of pairsOf(entrants.length, format.isGauntlet))
      this.#meetings.set(keyOf(...pair), { pair, wins: [0, 0], played: new Set() });
  }

  get pairs(): Pair[] {
    return Array.from(this.#meetings.values(), ({ pair }) => pair);
  }

  /** The games that have been played, and those that are still to come. */
  get progress(): { played: number; left: number } {
    const played = sum(this.pairs.map((pair) => this.playedBy(pair).size));
    return { played, left: sum(this.pairs.map((pair) => this.gamesLeft(pair))) };
  }

  /** The entrants that have played a game to its end, if only their trial. */
  get passed(): number[] {
    return this.#accounts.flatMap(({ hasFinishedGame }, index) => (hasFinishedGame ? index : []));
  }

  /** In the games that were really played. One that both forfeited is lost by both. */
  lossesOf(one: number, other: number): number {
    return this.#gamesOf(one, other) - this.#winsOf(one, other);
  }

  playedBy(pair: Pair): ReadonlySet<number> {
    return this.#meeting(pair).played;
  }

  gamesLeft(pair: Pair): number {
    const isOver = pair.some((one) => this.isWithdrawn(one)) || this.#sprt()?.accepted;
    return isOver ? 0 : this.format.games - this.playedBy(pair).size;
  }

  isWithdrawn(entrant: number): boolean {
    return this.#account(entrant).isWithdrawn;
  }

  includes({ winner, loser, number }: GameReport): boolean {
    return this.#meetings.has(keyOf(winner, loser)) && number < this.format.games;
  }

  /** Whether this is one of the contest's games, and has not been played. */
  awaits(report: GameReport): boolean {
    return (
      this.includes(report) && !this.playedBy([report.winner, report.loser]).has(report.number)
    );
  }

  passTrial(entrant: number): void {
    this.#account(entrant).hasFinishedGame = true;
  }

  add(report: GameReport): void {
    const { wins, played } = this.#meeting([report.winner, report.loser]);
    const winner = this.#account(report.winner);
    played.add(report.number);
    this.#account(report.loser).addGame(report.fault);
    if (report.winnerFault === undefined) wins[report.winner < report.loser ? 0 : 1]++;
    else winner.addGame(report.winnerFault);
    if (report.fault !== undefined) return;
    winner.addGame();
    winner.sinkings++;
    winner.shots += report.shots;
  }

  score(): Score {
    const { entrants } = this;
    const wins = entrants.map(() => entrants.map(() => 0));
    const [games, unplayed] = [entrants.map(() => 0), entrants.map(() => 0)];
    const pairs = this.pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const pairings = pairs.map((pair) => {
      const meeting = this.#meeting(pair);
      const forfeited = this.#forfeitedUnplayed(pair);
      const [first, second] = ([0, 1] as const).map((side) => {
        const [one, other] = side === 0 ? pair : [pair[1], pair[0]];
        // A game between two withdrawn entrants is a forfeit for both, and a win for neither.
        const won = meeting.wins[side] + (this.isWithdrawn(one) ? 0 : forfeited);
        (games[one] as number) += meeting.played.size + forfeited;
        if (this.isWithdrawn(one)) (unplayed[one] as number) += forfeited;
        return (required(wins[one])[other] = won);
      }) as [number, number];
      return { entrants: pair, wins: [first, second] as const, pValue: pValueOf(...meeting.wins) };
    });
    const { played, left } = this.progress;
    const remaining = [...entrants.keys()].filter((entrant) => !this.isWithdrawn(entrant));
    const ratings = this.#ratingsAmong(remaining);
    if (left > 0 && !areSettled(ratings, remaining)) ratings.clear();
    const standings = entrants.map((named, index): Standing => {
      const [account, rating] = [this.#account(index), ratings.get(index)];
      const reasons = account.reasons(required(unplayed[index]));
      const rivals = account.isWithdrawn ? [] : remaining;
      return {
        ...named,
        elo: rating ? round(rating.elo) : null,
        eloLow: rating ? round(rating.elo - rating.margin) : null,
        eloHigh: rating ? round(rating.elo + rating.margin) : null,
        games: required(games[index]),
        wins: sum(required(wins[index])),
        ratedGames: sum(rivals.map((other) => this.#gamesOf(index, other))),
        ratedWins: sum(rivals.map((other) => this.#winsOf(index, other))),
        meanShots: account.sinkings > 0 ? account.shots / account.sinkings : null,
        forfeits: sum(reasons.map((one) => one.games)),
        reasons,
        isWithdrawn: account.isWithdrawn,
      };
    });
    const { isGauntlet } = this.format;
    const walkovers = sum(pairs.map((pair) => this.#forfeitedUnplayed(pair)));
    const totals = { played, walkovers, left };
    return {
      entrants: standings,
      pairings,
      isGauntlet,
      isComplete: left === 0,
      totals,
      sprt: this.#sprt(),
    };
  }

  /**
   * Of those who have won or lost a game among themselves. Who met a withdrawn entrant before it
   * went is an accident of the schedule, so its games are left out.
   */
  #ratingsAmong(remaining: readonly number[]): Map<number, Rating> {
    const players = remaining.filter((one) =>
      remaining.some((other) => this.#winsOf(one, other) + this.#winsOf(other, one) > 0),
    );
    const wins = players.map((one) => players.map((other) => this.#winsOf(one, other)));
    return new Map(ratingsOf(wins).map((rating, index) => [required(players[index]), rating]));
  }

  #gamesOf(one: number, other: number): number {
    return this.#meetings.get(keyOf(one, other))?.played.size ?? 0;
  }

  #winsOf(one: number, other: number): number {
    return this.#meetings.get(keyOf(one, other))?.wins[one < other ? 0 : 1] ?? 0;
  }

  /** A sequential test has no set number of games, so a withdrawal only ends it. */
  #forfeitedUnplayed(pair: Pair): number {
    if (this.format.sprt || !pair.some((one) => this.isWithdrawn(one))) return 0;
    return this.format.games - this.playedBy(pair).size;
  }

  #sprt(): Sprt | undefined {
    return this.format.sprt && sprtAfter(...this.#meeting([0, 1]).wins, this.format.sprt);
  }

  #meeting(pair: Pair): Meeting {
    return required(this.#meetings.get(keyOf(...pair)));
  }

  #account(entrant: number): Account {
    return required(this.#accounts[entrant]);
  }
}

function areSettled(ratings: ReadonlyMap<number, Rating>, remaining: readonly number[]): boolean {
  const margins = remaining.flatMap((entrant) => ratings.get(entrant)?.margin ?? []);
  const narrow = margins.filter((margin) => margin <= SETTLED_MARGIN);
  return margins.length === remaining.length && 2 * narrow.length >= margins.length;
}
