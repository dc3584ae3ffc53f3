// What a student is given: a page of Markdown, and the same in Gradescope's form.
import { legibleLine } from '../../report/explanation.js';
import { details, type CaseReport } from '../../report/formats.js';
import { describeMark, type Graded, type Mark, type Range } from '../mark.js';
import type { Recipe } from '../trial.js';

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

function describeRange({ least, most }: Range): string {
  return least === most ? `${least}` : `${least} to ${most}`;
}

export function recipeLines(recipe: Recipe = {}): string[] {
  const { language, build, run, input, startInput, passedOver = [] } = recipe;
  const lines = {
    Language: language,
    Build: build,
    Run: run,
    Input: input,
    'Start input': startInput,
    'Not chosen': passedOver.join(', '),
  };
  return Object.entries(lines).flatMap(([label, text]) => (text ? [`${label}: ${text}`] : []));
}

function heading({ id, title }: CaseReport): string {
  return `Case ${id}: ${title}`;
}

function whyBlocked({ blockedBy, isExplained, came }: CaseReport): string {
  if (blockedBy === undefined) return came ?? '';
  return isExplained
    ? `It follows from case ${blockedBy}, and costs nothing more.`
    : `Case ${blockedBy} kept it from being judged.`;
}

function costOf({ id }: CaseReport, { sections }: Mark): string {
  const section = sections.find(({ costs }) => costs.some((one) => one.id === id));
  const cost = section?.costs.find((one) => one.id === id)?.cost;
  return section && cost
    ? `It costs ${cost} of the marks for ${plain(section.name)}.`
    : 'It costs nothing.';
}

export function feedback({ name, mark, recipe, cases = [], screen = [] }: Graded): string {
  const withVerdict = (wanted: string): CaseReport[] =>
    cases.filter(({ verdict }) => verdict === wanted);
  const inFull = (one: CaseReport): string[] => [
    `### ${plain(heading(one))}`,
    ...(one.verdict === 'fail' ? [costOf(one, mark)] : []),
    block(details(one)),
  ];
  const table = [
    '| Section | Marks | Out of |',
    '| --- | --- | --- |',
    ...mark.sections.map((one) => `| ${plain(one.name)} | ${describeRange(one)} | ${one.marks} |`),
  ];
  const blocked = withVerdict('blocked').map(
    (one) => `- ${plain(heading(one))}. ${plain(whyBlocked(one))}`,
  );
  const advice =
    "To see a fault again, build it in the submission's folder, and give the `Rerun` command there.";
  const sections: Record<string, readonly string[]> = {
    'What failed': withVerdict('fail').flatMap(inFull),
    'Not judged': blocked.length > 0 ? [blocked.join('\n')] : [],
    'Notes, which cost nothing': withVerdict('note').flatMap(inFull),
    [cases.length > 0 ? 'Its screen' : 'What the build printed']: screen.join('')
      ? [block(screen)]
      : [],
    'How it was run': recipe
      ? [block(recipeLines(recipe)), ...(withVerdict('fail').length > 0 ? [advice] : [])]
      : [],
  };
  const parts = [
    `# ${plain(name)}`,
    `**${mark.status === 'marked' ? 'Mark' : 'No mark yet'}: ${describeMark(mark)}**`,
    ...(mark.reason ? [block([mark.reason])] : []),
    ...(cases.length > 0
      ? [table.join('\n'), `${withVerdict('pass').length} of ${cases.length} cases passed.`]
      : []),
    ...Object.entries(sections).flatMap(([title, body]) =>
      body.length > 0 ? [`## ${title}`, ...body] : [],
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** A test for each section. Without a mark there is no score at all, or Gradescope would add one up. */
export function gradescopeResults({ mark, cases = [] }: Graded): string {
  const isMarked = mark.status === 'marked';
  const tests = mark.sections.map(({ name, marks, least, costs }) => {
    const own = cases.filter(({ id }) => costs.some((one) => one.id === id));
    const lines = own.flatMap((one) => [
      `${one.verdict}: ${heading(one)}`,
      ...(one.verdict === 'blocked' ? [whyBlocked(one)] : details(one)).map(
        (line) => `    ${line}`,
      ),
    ]);
    return {
      name,
      score: isMarked ? least : undefined,
      max_score: marks,
      status: least === marks ? 'passed' : 'failed',
      output: lines.join('\n'),
      output_format: 'text',
    };
  });
  const results = {
    score: isMarked ? mark.least : undefined,
    output: [describeMark(mark), mark.reason ?? []].flat().join('\n'),
    output_format: 'text',
    tests: mark.status === 'not run' ? [] : tests,
  };
  return `${JSON.stringify(results, undefined, 2)}\n`;
}
