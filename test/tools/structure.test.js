import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { modulesIn } from '../../dist/tools/sources.js';
import { launch } from '../support/programs.js';

const source = (path) => readFileSync(path, 'utf8');
// An example in a doc comment imports nothing.
const importsOf = (path) =>
  [
    ...source(path)
      .replace(/^ \* .*/gm, '')
      .matchAll(/(?:from |import\()'([^']+)'/g),
  ].map(([, name]) =>
    name.startsWith('.') ? join(dirname(path), name).replace(/\.js$/, '.ts') : name,
  );

/** Every module and package that `path` needs, however indirectly. */
function needsOf(path, found = new Set()) {
  for (const next of path.endsWith('.ts') ? importsOf(path) : []) {
    if (!found.has(next)) needsOf(next, found.add(next));
  }
  return found;
}

test('no module imports itself through others', () => {
  const layers = ['game', 'protocol', 'machines', 'render', 'io', 'inspect', 'check', 'commands'];
  assert.equal(
    layers.flatMap(modulesIn).filter((path) => needsOf(path).has(path)),
    [],
  );
});

test('the in-memory network and the services on it need nothing of Node', () => {
  for (const name of ['memory', 'classic-services', 'mini-services', 'referee-services']) {
    const packages = [...needsOf(`io/network/${name}.ts`)].filter((path) => !path.endsWith('.ts'));
    assert.equal(packages, ['xstate'], name);
  }
});

test("each program's bundle needs no tool", () => {
  const needs = (program) => [...needsOf(`commands/${program}.ts`)].join(' ');
  for (const program of ['battleship', 'mini', 'referee'])
    assert.not.match(needs(program), /check\/|tournament/);
});

test('each bundle is in strict mode, as its modules are', () => {
  for (const program of ['battleship', 'mini', 'referee'])
    assert.match(source(`dist/commands/bundles/${program}.cjs`), /^'use strict';/);
});

test('no program runs the exported machines, so what `npm run verify` explores is what runs', () => {
  const roots = ['commands/battleship.ts', 'commands/mini.ts', 'simulation/verify/programs.ts'];
  for (const root of roots) {
    const needs = [...needsOf(root)];
    assert.not.match(needs.join(' '), 'machines/compat/', root);
    for (const role of ['classic', 'client'])
      assert.ok(needs.includes(`machines/${role}/machine.ts`));
  }
});

test('each file at the top of commands/ is a program, or a command that --help lists', async () => {
  const { stdout } = await launch('cli --help').ended();
  const others = readdirSync('commands')
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.replace('.ts', ''))
    .filter(
      (name) => !new RegExp(`^  battleship (${name} |<${name}-| +the ${name})`, 'm').test(stdout),
    );
  assert.equal(others, ['battleship', 'mini', 'referee']);
});

test('render/ is given views, and knows no statechart', () => {
  const known = new Set(modulesIn('render').flatMap(importsOf));
  assert.equal([...known].filter((path) => /^machines|xstate/.test(path)).sort(), [
    'machines/app/view.ts',
    'machines/failure.ts',
    'machines/referee/events.ts',
  ]);
});

test.run();
