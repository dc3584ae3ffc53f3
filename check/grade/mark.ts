import { count } from '../../game/text.js';
import { caseNamed, type CaseName } from '../cases.js';
import type { CaseReport } from '../report/formats.js';
import type { Rubric, Section } from './rubric.js';
import type { Trial } from './trial.js';

export interface Range {
  readonly least: number;
  readonly most: number;
}

export interface Mark extends Range {
  readonly status: 'marked' | 'incomplete' | 'not run';
  readonly outOf: number;
  readonly sections: readonly (Section & Range)[];
  /** Why there is no mark. */
  readonly reason?: string;
}

/** A submission, with all that is known about it. */
export interface Graded extends Trial {
  readonly name: string;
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

/** In hundredths, which is all that a rubric has, so that 0.1 and 0.2 make 0.3. */
function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + Math.round(amount * 100), 0) / 100;
}

function isUnjudged({ verdict, isExplained }: CaseReport): boolean {
  return verdict === 'blocked' && !isExplained;
}

function reasonFor(cases: readonly CaseReport[]): string {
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

/** A mark is given only if it would be the same however the unjudged cases turned out. */
export function markOf({ cases = [], failure }: Trial, rubric: Rubric): Mark {
  const hasFired = !cases.some((one) => one.id === caseNamed('fireForm').id && isUnjudged(one));
  const isDoubtful = ({ id }: CaseReport): boolean =>
    !hasFired && MAY_BE_OUR_DOING.some((name) => caseNamed(name).id === id);
  const failed = cases.filter(({ verdict }) => verdict === 'fail');
  const left = ({ marks, costs }: Section, lost: readonly CaseReport[]): number => {
    const due = costs.filter(({ id }) => lost.some((one) => one.id === id));
    return Math.max(0, sum([marks, ...due.map(({ cost }) => -cost)]));
  };
  const sections = rubric.map((section) => ({
    ...section,
    least: failure === undefined ? left(section, [...failed, ...cases.filter(isUnjudged)]) : 0,
    most: left(
      section,
      failed.filter((one) => !isDoubtful(one)),
    ),
  }));
  const totals = {
    sections,
    outOf: sum(rubric.map(({ marks }) => marks)),
    least: sum(sections.map(({ least }) => least)),
    most: sum(sections.map(({ most }) => most)),
  };
  if (failure !== undefined) return { ...totals, status: 'not run', reason: failure };
  if (totals.least === totals.most) return { ...totals, status: 'marked' };
  return { ...totals, status: 'incomplete', reason: reasonFor(cases) };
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
