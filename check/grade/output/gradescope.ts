import { legibleLine } from '../../../game/text.js';
import { details } from '../../report/formats.js';
import { describeMark, type Graded } from '../mark.js';
import { forStudent, heading, notesOn, standingOf, whyBlocked } from './words.js';

const PROVISIONAL =
  'A person has yet to look at this submission. Until then, the score is the least that it can get.';

/** A test for each section. Gradescope must have a score, so without a mark it is given the least. */
export function gradescopeResults(graded: Graded): string {
  const { mark, hand, failure, cases = [] } = graded;
  const tests = mark.sections.map(({ name, marks, least, costs }) => {
    const own = cases.filter(({ id }) => costs.some((one) => one.id === id));
    const lines = own.flatMap((one) => [
      `${one.verdict}: ${heading(one)}`,
      ...(one.verdict === 'blocked'
        ? [forStudent(whyBlocked(one))]
        : details({ ...one, hint: forStudent(one.hint ?? '') })
      ).map((line) => `    ${line}`),
    ]);
    return {
      name,
      score: least,
      max_score: marks,
      status: least === marks ? 'passed' : 'failed',
      output: lines.join('\n'),
      output_format: 'text',
    };
  });
  const output = [
    ...(mark.status === 'marked' ? [] : [PROVISIONAL]),
    describeMark(mark),
    ...standingOf(graded).map(forStudent),
    ...(hand?.comment ? hand.comment.split('\n') : []),
    ...notesOn(graded),
    ...(failure === undefined ? [] : (graded.screen ?? [])),
  ];
  const results = {
    score: mark.least,
    output: output.map(legibleLine).join('\n'),
    output_format: 'text',
    tests: failure === undefined ? tests : [],
  };
  return `${JSON.stringify(results, undefined, 2)}\n`;
}
