import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { and, createMachine, not, or, StateMachine } from 'xstate';
import { readDrawing } from '../../dist/check/judge/grids.js';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { chartOf, guardText, statesOf, UNNAMED } from '../../dist/inspect/chart.js';
import { readClassicLines } from '../../dist/protocol/classic-stream.js';
import * as classic from '../../dist/protocol/classic.js';
import { NOTHING_UNREAD } from '../../dist/protocol/lines.js';
import { CLIENT_MESSAGES, REFEREE_MESSAGES } from '../../dist/protocol/mini.js';
import * as mini from '../../dist/protocol/refereed.js';
import { GENERATED_FOLDERS, generatedFiles } from '../../dist/tools/generated-files.js';
import { withExcerpts } from '../../dist/tools/excerpts.js';
import { machinePage } from '../../dist/tools/reference/machines.js';
import { LONGEST_CELL } from '../../dist/tools/reference/markdown.js';
import { messageLists } from '../../dist/tools/reference/messages.js';
import { exportsOf, modulesIn, PROJECT_ROOT } from '../../dist/tools/sources.js';

const inProject = (path) => new URL(path, PROJECT_ROOT);
const read = (path) => readFileSync(inProject(path), 'utf8');
const reference = ['protocol/classic', 'protocol/refereed', 'protocol/lounge', 'machines']
  .map((page) => read(`docs/${page}.md`))
  .join('');

