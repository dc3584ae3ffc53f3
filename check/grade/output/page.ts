// The class on one page, with no script and nothing to fetch.
import { CASES } from '../../cases.js';
import { legibleLine } from '../../report/explanation.js';
import { details, type CaseReport } from '../../report/formats.js';
import { describeClass, describeMark, type Graded } from '../mark.js';
import { recipeLines } from './feedback.js';

const COMMONEST = 10;
const SIGNS = { pass: '·', fail: '✕', note: '!', blocked: '–' };
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { margin: 2rem }
table { border-collapse: collapse }
th, td { padding: .2rem .6rem; text-align: left; border-bottom: 1px solid #8884 }
.grid thead th { position: sticky; top: 0; background: Canvas }
.grid tbody th { font-weight: normal; min-width: 9rem; max-width: 18rem; overflow-wrap: anywhere }
.grid .case { padding: 0; min-width: 1.4rem; text-align: center; font-size: .8rem }
.grid .case a { display: block; color: inherit; text-decoration: none }
.mark { white-space: nowrap }
tbody tr:hover { background: #8882 }
.pass { background: #2a52 } .fail { background: #c22; color: #fff } .note { background: #fc3; color: #000 } .blocked { background: #8886 }
.key span { padding: 0 .45rem; margin-left: .6rem }
pre { margin: .3rem 0; overflow-x: auto } h3, p { overflow-wrap: anywhere } h4 { margin: .8rem 0 0 }
:target { background: #fc34 }`;

function html(text: string): string {
  return legibleLine(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const pre = (lines: readonly string[]): string => `<pre>${lines.map(html).join('\n')}</pre>`;

function commonestFaults(results: readonly Graded[]): string {
  const failed = results.flatMap(({ cases = [] }) =>
    cases.filter(({ verdict }) => verdict === 'fail'),
  );
  const rows = CASES.map(({ id, title }) => ({
    id,
    title,
    times: failed.filter((one) => one.id === id).length,
  }))
    .filter(({ times }) => times > 0)
    .sort((a, b) => b.times - a.times)
    .slice(0, COMMONEST)
    .map(({ id, title, times }) => `<tr><td>${times}<td>${id}<td>${html(title)}`);
  if (rows.length === 0) return '<p>No case has failed.</p>';
  return `<table><thead><tr><th>Submissions<th>Case<th>The rule that they break<tbody>${rows.join('\n')}</table>`;
}

function gridRow({ name, mark, cases }: Graded, index: number): string {
  const cell = ({ id, title, verdict, blockedBy }: CaseReport): string => {
    const tip = `${id} ${title}: ${verdict}${blockedBy ? ` by ${blockedBy}` : ''}`;
    const sign = /fail|note/.test(verdict)
      ? `<a href="#s${index}-${id}">${SIGNS[verdict]}</a>`
      : SIGNS[verdict];
    return `<td class="case ${verdict}" title="${html(tip)}">${sign}`;
  };
  const cells =
    cases?.map(cell).join('') ?? `<td colspan="${CASES.length}">${html(mark.reason ?? '')}`;
  return `<tr><th scope="row"><a href="#s${index}">${html(name)}</a><td class="mark">${describeMark(mark)}${cells}`;
}

function detail({ name, mark, recipe, cases = [] }: Graded, index: number): string {
  const faults = cases
    .filter(({ verdict }) => /fail|note/.test(verdict))
    .map(
      (one) =>
        `<h4 id="s${index}-${one.id}">${one.verdict}: ${one.id} ${html(one.title)}</h4>${pre(details(one))}`,
    );
  return `<h3 id="s${index}">${html(name)}</h3>
<p>${describeMark(mark)}. ${html(mark.reason ?? '')} <a href="./${html(encodeURIComponent(name))}/feedback.md">feedback.md</a></p>
${pre(recipeLines(recipe))}${faults.join('\n')}`;
}

export function classPage(results: readonly Graded[]): string {
  const key = Object.entries(SIGNS).map(
    ([verdict, sign]) => `<span class="${verdict}">${sign}</span> ${verdict}`,
  );
  const columns = CASES.map(
    ({ id, title }) => `<th class="case" scope="col" title="${html(title)}">${id}`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Marks</title>
<style>${STYLE}</style>
<h1>Marks</h1>
<p>${describeClass(results)} <a href="marks.csv">marks.csv</a></p>
<h2>Submissions and cases</h2>
<p class="key">Point at a cell for its case. Click a fault for its evidence. ${key.join(' ')}</p>
<table class="grid"><thead><tr><th>Submission<th>Mark${columns.join('')}
<tbody>${results.map(gridRow).join('\n')}</table>
<h2>The commonest faults</h2>
${commonestFaults(results)}
<h2>Each submission</h2>
${results.map(detail).join('\n')}
</html>
`;
}
