// The feedback as a student reads it, on a page or in a terminal. It has no advice for the tutor.
import { legibleLine } from '../../../game/text.js';
import { details, type CaseReport } from '../../report/formats.js';
import { describeRange, type Graded, type Mark } from '../mark.js';
import { html, page, pre } from './html.js';
import {
  costOf,
  forStudent,
  heading,
  notesOn,
  recipeLines,
  standingOf,
  whyBlocked,
  withVerdict,
} from './words.js';

type Block =
  | { readonly kind: 'h2' | 'h3' | 'p' | 'mark'; readonly text: string }
  | { readonly kind: 'pre'; readonly lines: readonly string[] }
  | { readonly kind: 'table'; readonly rows: readonly (readonly string[])[] };

const STYLE = `
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
.mark { font-size: 1.4rem; font-weight: bold }
h3 { margin-bottom: 0 }`;

const paragraphs = (texts: readonly string[]): Block[] =>
  texts.filter(Boolean).map((text) => ({ kind: 'p', text }));
const code = (lines: readonly string[]): Block[] =>
  lines.join('') ? [{ kind: 'pre', lines }] : [];

function inFull(one: CaseReport, graded: Graded): Block[] {
  const { rule, hint = '', verdict, id, expected } = one;
  const evidence = details({ ...one, rule: '', hint: '', rerun: undefined });
  return [
    { kind: 'h3', text: heading(one) },
    ...paragraphs([
      `${rule.replaceAll('`', '')} ${verdict === 'fail' ? costOf(id, graded) : ''}`.trim(),
    ]),
    ...(expected === undefined ? paragraphs(evidence) : code(evidence)),
    ...paragraphs([forStudent(hint) && `Hint: ${forStudent(hint)}`]),
  ];
}

function headline(mark: Mark): string {
  if (mark.status === 'not run') return 'No mark yet: it was not run';
  const words = `${describeRange(mark)} of ${mark.outOf}`;
  return mark.status === 'marked' ? `Mark: ${words}` : `No mark yet: it will be from ${words}`;
}

function blocksOf(graded: Graded): Block[] {
  const { mark, hand, recipe, cases = [], screen = [] } = graded;
  const rows = mark.sections.map((one) => [one.name, describeRange(one), `${one.marks}`]);
  const unjudged = withVerdict(graded, 'blocked').map(
    (one) => `${heading(one)}. ${forStudent(whyBlocked(one))}`,
  );
  const byHand = hand?.mark !== undefined && mark.reason ? [mark.reason] : [];
  const sections: Record<string, Block[]> = {
    'From your tutor': paragraphs(hand?.comment.split('\n') ?? []),
    [cases.length > 0 ? 'The marks by section' : 'What the automatic check found']: [
      ...paragraphs(byHand.map(forStudent)),
      ...(cases.length > 0
        ? [{ kind: 'table', rows: [['Section', 'Marks', 'Out of'], ...rows] } as const]
        : []),
      ...paragraphs(
        cases.length > 0
          ? [`${withVerdict(graded, 'pass').length} of ${cases.length} cases passed.`]
          : [],
      ),
    ],
    'The first errors of the build': cases.length > 0 ? [] : code(screen),
    'What failed': withVerdict(graded, 'fail').flatMap((one) => inFull(one, graded)),
    'Your files': paragraphs(notesOn(graded)),
    'Notes, which cost nothing': withVerdict(graded, 'note').flatMap((one) => inFull(one, graded)),
    'Not judged': code(unjudged),
    'How it was run': code(recipeLines(recipe)),
  };
  return [
    { kind: 'mark', text: headline(mark) },
    ...paragraphs(standingOf(graded).map(forStudent)),
    ...Object.entries(sections).flatMap(([text, body]): Block[] =>
      body.length > 0 ? [{ kind: 'h2', text }, ...body] : [],
    ),
  ];
}

const titleOf = ({ name, student }: Graded): string =>
  `Feedback for ${student?.name.length ? student.name : name}`;

export function studentPage(graded: Graded): string {
  const body = blocksOf(graded).map((block) => {
    if (block.kind === 'pre') return pre(block.lines);
    if (block.kind === 'mark') return `<p class="mark">${html(block.text)}</p>`;
    if (block.kind !== 'table') return `<${block.kind}>${html(block.text)}</${block.kind}>`;
    const rows = block.rows.map(
      (row, at) => `<tr>${row.map((cell) => (at ? '<td>' : '<th>') + html(cell)).join('')}`,
    );
    return `<table>${rows.join('\n')}</table>`;
  });
  return page(titleOf(graded), STYLE, body.join('\n'));
}

export function studentText(graded: Graded): string {
  const linesOf = (block: Block): readonly string[] => {
    if (block.kind === 'pre') return block.lines.map((line) => `    ${line}`);
    if (block.kind === 'h2') return [block.text, '-'.repeat(block.text.length)];
    if (block.kind !== 'table') return [block.text];
    const width = Math.max(...block.rows.map(([name = '']) => name.length));
    return block.rows.map(
      ([name = '', ...cells]) =>
        name.padEnd(width) + cells.map((cell) => cell.padStart(9)).join(''),
    );
  };
  return blocksOf(graded)
    .map((block) => linesOf(block).map(legibleLine).join('\n'))
    .join('\n\n');
}
