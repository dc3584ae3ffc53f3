// Installs the package outside the checkout in both ways, and plays with what was installed.
// The git URL gives the last commit, so commit first. Both ways need the npm registry.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, resultsOf, scratchFile, stopPrograms, until } from '../support/programs.js';

const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const SOURCES = {
  'npm pack': (folder) =>
    join(
      folder,
      JSON.parse(npm('.', 'pack', '--json', '--silent', '--pack-destination', folder))[0].filename,
    ),
  'a git URL': () => `git+${pathToFileURL(resolve('.'))}`,
};

const TYPED_BOT = `import { openCells, playClassic, type Strategy } from 'battleship-statecharts';
const strategy: Strategy = (shots) => openCells(10, shots)[0];
// @ts-expect-error: the types are real, so a cell off the grid is refused
const wrong: Strategy = () => 'K1';
export const play = () => playClassic({ meeting: { by: 'join', host: '', port: 1 }, strategy });
`;

test.after.each(stopPrograms);

for (const [index, [name, source]] of Object.entries(SOURCES).entries()) {
  const folder = scratchFile(`install-${index}`);
  const run = (commandLine) => launch(join(folder, 'node_modules/.bin', commandLine));

  test(`${name} installs only what the programs need, with the library's types`, () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
    npm(folder, 'install', source(folder));
    const files = readdirSync(join(folder, 'node_modules/battleship-statecharts'), {
      recursive: true,
    });
    assert.equal(
      files.filter((file) => /\b(test|bench|simulation|tools)\/|\.map$|(?<!\.d)\.ts$/.test(file)),
      [],
    );
    writeFileSync(join(folder, 'bot.ts'), TYPED_BOT);
    execFileSync(resolve('node_modules/.bin/tsc'), ['--noEmit', '--module', 'nodenext', 'bot.ts'], {
      cwd: folder,
      stdio: 'inherit',
    });
  });

  test(`${name}: battleship serves the inspector and plays a whole game`, async () => {
    const host = run('battleship host 0 --auto --inspect');
    const [, port] = await host.says(/TCP port (\d+)/);
    const [url] = await until(
      () => /http:\S+/.exec(host.stderr),
      () => 'the inspector',
    );
    for (const path of ['', 'page.css', 'page/main.js', 'diagrams.json'])
      assert.is((await fetch(url + path)).status, 200, path);
    assert.equal(await resultsOf([host, run(`battleship join 127.0.0.1 ${port} --auto`)]), [
      'won',
      'lost',
    ]);
  });

  test(`${name}: battleship-referee and battleship-mini play a whole game`, async () => {
    const referee = run('battleship-referee 0 --host 127.0.0.1');
    const [, port] = await referee.says(/:(\d+)\n/);
    assert.equal(
      await resultsOf([1, 2].map(() => run(`battleship-mini 127.0.0.1 ${port} --auto`))),
      ['won', 'lost'],
    );
    assert.is((await referee.ended()).code, 0);
  });
}

test('a global install from a git URL works with --install-links, and says so without', async () => {
  const prefix = scratchFile('global');
  const install = (...options) =>
    npm('.', 'install', '--global', '--prefix', prefix, ...options, SOURCES['a git URL']());
  assert.throws(() => install(), /needs the option --install-links/);
  install('--install-links');
  const game = launch(join(prefix, 'bin/battleship solo --auto'));
  assert.is((await game.ended()).code, 0);
  assert.match(game.stdout, /You (won|lost)/);
});

test.run();
