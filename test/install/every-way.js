// Installs the last commit in every way that the README gives, and plays with what was installed.
// So commit first. It needs the npm registry.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, resultsOf, scratchFile, stopPrograms, until } from '../support/programs.js';

const GIT_URL = `git+${pathToFileURL(resolve('.'))}`;
const [TOOLS, CHECKOUT] = ['tools', 'checkout'].map(scratchFile);

// `npm run` puts the project's compiler on the path, where a user has none.
const path = process.env.PATH.split(delimiter).filter((one) => !one.endsWith('node_modules/.bin'));
const env = {
  ...process.env,
  PATH: [join(TOOLS, 'node_modules/.bin'), ...path].join(delimiter),
  npm_config_cache: scratchFile('cache'),
};
const shell = (line, cwd = TOOLS, more = {}) =>
  execFileSync('sh', ['-c', line], {
    cwd,
    env: { ...env, ...more },
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** The README's own words are run, so that they cannot go stale. */
const fromReadme = (pattern) =>
  pattern.exec(readFileSync('README.md', 'utf8'))[0].replace('<git URL>', GIT_URL);
const FROM_CHECKOUT = fromReadme(/npm ci && npm install --global \./);
const FROM_GIT = fromReadme(/npm install --global [^`\n]*<git URL>/);

const SOURCES = {
  'npm pack': (folder) => {
    shell(`npm pack --pack-destination '${folder}'`, CHECKOUT);
    return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`;
  },
  'a git URL': () => `--allow-git=all ${GIT_URL}`,
};

const TYPED_BOT = `import { openCells, playClassic, type Strategy } from 'battleship-statecharts';
const strategy: Strategy = (shots) => openCells(10, shots)[0];
// @ts-expect-error: the types are real, so a cell off the grid is refused
const wrong: Strategy = () => 'K1';
export const play = () => playClassic({ meeting: { by: 'join', host: '', port: 1 }, strategy });
`;

async function assertHasPlayground(program) {
  const { stdout } = await launch(`${program} playground --no-open`).ended();
  assert.match(readFileSync(new URL(stdout.trim()), 'utf8'), 'The statechart classic.');
}

async function assertPlays(prefix) {
  await assertHasPlayground(join(prefix, 'bin/battleship'));
  const game = await launch(join(prefix, 'bin/battleship solo --auto')).ended();
  assert.is(game.code, 0);
  assert.match(game.stdout, /You (won|lost)/);
}

/** Runs the tests with one major version of npm, and any other packages that it needs. */
export function testNpm(major, ...others) {
  test.before(() => {
    const tools = ['test/install/fetch-tools.js', TOOLS, `npm@${major}`, ...others];
    execFileSync(process.execPath, tools, { env });
    assert.is(parseInt(shell('npm --version')), major);
  });
  test.after.each(stopPrograms);

  test('a global install from a checkout works, even one made with core.autocrlf', async () => {
    shell(`git clone --config core.autocrlf=true '${resolve('.')}' '${CHECKOUT}'`);
    assert.not.match(shell('git ls-files --eol', CHECKOUT), 'w/crlf');
    const prefix = scratchFile('from-checkout');
    mkdirSync(join(prefix, 'lib'), { recursive: true });
    shell(FROM_CHECKOUT, CHECKOUT, { npm_config_prefix: prefix });
    await assertPlays(prefix);
  });

  test('a global install from a git URL works, or names the option that it lacks', async () => {
    const prefix = scratchFile('from-git');
    const install = (line) => shell(`${line} --prefix '${prefix}'`);
    // npm 12 does without the option.
    if (major < 12) {
      assert.throws(
        () => install(FROM_GIT.replace('--install-links', '')),
        /needs the option --install-links/,
      );
    }
    install(FROM_GIT);
    await assertPlays(prefix);
  });

  for (const [index, [name, source]] of Object.entries(SOURCES).entries()) {
    const folder = scratchFile(`install-${index}`);
    const installed = join(folder, 'node_modules/battleship-statecharts');
    const run = (commandLine) => launch(join(folder, 'node_modules/.bin', commandLine));

    test(`${name} installs only what the programs need, with the library's types`, () => {
      mkdirSync(folder);
      writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
      shell(`npm install ${source(folder)}`, folder);
      const files = readdirSync(installed, { recursive: true });
      assert.equal(
        files.filter((file) => /\b(test|bench|simulation|tools)\/|\.map$|(?<!\.d)\.ts$/.test(file)),
        [],
      );
      writeFileSync(join(folder, 'bot.ts'), TYPED_BOT);
      execFileSync(
        resolve('node_modules/.bin/tsc'),
        ['--noEmit', '--module', 'nodenext', 'bot.ts'],
        {
          cwd: folder,
          stdio: 'inherit',
        },
      );
    });

    test(`${name}: the docs and the examples come along, and one runs in place and as a copy`, async () => {
      const filesIn = (root, part) => readdirSync(join(root, part), { recursive: true }).sort();
      for (const part of ['docs', 'examples'])
        assert.equal(filesIn(installed, part), filesIn(CHECKOUT, part));
      const [example, copy] = [join(installed, 'examples'), folder].map((one) =>
        join(one, 'in-memory.js'),
      );
      cpSync(example, copy);
      for (const file of [example, copy])
        assert.match((await launch(file).ended()).stdout, /^hard (won|lost)/);
    });

    test(`${name}: battleship check finds the packages that only it loads`, async () => {
      assert.is((await run('battleship check --list').ended()).code, 0);
    });

    test(`${name}: the playground comes along`, () =>
      assertHasPlayground(join(folder, 'node_modules/.bin/battleship')));

    test(`${name}: battleship serves the inspector and plays a whole game`, async () => {
      const host = run('battleship host 0 --auto --inspect');
      const [, port] = await host.says(/TCP port (\d+)/);
      const [url] = await until(
        () => /http:\S+/.exec(host.stderr),
        () => 'the inspector',
      );
      assert.match(await (await fetch(url)).text(), 'The statechart classic.');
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

  test.run();
}
