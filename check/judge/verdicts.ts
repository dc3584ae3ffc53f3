import { CASES, caseNamed, type Case, type CaseName } from '../cases.js';
import type { Conversation } from '../conversation.js';
import type { Fault, Findings } from './findings.js';

export interface Evidence {
  readonly fault: Fault;
  readonly conversation: Conversation;
}

export type Outcome =
  | { readonly verdict: 'pass' }
  | { readonly verdict: 'fail'; readonly evidence: Evidence }
  /** A note without evidence gives the reason why the rule was not put to the test. */
  | { readonly verdict: 'note'; readonly evidence?: Evidence; readonly reason?: string }
  /** `isExplained`: it was judged, and its fault is the blocker's over again. */
  | { readonly verdict: 'blocked'; readonly blocker: Case; readonly isExplained?: boolean }
  /** The deadline came first. */
  | { readonly verdict: 'blocked'; readonly blocker?: undefined; readonly reason: string };

export type Judged = Case & Outcome & { readonly durationMs?: number };

/** The runs that were made for each case. */
export type Runs = ReadonlyMap<CaseName, readonly Findings[]>;

/** Two equal ports happen once in 1,001 tries; three, once in a million. */
export const DRAWS_TO_CONVICT = 3;

const GARBLED_ANSWERS: CaseName[] = ['answers', 'echo', 'columnTen'];

/** A case that fails along with one of these is taken to fail because of it. */
const CAUSES: Partial<Record<CaseName, readonly CaseName[]>> = {
  accepts: ['announcementForm'],
  joinsLate: ['joins', 'announcesAgain'],
  firesFirst: ['waitsFirst', 'takesTurn'],
  waitsFirst: ['keepsTurn'],
  answers: ['onlyMessages', 'waitsFirst', 'keepsTurn', 'noExtraShot'],
  takesTurn: ['onlyMessages', 'waitsFirst', 'keepsTurn', 'noExtraShot'],
  noExtraShot: ['keepsTurn', 'waitsFirst'],
  fireForm: ['columnTen'],
  columnTen: ['echo', 'typedCell'],
  onGrid: ['typedCell', 'columnTen', 'fireForm'],
  sunkDue: GARBLED_ANSWERS,
  gameOverDue: [...GARBLED_ANSWERS, 'sunkDue', 'fiveShips'],
  fiveShips: [...GARBLED_ANSWERS, 'sunkDue'],
  fleetRandom: ['fiveShips'],
  exitAfterLoss: ['exitAfterWin', 'gameOverDue'],
  usualFleet: ['sunkDue', 'fiveShips', 'longShips'],
  obeys: ['typedCell'],
  longShips: ['sunkDue'],
  repeatedShot: ['sunkDue'],
};

export function drawsOf(name: CaseName, runs: readonly Findings[]): string[] {
  return runs.flatMap(({ draws }) => draws.get(name) ?? []);
}

/** Only a case's own runs can convict: those side by side may have had one seed, the time. */
function judgeDraws(name: CaseName, runs: readonly Findings[]): Outcome | undefined {
  const draws = drawsOf(name, runs);
  const conversation = runs.findLast((run) => run.draws.has(name))?.conversation;
  if (!conversation || draws.length < DRAWS_TO_CONVICT) return undefined;
  const came = `${draws.length} runs with ${draws[0] ?? ''}`;
  const fault = { at: conversation.entries.length - 1, expected: 'another on each run', came };
  return { verdict: 'fail', evidence: { fault, conversation } };
}

function evidenceIn({ faults, conversation }: Findings, name?: CaseName): Evidence[] {
  const fault = name && faults.get(name);
  return fault ? [{ fault, conversation }] : [];
}

/** A provocation that breaks a run off is a note, but for those that a fixed rule foresees. */
function judgeUpset(name: CaseName, evidence: Evidence | undefined, isStrict: boolean): Outcome {
  const fails = name === 'onGrid' || (name === 'onlyCells' && isStrict);
  return fails && evidence ? { verdict: 'fail', evidence } : { verdict: 'note', evidence };
}

