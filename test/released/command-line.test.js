// test/commands/ has more of the exit codes, and the other files here show what the flags do.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, launchReferee, scratchFile, stopPrograms, until } from '../support/programs.js';
import { assertFields, assertIncludes, cellsOf, words } from './support.js';

const { bin, version } = JSON.parse(readFileSync('package.json'));
const COMMON = '--inspect --trace=1 --help --version';
const PLAYER = '--plain --no-save --no-bell';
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
  cli: `--level=easy --auto --place --games=1 --listen=1 --timeout=1 --seed=1 --rules=classic --bot=1 ${PLAYER} ${COMMON}`,
  mini: `--room=a --name=a --auto --seed=1 ${PLAYER} ${COMMON}`,
  referee: `--host=127.0.0.1 --forever --grace=1 --rules=mini --move-time=1 --no-advertise ${COMMON}`,
  'cli arena': '--games=1 --seed=1 --level=easy --bot=1 --json',
  'cli check':
    '--attach --listen=1 --timeout=1 --only=1 --input={cell} --jobs=1 --player=1 --json=1 --junit=1 --list --deadline=1 --strict --sandbox --start-input=1 --tty',
  'cli replay': '--plain',
  'cli machines': '',
  'cli play': `--room=a --name=a --place --auto --level=easy --bot=1 --games=1 --seed=1 --serve --rules=mini --host=127.0.0.1 --grace=1 --move-time=1 --no-advertise ${PLAYER} ${COMMON}`,
  'cli watch': `--room=a --plain ${COMMON}`,
  'cli menu': '--plain',
  'cli resume': `${PLAYER} ${COMMON}`,
  'cli history': '--json',
  'cli review': '--plain --player=1',
  'cli tournament': '--games=1 --rules=mini --move-time=1 --jobs=1 --seed=1 --json=1 --save=1',
  'cli grade':
    '--out=1 --commands=1 --rubric=1 --print-rubric --listen=1 --timeout=1 --deadline=1 --strict --jobs=1 --no-sandbox',
  'cli playground': '--no-open',
})) {
  test(`${command} takes its flags and names them in its help`, async () => {
    const help = await launch(`${command} -h ${flags}`.trim()).ended();
    assert.equal([help.code, help.stderr], [0, '']);
    assertIncludes(help.stdout.match(/[\w-]+/g), flags.match(/--[\w-]+/g) ?? []);
  });
}

for (const command of [
  'cli',
  'mini',
  'referee',
  'cli arena',
  'cli check',
  'cli replay',
  'cli machines',
]) {
  test(`${command} refuses a flag that it does not know`, async () => {
    const { code, stdout } = await launch(`${command} -h --no-such-flag`).ended();
    assert.equal([code, stdout], [2, '']);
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

// Here only the code is a promise. Nothing listens on port 1.
for (const [commandLine, code, input = ''] of [
  ['cli solo --no-save', 0, 'A1\nquit\n'],
  ['cli solo --rules mini --auto', 0],
  ['cli playground --no-open', 0],
  ['cli play 127.0.0.1 1 --auto', 1],
  ['cli resume no-such-id', 1],
  ['cli review no-such-id', 1],
  ['cli lan no-such-port', 2],
  ['cli watch localhost no-such-port', 2],
  ['cli machines no-such-chart', 2],
  ['cli tournament easy', 2],
  ['cli grade no-such-folder --out no-such-folder-either', 2],
]) {
  test(`${commandLine}, given ${JSON.stringify(input)}, exits with ${code}`, async () => {
    const run = await launch(commandLine, input).ended();
    assert.is(run.code, code, run.stderr);
    assert.is(run.stderr === '', code === 0, run.stderr);
  });
}

test('`play` and `watch` meet at a referee, and all exit with 0', async () => {
  const referee = await launchReferee('--rules mini --no-advertise');
  const at = `127.0.0.1 ${referee.port}`;
  const person = launch(`cli play ${at} --no-save`);
  const spectator = launch(`cli watch ${at}`);
  const computer = launch(`cli play ${at} --auto --level easy --name Sample`);
  await Promise.all([person.says(/Sample/), spectator.says(/Sample/)]);
  for (const line of ['A1 B2 C3', ...cellsOf(4)]) person.type(line);
  const ended = await Promise.all([person, spectator, computer, referee].map((one) => one.ended()));
  assert.equal(
    ended.map(({ code }) => code),
    [0, 0, 0, 0],
  );
});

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
