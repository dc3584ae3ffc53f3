import { count } from '../../game/text.js';
import { caseNamed, type CaseName } from '../cases.js';
import type { CaseReport } from '../report/formats.js';
import type { Student } from './intake/platforms.js';
import { isByHand, README, sum, totalOf, type Rubric, type Section } from './rubric.js';
import type { Trial } from './trial-result.js';

export interface Range {
  readonly least: number;
  readonly most: number;
}

/** What a person has typed in the worksheet about one submission. */
export interface Hand {
  /** It stands in for the whole of our mark. */
  readonly mark?: number;
  /** The marks of the sections that have no case, by their names. */
  readonly sections: ReadonlyMap<string, number>;
  readonly comment: string;
  /** The submission has changed since. */
  readonly isOutdated?: boolean;
}

export interface Mark extends Range {
  readonly status: 'marked' | 'incomplete' | 'not run';
  readonly outOf: number;
  readonly sections: readonly (Section & Range)[];
  /** The sum of the sections, whatever final mark a person gave. */
  readonly computed: Range;
  /** Why the sections give no mark. */
  readonly reason?: string;
}

/** A submission, with all that is known about it. */
export interface Graded extends Trial {
  readonly name: string;
  readonly student?: Student;
  readonly superseded?: readonly string[];
  /** A short digest of its files. */
  readonly files?: string;
  /** The folder, among its results, that has a copy of them. */
  readonly copy?: string;
  readonly hand?: Hand;
  readonly mark: Mark;
}

/** If no shot ever came, these may have failed because we started or typed in the wrong way. */
const MAY_BE_OUR_DOING: readonly CaseName[] = [
  'announces',
  'joins',
  'firesFirst',
  'takesTurn',
  'columnTen',
];

function isUnjudged({ verdict, isExplained }: CaseReport): boolean {
  return verdict === 'blocked' && !isExplained;
}

function whyUnjudged(cases: readonly CaseReport[]): string {
  const unjudged = cases.filter(isUnjudged);
  const blocks = ({ id }: CaseReport): number =>
    unjudged.filter(({ blockedBy }) => blockedBy === id).length;
  const [blocker] = cases.filter(blocks).sort((a, b) => blocks(b) - blocks(a));
  const cause = blocker
    ? `Case ${blocker.id} (${blocker.title}) stopped at: ${blocker.came ?? ''}. ${blocker.hint ?? ''}`
    : unjudged[0]?.came;
  const advice = /--(start-)?input/.test(cause ?? '')
    ? 'Here, that is a column of --commands.'
    : '';
  return `${count(unjudged.length, 'case')} could not be judged. ${cause ?? ''} ${advice}`.trim();
}

function whyOpen({ cases = [], doubt }: Trial): string {
  const odd = cases.find(({ isLinuxOnly, verdict }) => isLinuxOnly && verdict === 'fail');
  if (doubt) return doubt.reason;
  return odd
    ? `A person must judge case ${odd.id} (${odd.title}), which may fail only on Linux. ${odd.hint ?? ''}`
    : whyUnjudged(cases);
}

/** The ids of what has cost marks for certain, and of all that may have. */
function lossesOf({
  cases = [],
  doubt,
  lacksReadme,
}: Trial): Record<'sure' | 'possible', number[]> {
  const hasFired = !cases.some((one) => one.id === caseNamed('fireForm').id && isUnjudged(one));
  const isDoubtful = ({ id, isLinuxOnly = false }: CaseReport): boolean =>
    isLinuxOnly || (!hasFired && MAY_BE_OUR_DOING.some((name) => caseNamed(name).id === id));
  const failed = cases.filter(({ verdict }) => verdict === 'fail');
  const readme = lacksReadme ? [README] : [];
  const { ids: open = [] } = doubt ?? {};
  return {
    sure: [
      ...failed.flatMap((one) => (isDoubtful(one) || open.includes(one.id) ? [] : one.id)),
      ...readme,
    ],
    possible: [...[...failed, ...cases.filter(isUnjudged)].map(({ id }) => id), ...open, ...readme],
  };
}

/** A mark is given only if it would be the same however all that is open turned out, or by a person. */
export function markOf(trial: Trial, rubric: Rubric, hand?: Hand): Mark {
  const { failure } = trial;
  const { sure, possible } = lossesOf(trial);
  const left = ({ marks, costs }: Section, lost: readonly number[]): number =>
    Math.max(0, sum([marks, ...costs.flatMap(({ id, cost }) => (lost.includes(id) ? -cost : []))]));
  const sections = rubric.map((section) => {
    const given = hand?.sections.get(section.name);
    if (isByHand(section)) return { ...section, least: given ?? 0, most: given ?? section.marks };
    const least = failure === undefined ? left(section, possible) : 0;
    return { ...section, least, most: left(section, sure) };
  });
  const computed = {
    least: sum(sections.map(({ least }) => least)),
    most: sum(sections.map(({ most }) => most)),
  };
  const open = sections.filter(({ least, most }) => least !== most);
  const awaited = open.filter(isByHand).map(({ name }) => name);
  const reasons = [
    ...(open.length > awaited.length ? [whyOpen(trial)] : []),
    ...(awaited.length > 0 ? [`A person has yet to mark: ${awaited.join(', ')}.`] : []),
  ];
  const reason = failure ?? (open.length > 0 ? reasons.join(' ') : undefined);
  const known = { sections, computed, outOf: totalOf(rubric), reason };
  if (hand?.mark !== undefined)
    return { ...known, status: 'marked', least: hand.mark, most: hand.mark };
  if (failure !== undefined) return { ...known, ...computed, status: 'not run' };
  return { ...known, ...computed, status: open.length > 0 ? 'incomplete' : 'marked' };
}

export function needsPerson({ mark, hand }: Graded): boolean {
  return mark.status !== 'marked' || hand?.isOutdated === true;
}

export function describeRange({ least, most }: Range): string {
  return least === most ? `${least}` : `${least} to ${most}`;
}

/** As in "17 of 20", or "incomplete: from 4 to 18 of 20". */
export function describeMark({ status, least, most, outOf }: Mark): string {
  if (status === 'marked') return `${least} of ${outOf}`;
  return status === 'not run' ? status : `${status}: from ${least} to ${most} of ${outOf}`;
}

export function describeClass(results: readonly Graded[]): string {
  const having = (status: string): Graded[] => results.filter(({ mark }) => mark.status === status);
  const marks = having('marked').map(({ mark }) => mark.least);
  const mean = (marks.reduce((sum, mark) => sum + mark, 0) / marks.length).toFixed(1);
  const marked = `${marks.length} marked${marks.length > 0 ? ` (mean ${mean})` : ''}`;
  return `${count(results.length, 'submission')}: ${marked}, ${having('incomplete').length} incomplete, ${having('not run').length} not run.`;
}