/** One case on its own. Any run may speak for or against it, unless that run was provoked. */
function judgeAlone(
  { name, isOpen }: Case,
  own: readonly Findings[],
  plain: readonly Findings[],
  isStrict: boolean,
): Outcome | undefined {
  const runs = [...own, ...plain];
  const evidence = runs
    .flatMap((run) => evidenceIn(run, name))
    .filter(({ fault }) => isStrict || fault.weight !== 'pedantic');
  const grave = evidence.find(
    ({ fault: { weight } }) => !weight || (isStrict && weight !== 'unsure'),
  );
  if (grave && !isOpen) return { verdict: 'fail', evidence: grave };
  if (evidence[0]) return { verdict: 'note', evidence: evidence[0] };

  const upset = own.find((run) => run.obstacle && !plain.includes(run) && name !== 'sharesPort');
  if (upset?.obstacle) {
    const { obstacle } = upset;
    const isUnprovoked = plain.some(({ faults }) => faults.has(obstacle));
    if (!isUnprovoked) return judgeUpset(name, evidenceIn(upset, obstacle)[0], isStrict);
  }
  const hasVaried = new Set(drawsOf(name, runs)).size > 1;
  if (hasVaried || runs.some(({ shown }) => shown.has(name))) return { verdict: 'pass' };
  const blocker = own.find(({ obstacle }) => obstacle)?.obstacle;
  return judgeDraws(name, own) ?? (blocker && { verdict: 'blocked', blocker: caseNamed(blocker) });
}

/** How long a case's own runs took. A blocker that had none takes the run that shows its fault. */
export function durationOf(one: Judged, runs: Runs): number {
  const witness = 'evidence' in one && one.evidence ? [one.evidence] : [];
  const own: readonly Pick<Evidence, 'conversation'>[] = runs.get(one.name) ?? witness;
  return own.reduce((sum, { conversation }) => sum + (conversation.entries.at(-1)?.atMs ?? 0), 0);
}

/**
 * The verdicts on the cases that `runs` were made for, and on any others that block those. A case
 * that no run put to the test is left out.
 */
export function judge(runs: Runs, isStrict = false): Judged[] {
  const plain = [...new Set([...runs.values()].flat())].filter(
    ({ conversation }) => !conversation.plan.provocation,
  );
  const alone = new Map(
    CASES.map((known) => [
      known.name,
      judgeAlone(known, runs.get(known.name) ?? [], plain, isStrict),
    ]),
  );
  const faultOf = (name: CaseName): Fault | undefined => {
    const outcome = alone.get(name);
    return outcome && 'evidence' in outcome ? outcome.evidence?.fault : undefined;
  };

  const causeOf = ({ name, id }: Case): Case | undefined => {
    const fault = faultOf(name);
    const sharesHabit = (other: Case): boolean =>
      other.id < id && runs.has(other.name) && faultOf(other.name)?.habit === fault?.habit;
    const causes = CASES.filter(
      (other) =>
        CAUSES[name]?.includes(other.name) === true || (fault?.habit && sharesHabit(other)),
    );
    return fault && causes.find((other) => alone.get(other.name)?.verdict === 'fail');
  };
  const rootOf = (blocker: Case, depth = 0): Case => {
    const cause = depth < CASES.length ? causeOf(blocker) : undefined;
    return cause ? rootOf(cause, depth + 1) : blocker;
  };

  const judged = CASES.flatMap((known): Judged[] => {
    const outcome = alone.get(known.name);
    const blocker = outcome?.verdict === 'blocked' ? outcome.blocker : causeOf(known);
    if (!blocker) return outcome ? [{ ...known, ...outcome }] : [];
    const isExplained =
      outcome?.verdict !== 'blocked' || CAUSES[known.name]?.includes(blocker.name);
    return [{ ...known, verdict: 'blocked', blocker: rootOf(blocker), isExplained }];
  });
  const chosen = judged.filter(({ name }) => runs.has(name));
  const blockers = chosen.flatMap((one) =>
    one.verdict === 'blocked' ? (one.blocker?.id ?? []) : [],
  );
  return judged
    .filter((one) => chosen.includes(one) || blockers.includes(one.id))
    .map((one) => ({ ...one, durationMs: durationOf(one, runs) }));
}