function section(heading) {
  const [, text] = reference.split(`# ${heading}\n`);
  return text.split(/\n#{2,3} /)[0];
}

/** The cells of the rows of a section's first table. */
function rowsOf(heading) {
  const lines = /^\|.*(\n\|.*)*/m.exec(section(heading))[0].split('\n').slice(2);
  return lines.map((line) => line.slice(2, -2).split(' | '));
}

/** The example of each message that a section lists, and who sends it. */
function examplesIn(heading) {
  return section(heading)
    .split('\nFrom the ')
    .slice(1)
    .flatMap((list) =>
      Array.from(
        list.matchAll(/^- \*\*`(.*?)`\*\*(?:, as in `(.*?)`)?/gm),
        ([, form, example]) => ({
          example: example ?? form,
          isFromReferee: list.startsWith('referee'),
        }),
      ),
    );
}

const codeIn = (cell) => [...cell.matchAll(/`(.*?)`/g)].map(([, code]) => code);

function rewriteClassic(line) {
  const announcement = classic.parseAnnouncement(line);
  if (announcement) return classic.formatAnnouncement(announcement.port);
  return classic.formatClassicMessage(classic.parseClassicMessage(line));
}

function rewriteMini(line, isFromReferee) {
  const parse = isFromReferee ? mini.parseRefereeLine : mini.parseClientLine;
  return mini.formatLine(parse(line));
}

test('the committed docs are those that the code generates', async () => {
  const files = await generatedFiles();
  const committed = GENERATED_FOLDERS.flatMap((folder) =>
    readdirSync(inProject(folder)).map((name) => folder + name),
  );
  const stale = [...new Set([...files.keys(), ...committed])].filter(
    (path) => !existsSync(inProject(path)) || read(path) !== files.get(path),
  );
  assert.ok(stale.length === 0, `Run \`npm run generate\`. Out of date: ${stale.join(', ')}`);
});

test('every machine is in inspect/catalogue.ts', async () => {
  const modules = modulesIn('machines').filter((path) => !path.includes('/compat/'));
  const exported = (await exportsOf(modules)).map(([, value]) => value);
  const ids = (machines) => machines.map(({ id }) => id).sort();
  assert.equal(ids(MACHINES), ids(exported.filter((value) => value instanceof StateMachine)));
});

test('every guard and action has a name to show', () => {
  for (const machine of MACHINES) {
    const culprit = statesOf(chartOf(machine)).findLast((state) =>
      JSON.stringify(state).includes(UNNAMED),
    );
    assert.is(culprit?.path, undefined, machine.id);
  }
  assert.is(
    guardText(and([{ type: 'a', params: 1 }, or(['b', not('c')])])),
    'a(1) and (b or (not c))',
  );
  assert.is(
    guardText(() => true),
    UNNAMED,
  );
});

test('a state, transition or message with no description stops the generator', () => {
  const sectionOf = (Idle, meta) => () =>
    machinePage(
      createMachine({ id: 'toy', description: 'A toy.', meta, initial: 'Idle', states: { Idle } }),
    );
  assert.not.throws(sectionOf({ description: 'Idle.' }));
  assert.throws(sectionOf({}), /The state Idle of toy has no description/);
  assert.throws(
    sectionOf({ description: 'Idle.', on: { go: 'Idle' } }),
    /on go from Idle of toy has no/,
  );
  assert.throws(
    sectionOf({ description: 'Idle.' }, { sends: { gone: ['FIRE'] } }),
    /no state uses/,
  );

  const listsOf = (change) => () =>
    messageLists({
      specs: [{ ...classic.ANNOUNCEMENT, ...change }],
      senders: MACHINES,
      receivers: MACHINES,
    });
  assert.throws(listsOf({ meaning: '' }), /NEW PLAYER has no description/);
  assert.throws(listsOf({ keyword: 'HELLO' }), /No state sends HELLO/);
});

test('every message has an example, which the real parser reads back unchanged', () => {
  const classicExamples = examplesIn('Messages');
  assert.is(classicExamples.length, classic.CLASSIC_MESSAGES.length + 1);
  for (const { example } of classicExamples) assert.is(rewriteClassic(example), example);
  const miniExamples = [...examplesIn('Mini messages'), ...examplesIn('Further messages')];
  assert.is(
    miniExamples.length,
    [CLIENT_MESSAGES, REFEREE_MESSAGES, mini.MORE_CLIENT_LINES, mini.MORE_REFEREE_LINES].flat()
      .length,
  );
  for (const { example, isFromReferee } of miniExamples)
    assert.is(rewriteMini(example, isFromReferee), example);
});

test("the checker finds two grids in the classic page's screen", () => {
  const [, screen] = /```text\n(.*?)\n```/s.exec(section('The screen'));
  assert.is(readDrawing(screen.split('\n')).grids, 2);
});

test('each classic dialect is read as the page says', () => {
  for (const [variation, reads, meanings] of rowsOf('Dialects')) {
    const bytes = codeIn(reads)
      .map((json) => JSON.parse(json))
      .join('');
    const { lines } = readClassicLines(NOTHING_UNREAD, `${bytes}\n`);
    assert.equal(lines.map(rewriteClassic), codeIn(meanings), variation);
  }
});

test('each sample is a whole game, and the real parser reads every line back unchanged', () => {
  for (const [heading, rewrite] of [
    ['A whole game', rewriteClassic],
    ['A mini game', rewriteMini],
  ]) {
    const lines = [...section(heading).matchAll(/^(\w+) → \w+ +(.*)$/gm)];
    for (const [, sender, line] of lines) assert.is(rewrite(line, sender === 'referee'), line);
    assert.ok(
      lines.some(([, , line]) => line.startsWith('GAME OVER')),
      heading,
    );
  }
});

test("the lounge's sample is a whole visit, and the real parser reads every line back unchanged", () => {
  const lines = [...section('A short evening').matchAll(/^(\w+) → \w+ +(.*)$/gm)];
  for (const [, sender, line] of lines) {
    const request = mini.parseLoungeRequest(line) ?? mini.parseClientLine(line);
    assert.is(mini.formatLine(sender === 'referee' ? mini.parseRefereeLine(line) : request), line);
  }
  assert.match(
    lines.map(([, , line]) => line).join(' '),
    /^LOUNGE.* PLAY:.* RIVAL:Bob:(1:0|0:1) .* LEAVE$/,
  );
});

test('a state that refuses a message is not said to accept it', () => {
  assert.match(
    reference.replaceAll('[classic](../machines/classic.md)', 'classic'),
    '`FIRE`: from classic (`Playing.MyTurn.Aiming`) to classic (`Playing.TheirTurn`)\n',
  );
});

test('the failures in the reference are those in the machines', () => {
  const source = modulesIn('machines').map(read).join('');
  const failures = source.matchAll(/code: '(\w+)',\s+reason|failure\(\s*'(\w+)'/g);
  const unique = (codes) => [...new Set(codes)].sort();
  assert.equal(
    unique(rowsOf('Failures').flatMap(([, cell]) => codeIn(cell))),
    unique([...failures].map(([, literal, called]) => literal ?? called)),
    'Bring tools/reference/errors.ts up to date.',
  );
});

test('no page of the manual is longer than 500 lines', () => {
  const pages = readdirSync(inProject('docs'), { recursive: true }).filter((name) =>
    name.endsWith('.md'),
  );
  assert.ok(pages.length > MACHINES.length);
  assert.equal(
    pages.filter((name) => read(`docs/${name}`).split('\n').length > 500),
    [],
  );
});

// The machines' own pages are left out: their cells are the charts' descriptions and actions.
test('no cell of a table is too long to read at a glance', () => {
  const pages = readdirSync(inProject('docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  const cells = ['README.md', ...pages]
    .flatMap((page) => read(page).match(/^\|.*/gm) ?? [])
    .flatMap((row) => row.split(/(?<!\\)\|/))
    .map((cell) => cell.replace(/\[(.*?)\]\(.*?\)/g, '$1').trim());
  assert.ok(cells.includes('`battleship lounge --ssh 2222`'));
  assert.equal(
    cells.filter((cell) => cell.length > LONGEST_CELL && !/^-+$/.test(cell)),
    [],
  );
});

test('an excerpt is one whole entry of the source, and one that has gone stops the generator', () => {
  const page = (start) =>
    `<!-- from machines/classic/machine.ts: ${start} -->\n\`\`\`ts\nold\n\`\`\``;
  assert.match(withExcerpts(page('Answered: {')), /```ts\nAnswered: \{\n( {2}.*\n)+\},\n```$/);
  assert.throws(() => withExcerpts(page('Gone: {')), /has no line that starts with "Gone: \{"/);
});

test.run();
