import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn } from '../../dist/check/grade/intake/archive.js';
import { readOverrides } from '../../dist/check/grade/intake/overrides.js';
import { guessRecipes } from '../../dist/check/grade/intake/recipe.js';
import { digestOf, listSubmissions } from '../../dist/check/grade/intake/submissions.js';
import { unpack } from '../../dist/check/grade/intake/unpack.js';
import { pathOf, scratch } from '../check/support.js';
import { folderOf, tarOf, zipOf } from './support.js';

/** The files that a ZIP unpacks to, or why it is refused. */
async function unpacked(bytes, name = 'a.zip') {
  const folder = folderOf({ [name]: bytes });
  mkdirSync(join(folder, 'into'));
  const result = await unpack([{ path: join(folder, name), name }], join(folder, 'into')).then(
    filesIn,
    ({ message }) => message,
  );
  assert.not.ok(existsSync(join(folder, 'out.py')));
  return result;
}

test('ZIPs as students make them unpack to the same files', async () => {
  const plain = { 'main.py': 'a', 'läge/my grid.py': 'b' };
  for (const files of [
    plain,
    {
      'hw 2/': '',
      'hw 2/x/main.py': 'a',
      'hw 2/x/läge/my grid.py': 'b',
      '__MACOSX/hw 2/._x': '',
      '.DS_Store': '',
    },
    { 'hw\\main.py': 'a', 'hw\\läge\\my grid.py': 'b' },
    { '...zip': zipOf(plain) },
    { '/': '', ...plain },
    { 'hw.tar.gz': tarOf(plain) },
    { 'hw/Final.ZIP': zipOf({ 'again.zip': zipOf(plain) }) },
  ]) {
    assert.equal(
      await unpacked(zipOf(files)),
      ['läge/my grid.py', 'main.py'],
      Object.keys(files)[0],
    );
  }
});

test('names in CP437 stay apart, and an unknown compression is named', async () => {
  const zip = zipOf({ 'l1ge.py': 'a', 'l2ge.py': 'b' }).toString('latin1');
  const inCp437 = Buffer.from(
    zip.replaceAll('l1ge', 'l\x84ge').replaceAll('l2ge', 'l\x94ge'),
    'latin1',
  );
  assert.equal(await unpacked(inCp437), ['läge.py', 'löge.py']);
  const packed = zipOf({ 'main.py': 'a' });
  packed[packed.lastIndexOf('PK\x01\x02') + 10] = 14;
  assert.match(await unpacked(packed), /^Refused: its file "main.py" is compressed with LZMA/);
  assert.match(await unpacked('Rar!', 'a.rar'), /"a.rar" is neither a ZIP nor a .tar.gz/);
});

test('a .tar.gz opens under the same limits', async () => {
  const plain = { './hw/main.py': 'a', './hw/lib/grid.py': 'b', './hw/._main.py': '' };
  for (const name of ['a.tar.gz', 'a.TGZ']) {
    assert.equal(await unpacked(tarOf(plain), name), ['lib/grid.py', 'main.py']);
  }
  const elsewhere = scratch();
  const linked = tarOf({ link: { linkpath: elsewhere }, 'link/new.py': '', 'main.py': '' });
  assert.equal(
    [await unpacked(linked, 'a.tgz'), filesIn(elsewhere)],
    [['link/new.py', 'main.py'], []],
  );
  const half = Buffer.alloc(51 * 2 ** 20);
  for (const [bytes, cause] of [
    [tarOf(plain).subarray(0, 60), /"a.tgz" is damaged/],
    ['no archive', /"a.tgz" is damaged/],
    [tarOf({ '../out.py': '' }), /escapes/],
    [tarOf({ a: half, b: half }), /more than 100 MB/],
  ]) {
    assert.match(await unpacked(bytes, 'a.tgz'), cause);
  }
});

test('a Python package keeps its own folder', async () => {
  assert.equal(await unpacked(zipOf({ 'hw/ships/__init__.py': '' })), ['ships/__init__.py']);
});

