// All the evidence on one submission as Markdown, with the commands that show each fault again.
import { legibleLine } from '../../../game/text.js';
import { details, type CaseReport } from '../../report/formats.js';
import { describeMark, describeRange, type Graded } from '../mark.js';
import {
  costOf,
  heading,
  notesOn,
  recipeLines,
  standingOf,
  whyBlocked,
  withVerdict,
} from './words.js';

/** Longer than any run of backticks in `text`, so that nothing in it can end the code. */
function fenceFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(Math.max(least, ...runs.map((run) => run.length + 1)));
}

function block(lines: readonly string[]): string {
  const text = lines.map(legibleLine).join('\n');
  return `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`;
}

/** For running text. An entity is text to every reader of Markdown. */
function plain(text: string): string {
  return legibleLine(text).replace(
    /[\\`*_[\]<>&|#~!$@]|:(?=\/\/)|(?<=www)\./g,
    (mark) => `&#${mark.charCodeAt(0)};`,
  );
}

export function feedback(graded: Graded): string {
  const { name, mark, hand, recipe, cases = [], screen = [] } = graded;
  const standing = standingOf(graded);
  const inFull = (one: CaseReport): string[] => [
    `### ${plain(heading(one))}`,
    ...(one.verdict === 'fail' ? [plain(costOf(one.id, graded))] : []),
    block(details(one)),
  ];
  const table = [
    '| Section | Marks | Out of |',
    '| --- | --- | --- |',
    ...mark.sections.map((one) => `| ${plain(one.name)} | ${describeRange(one)} | ${one.marks} |`),
  ];
  const blocked = withVerdict(graded, 'blocked').map(
    (one) => `- ${plain(heading(one))}. ${plain(whyBlocked(one))}`,
  );
  const advice =
    "To see a fault again, build it in the submission's folder, and give the `Rerun` command there.";
  const sections: Record<string, readonly string[]> = {
    'From your tutor': hand?.comment.split('\n').filter(Boolean).map(plain) ?? [],
    'What failed': withVerdict(graded, 'fail').flatMap(inFull),
    'Not judged': blocked.length > 0 ? [blocked.join('\n')] : [],
    'Its files': notesOn(graded).map(plain),
    'Notes, which cost nothing': withVerdict(graded, 'note').flatMap(inFull),
    [cases.length > 0 ? 'Its screen' : 'What the build printed']: screen.join('')
      ? [block(screen)]
      : [],
    'How it was run': recipe
      ? [block(recipeLines(recipe)), ...(withVerdict(graded, 'fail').length > 0 ? [advice] : [])]
      : [],
  };
  const parts = [
    `# ${plain(name)}`,
    `**${mark.status === 'marked' ? 'Mark' : 'No mark yet'}: ${describeMark(mark)}**`,
    ...(standing.length > 0 ? [block(standing)] : []),
    ...(cases.length > 0
      ? [table.join('\n'), `${withVerdict(graded, 'pass').length} of ${cases.length} cases passed.`]
      : []),
    ...Object.entries(sections).flatMap(([title, body]) =>
      body.length > 0 ? [`## ${title}`, ...body] : [],
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}
