// The class on one page, for the tutor.
import { CASES } from '../../cases.js';
import { details, type CaseReport } from '../../report/formats.js';
import { describeClass, describeMark, needsPerson, type Graded } from '../mark.js';
import { html, page, pre } from './html.js';
import { notesOn, recipeLines, standingOf, whatToType, withVerdict } from './words.js';

const COMMONEST = 10;
const SIGNS = { pass: '·', fail: '✕', note: '!', blocked: '–' };
const STYLE = `
.grid thead th { position: sticky; top: 0; background: Canvas }
.grid tbody th { font-weight: normal; min-width: 9rem; max-width: 18rem; overflow-wrap: anywhere }
.grid .case { padding: 0; min-width: 1.6rem; text-align: center; vertical-align: middle; font-size: .8rem }
.grid .case a { display: block; color: inherit; text-decoration: none }
.mark { white-space: nowrap } .grid .mark { white-space: normal; min-width: 5rem }
tbody tr:hover { background: #8882 }
.pass { background: #2a52 } .fail { background: #c22; color: #fff } .note { background: #fc3; color: #000 } .blocked { background: #8886 }
.key span { padding: 0 .45rem; margin-left: .6rem }
.why { overflow-wrap: anywhere } h4 { margin: .8rem 0 0 }
:target { background: #fc34 }`;

function waitingList(results: readonly Graded[]): string {
  const rows = results.flatMap((graded, index) => {
    if (!needsPerson(graded)) return [];
    const why = html(standingOf(graded).join(' '));
    return `<tr><td><a href="#s${index}">${html(graded.name)}</a><td class="mark">${describeMark(graded.mark)}<td class="why">${why}`;
  });
  if (rows.length === 0) return '';
  return `<h2>These need a person</h2>
<p>${html(whatToType(results, 'worksheet.csv'))} <a href="worksheet.csv">worksheet.csv</a></p>
<table><thead><tr><th>Submission<th>So far<th>Why<tbody>${rows.join('\n')}</table>`;
}

function commonestFaults(results: readonly Graded[]): string {
  const faults = new Map<string, string[]>();
  for (const [index, graded] of results.entries()) {
    for (const { id, title } of withVerdict(graded, 'fail')) {
      const fault = `<td>${id}<td>${html(title)}`;
      const link = `<a href="#s${index}-${id}">${html(graded.name)}</a>`;
      faults.set(fault, [...(faults.get(fault) ?? []), link]);
    }
  }
  const rows = [...faults]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, COMMONEST)
    .map(([fault, links]) => `<tr><td>${links.length}${fault}<td>${links.join(', ')}`);
  if (rows.length === 0) return '<p>No case has failed.</p>';
  return `<table><thead><tr><th>Submissions<th>Case<th>The rule that they break<th>Who<tbody>${rows.join('\n')}</table>`;
}

function gridRow({ name, mark, hand, cases }: Graded, index: number): string {
  const cell = ({ id, title, verdict, blockedBy }: CaseReport): string => {
    const tip = `${id} ${title}: ${verdict}${blockedBy ? ` by ${blockedBy}` : ''}`;
    const sign = /fail|note/.test(verdict)
      ? `<a href="#s${index}-${id}">${SIGNS[verdict]}</a>`
      : SIGNS[verdict];
    return `<td class="case ${verdict}" title="${html(tip)}">${sign}`;
  };
  const cells =
    cases?.map(cell).join('') ??
    `<td colspan="${CASES.length}" class="why">${html(mark.reason ?? '')}`;
  return `<tr><th scope="row"><a href="#s${index}">${html(name)}</a><td class="mark">${describeMark(mark)}${hand?.mark === undefined ? '' : ', by hand'}${cells}`;
}

function detail(graded: Graded, index: number): string {
  const { name, mark, student, hand, copy, recipe, cases = [], screen = [] } = graded;
  const who = student ? ` ${student.name} (${student.id})${student.isLate ? ', late' : ''}.` : '';
  const words = [...standingOf(graded), ...notesOn(graded)];
  const comment = hand?.comment
    ? `<p>Your comment: ${html(hand.comment.replaceAll('\n', ' '))}</p>`
    : '';
  const link = (file: string, text = file): string =>
    `<a href="./${html(encodeURIComponent(name))}/${file}">${text}</a>`;
  const lines = [...recipeLines(recipe), ...(cases.length > 0 ? [] : screen)];
  const faults = cases
    .filter(({ verdict }) => /fail|note/.test(verdict))
    .map(
      (one) =>
        `<h4 id="s${index}-${one.id}">${one.verdict}: ${one.id} ${html(one.title)}</h4>${pre(details(one))}`,
    );
  return `<h3 id="s${index}">${html(name)}</h3>
<p>${describeMark(mark)}.${html(who)} ${html(words.join(' '))} ${link('feedback.html')} ${link('feedback.md')} ${copy ? link(`${copy}/`, 'What was handed in') : ''}</p>
${comment}${lines.length > 0 ? pre(lines) : ''}${faults.join('\n')}`;
}

function gradebookReport(lines: readonly string[]): string {
  if (lines.length === 0) return '';
  return `<h2>The gradebook</h2>\n${lines.map((line) => `<p>${html(line)}</p>`).join('\n')}`;
}

export function classPage(all: readonly Graded[], gradebookLines: readonly string[] = []): string {
  const results = all.toSorted((a, b) => Number(needsPerson(b)) - Number(needsPerson(a)));
  const key = Object.entries(SIGNS).map(
    ([verdict, sign]) => `<span class="${verdict}">${sign}</span> ${verdict}`,
  );
  const columns = CASES.map(
    ({ id, title }) => `<th class="case" scope="col" title="${html(title)}">${id}`,
  );
  const body = `<p>${describeClass(results)} <a href="marks.csv">marks.csv</a></p>
${waitingList(results)}
${gradebookReport(gradebookLines)}
<h2>Submissions and cases</h2>
<p class="key">Point at a cell for its case. Click a fault for its evidence. ${key.join(' ')}</p>
<table class="grid"><thead><tr><th>Submission<th>Mark${columns.join('')}
<tbody>${results.map(gridRow).join('\n')}</table>
<h2>The commonest faults</h2>
${commonestFaults(results)}
<h2>Each submission</h2>
${results.map(detail).join('\n')}`;
  return page('Marks', STYLE, body);
}