test('a ZIP that is damaged, escapes or is too large is refused, with the cause', async () => {
  const good = zipOf({ 'main.py': 'print(1)' });
  const altered = Buffer.from(good);
  altered[good.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  const half = Buffer.alloc(51 * 2 ** 20);
  const nested = (depth) => (depth === 0 ? good : zipOf({ 'in.zip': nested(depth - 1) }));
  for (const [bytes, cause] of [
    [good.subarray(0, 40), /"a.zip" is damaged/],
    ['', /"a.zip" is damaged/],
    [altered, /"main.py" fails its checksum/],
    [zipOf({ '../out.py': '' }), /"..\/out.py" escapes/],
    [zipOf({ 'a\\..\\..\\out.py': '' }), /escapes/],
    [zipOf({ 'in.zip': zipOf({ '../../out.py': '' }) }), /escapes/],
    [zipOf({ [join(scratch(), 'out.py')]: '' }), /escapes/],
    [zipOf({ a: half, 'in.zip': zipOf({ b: half }) }), /more than 100 MB/],
    [nested(4), /more than 3 deep/],
  ]) {
    assert.match(await unpacked(bytes), cause);
  }
});

test('a link is never followed, in a ZIP or in a folder', async () => {
  const elsewhere = folderOf({ 'answers.py': '' });
  const zip = zipOf({ link: elsewhere, 'link/new.py': '', 'main.py': '' }, { link: 0o120777 });
  assert.equal(await unpacked(zip), ['link/new.py', 'main.py']);
  assert.equal(filesIn(elsewhere), ['answers.py']);
  const folder = folderOf({ 'main.py': '' });
  symlinkSync(elsewhere, join(folder, 'link'));
  symlinkSync(join(elsewhere, 'answers.py'), join(folder, 'mine.py'));
  assert.equal(filesIn(await unpack([{ path: folder, name: '' }], scratch())), ['main.py']);
});

test('each submission has a name of its own, and a digest that follows its files', async () => {
  const files = [
    'b10.zip',
    'b9.ZIP',
    'b9/x',
    'marks.csv.zip',
    'c.rar',
    'd.py',
    'e.tar.gz',
    'f.pdf',
    'list.csv',
    '.DS_Store',
    '__MACOSX/x',
  ];
  const folder = folderOf(Object.fromEntries(files.map((file) => [file, 'a'])));
  const { submissions, ignored } = await listSubmissions(folder, scratch());
  assert.equal(
    submissions.map(({ name }) => name),
    ['b9', 'b9.ZIP', 'b10', 'c.rar', 'd', 'e', 'f.pdf', 'marks.csv.zip'],
  );
  assert.equal(ignored, [join(folder, 'list.csv')]);
  const digestWith = (x) => (folderOf({ 'b9/x': x }, folder), digestOf(submissions[0].parts));
  const before = await digestWith('a');
  assert.is(await digestWith('a'), before);
  assert.is.not(await digestWith('b'), before);
});

const JAVA = 'public static void main(String[] args) {}';
const C = 'int main(int argc, char **argv) {}';
for (const [files, build, run] of [
  [
    { 'board.py': 'import sys', 'net.py': 'import board\nsys.argv', 'test_main.py': 'sys.argv' },
    undefined,
    'python3 net.py',
  ],
  [
    { 'game.py': 'if __name__ == "__main__":', 'my p2p.py': 'from game import *\nsys.argv' },
    undefined,
    "python3 'my p2p.py'",
  ],
  [
    { 'bs/__main__.py': 'from . import net', 'bs/net.py': '', README: '' },
    undefined,
    'python3 -m bs.__main__',
  ],
  [{ '-x; rm.py': '' }, undefined, "python3 './-x; rm.py'"],
  [
    { 'package.json': '{"scripts":{"start":"node ./b.js"}}', 'main.js': 'argv', 'b.js': '' },
    undefined,
    'node b.js',
  ],
  [{ 'lib/ship.rb': '', 'go.rb': 'require_relative "lib/ship"\nARGV' }, undefined, 'ruby go.rb'],
  [
    {
      'src/a/Peer.java': `package a; Socket ${JAVA}`,
      'src/a/PeerTest.java': 'import org.junit.Test;',
      'old/a/Peer.java': `package a; ${JAVA}`,
      'doc/jquery.js': 'x'.repeat(999),
    },
    'javac -encoding UTF-8 -cp . -d . src/a/Peer.java',
    'java -Xmx256m -cp . a.Peer',
  ],
  [
    { 'Main.java': Buffer.from(`// \xe4\n${JAVA}`, 'latin1') },
    'javac -encoding ISO-8859-1 -cp . -d . Main.java',
    'java -Xmx256m -cp . Main',
  ],
  [
    { 'client.c': C, 'grid.c': '', 'test.c': C, 'inc/grid.h': '' },
    'gcc -o client.out client.c grid.c -I./inc -pthread -lm',
  ],
  [
    { 'a.cpp': `#include "b.cpp"\n${C}`, 'b.cpp': '' },
    'g++ -o client.out a.cpp -std=gnu++20 -pthread -lm',
  ],
  [{ 'src/a.c': C, 'src/Makefile': '', README: '' }, 'make -B -C src'],
  [
    {
      'Peer.cs': 'using System; static void Main(string[] args) {}',
      'Grid.cs': '',
      'obj/Made.cs': '',
    },
    'mcs -out:client.exe Grid.cs Peer.cs',
    'mono client.exe',
  ],
  [{ 'main.ts': 'process.argv', 'tsconfig.json': '{}' }, 'tsc', 'node main.js'],
  [{ 'main.go': '' }],
]) {
  test(`the commands for ${Object.keys(files).join(', ')}`, () => {
    const [guess] = guessRecipes(folderOf(files), () => true);
    assert.equal([guess?.build, guess?.run], [build, run]);
  });
}

test('a draft is a rival of the final program, and a module or a test is none', () => {
  const client = 'import socket, grid\nsys.argv';
  const files = {
    'game_draft.py': client,
    'game_final.py': client,
    'test_game.py': client,
    'grid.py': '__main__',
  };
  const entries = guessRecipes(folderOf(files), () => true).map(({ entry }) => entry);
  assert.equal(entries, ['game_final.py', 'game_draft.py']);
});

test("this project's own source is Node, and lacks its packages", () => {
  const copy = scratch();
  for (const part of ['package.json', 'Makefile', 'cli.ts', 'commands', 'io', 'examples']) {
    cpSync(pathOf(`../../${part}`), join(copy, part), { recursive: true });
  }
  const [{ language, obstacle }] = guessRecipes(copy, () => true);
  assert.is(language, 'Node');
  assert.match(
    obstacle,
    /needs npm packages that it does not include \(.*\), and a build has no network/,
  );
});

const CLASS = ['Zoë 1', '007'].map((name) => ({ name, aliases: [] }));
const warnings = [];
const overridesIn = (bytes) =>
  readOverrides(join(folderOf({ 'c.csv': bytes }), 'c.csv'), CLASS, (warning) =>
    warnings.push(warning),
  );

test('a file of commands reads alike, however it was saved', () => {
  const clean =
    'submission,build,run,input,start_input\nZoë 1,,"a, b",{row}\\n{column},\n007,make,,,Hi\n';
  const expected = new Map([
    ['Zoë 1', { build: undefined, run: 'a, b', input: '{row}\\n{column}', startInput: undefined }],
    ['007', { build: 'make', run: undefined, input: undefined, startInput: 'Hi' }],
  ]);
  for (const bytes of [
    clean,
    `\ufeff${clean.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${clean.replace(/,(?! )/g, '\t')}`, 'utf16le'),
    'Class 2;;\n\nRun; Submission ;Start input;Input;Build;Remark\n;;;\na, b;zoe\u0308 1.zip;;{row}\\n{column}\n;7;Hi;;make;late',
  ]) {
    assert.equal(overridesIn(bytes), expected, String(bytes));
  }
  assert.match(warnings.join(), /^\S+ the column "Remark" is not read.$/);
});

test('a file of commands that is wrong names the line and the cause', () => {
  for (const [text, cause] of [
    ['007,make\n', /needs a header row/],
    ['submission,run\n\nnobody,a', /line 3: no submission is named "nobody"/],
    ['submission,run\n007,a\n007.zip,b', /line 3: "007" is listed twice/],
    ['submission,run\n007,a,b', /line 2: it has more cells/],
    ['submission,input\n007,{row}', /line 2: input must hold/],
    ['submission,run\n007,"a', /is not CSV: Quote Not Closed/],
  ]) {
    assert.throws(() => overridesIn(text), cause, String(text));
  }
});

test.run();
