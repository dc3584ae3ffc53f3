// test/commands/ has more of the exit codes, and the other files here show what the flags do.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, launchReferee, scratchFile, stopPrograms, until } from '../support/programs.js';
import { assertFields, assertIncludes, words } from './support.js';

const { bin, version } = JSON.parse(readFileSync('package.json'));
const COMMON = '--inspect --trace=1 --help --version';
const REFEREE = 'referee 0 --host 127.0.0.1';

test.after.each(stopPrograms);

test('the package installs the three programs', () => {
  assertFields(bin, {
    battleship: 'dist/cli.js',
    'battleship-mini': 'dist/mini.js',
    'battleship-referee': 'dist/referee.js',
  });
});

// An unknown flag, or one with a value too many or too few, is refused even beside -h.
for (const [command, flags] of Object.entries({
  cli: `--level=easy --auto --place --games=1 --listen=1 --timeout=1 --seed=1 --plain ${COMMON}`,
  mini: `--room=a --auto --seed=1 --plain ${COMMON}`,
  referee: `--host=127.0.0.1 --forever --grace=1 ${COMMON}`,
  'cli arena': '--games=1 --seed=1 --level=easy --json',
  'cli check':
    '--attach --listen=1 --timeout=1 --only=1 --input={cell} --jobs=1 --player=1 --json=1 --junit=1 --list',
  'cli replay': '--plain',
  'cli machines': '',
})) {
  test(`${command} takes its flags and names them in its help, and refuses another`, async () => {
    const [help, wrong] = await Promise.all(
      [flags, '--no-such-flag'].map((args) => launch(`${command} -h ${args}`.trim()).ended()),
    );
    assert.equal([help.code, help.stderr, wrong.code, wrong.stdout], [0, '', 2, '']);
    assertIncludes(help.stdout.match(/[\w-]+/g), flags.match(/--\w+/g) ?? []);
  });
}

for (const [commandLine, code, says] of [
  ['cli help', 0, /^Usage:/],
  ['cli -v', 0, version],
  ['mini -v', 0, version],
  [`${REFEREE} -v`, 0, version],
  ['cli solo --place', 1, 'The input ended'],
  ['mini solo', 1, 'The input ended'],
  ['cli replay no-such-file', 1, 'no such file'],
  [`${REFEREE} --trace no/such/folder`, 1, 'no such file'],
  ['mini', 2, /^Usage:/],
  ['cli join', 2, 'needs a host'],
  ['cli solo --games 0', 2, '--games must be'],
  ['cli replay', 2, 'needs a trace file'],
  [`mini solo --room ${'x'.repeat(33)}`, 2, 'A room name'],
  ['mini solo --seed x', 2, '--seed must be'],
  [`${REFEREE} extra`, 2, '"extra"'],
  ['cli check', 2, 'command after --'],
  ['cli check --jobs 0 -- true', 2, '--jobs must be'],
]) {
  test(`${commandLine} exits with ${code}`, async () => {
    const run = await launch(commandLine, '').ended();
    assert.is(run.code, code);
    assert.match(code === 0 ? run.stdout : run.stderr, says);
  });
}

for (const [commandLine, port] of [
  ['cli host', /port 5000\b/],
  ['referee --host 127.0.0.1', /127\.0\.0\.1:4444\b/],
]) {
  test(`${commandLine} keeps its default port`, async () => {
    // Another test may hold the port for a while: 5000 is among those that clients draw.
    let said;
    await until(
      async () => {
        const run = launch(commandLine);
        said = await until(() => /^[^]*\n/.exec(run.stdout + run.stderr)?.[0]);
        stopPrograms();
        return port.test(said);
      },
      () => `${port} in: ${said}`,
    );
  });
}

test('a signal ends the mini client with 128 and its number, and the referee with 0', async () => {
  const referee = await launchReferee('--forever');
  for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
    const client = launch(`mini 127.0.0.1 ${referee.port} --room ${signal}`);
    await client.says(/You are player/);
    client.child.kill(signal);
    assert.is((await client.ended()).code, code);
  }
  referee.child.kill('SIGHUP');
  assert.is((await referee.ended()).code, 0);
});

for (const [name, program] of [
  ['cli', 'classic'],
  ['mini', 'mini'],
]) {
  test(`${name} --trace writes records with the released fields`, async () => {
    const file = scratchFile(name);
    await launch(`${name} solo --auto --plain --trace ${file}`).ended();
    const record = JSON.parse(readFileSync(file, 'utf8').split('\n')[0]);
    assertIncludes(Object.keys(record), words('version time state connection peer bytes'));
    assertFields(record, { program, channel: 'tcp', direction: 'out' });
  });
}

test.run();
