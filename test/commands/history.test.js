// Kept games and the menu, in line mode.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';

test.after.each(stopPrograms);

const SWEEP = `quiet\n${allCells(10).join('\n')}\n`;

let homes = 0;
function newHome() {
  const env = { XDG_DATA_HOME: scratchFile(`data-${++homes}`) };
  const folder = join(env.XDG_DATA_HOME, 'battleship', 'games');
  mkdirSync(folder, { recursive: true });
  const run = (words, input) => launch(`cli ${words}`, input, env);
  const history = async () => JSON.parse((await run('history --json').ended()).stdout);
  return { folder, run, history };
}

test("a trace that lacks a game's start is replayed with a warning, and is not judged", async () => {
  const [{ run }, trace] = [newHome(), scratchFile('resumed.jsonl')];
  await run(`solo --seed 5 --trace ${trace}`, 'E5\nE6\nquit\n').ended();
  const whole = await run(`review ${trace}`).ended();
  assert.equal([whole.stderr, /in 2 shots/.test(whole.stdout)], ['', true]);
  await run(`resume --trace ${trace}`, 'E7\nquit\n').ended();
  const [replay, review] = await Promise.all(
    ['replay', 'review'].map((command) => run(`${command} ${trace}`).ended()),
  );
  assert.match(replay.stdout, 'You fired at E7');
  assert.match(replay.stderr, /^[^\n]* without its earlier shots\.\n$/);
  assert.match(review.stderr, 'review it from your history');
  assert.is(review.stdout, '');
});

const shotsIn = ({ stdout }) => stdout.match(/^.* fired at .*/gm);

test('after kill -9 the game goes on with the same fleets, in the same record, and is then reviewed', async () => {
  const [{ run, history }, other] = [newHome(), newHome()];
  const first = run('solo --seed 1 --level easy');
  first.type('A1\nA2\nA3');
  await first.says(/fired at A3[^]*Your turn/);
  first.child.kill('SIGKILL');
  await first.ended();
  const [{ id, ...unfinished }] = (await history()).games;
  assert.equal(
    [unfinished.rules, unfinished.opponent, unfinished.result, unfinished.shots],
    ['classic', 'easy', 'unfinished', 3],
  );

  const [resumed, whole] = await Promise.all([
    run('resume', SWEEP).ended(),
    other.run('solo --seed 1 --level easy --no-save', SWEEP).ended(),
  ]);
  assert.equal(shotsIn(resumed).slice(0, 6), shotsIn(first));
  const mine = (game) =>
    shotsIn(game)
      .filter((text) => text.startsWith('You fired'))
      .slice(0, 25);
  assert.equal(mine(resumed), mine(whole));
  const { games, levels } = await history();
  assert.equal(
    [games.map((game) => game.id), levels[0].games, readdirSync(other.folder)],
    [[id], 1, []],
  );
  assert.match(resumed.stdout, `You ${games[0].result}`);

  const [review, again] = await Promise.all([
    run(`review ${id.slice(0, 4)}`).ended(),
    run('resume').ended(),
  ]);
  assert.is(review.stdout.match(/^Shot \d+: \w+, \d+%, /gm).length, games[0].shots);
  assert.match(review.stdout, /\nSkill \d+%.*\nLuck was [^]*\nYour shots: best [^]*\nShot 1:/);
  assert.equal(
    [again.code, again.stderr],
    [1, 'There is no unfinished game against the computer.\n'],
  );
});

test('a record of version 1 is carried on from the second seat, and a damaged one is named and skipped', async () => {
  const { folder, run, history } = newHome();
  copyFileSync('test/samples/game-v1.json', join(folder, 'sample.json'));
  writeFileSync(join(folder, 'torn.json'), '{"version":1,"ru');
  const { stdout, stderr } = await run('resume', 'A1\nC3\n').ended();
  assert.match(stdout, /You are Player 2[^]*You won in 3 shots/);
  assert.match(stderr, /^Skipped .*torn\.json: its JSON is broken \(.+\)\.\n$/);
  assert.equal((await history()).levels, [
    { rules: 'mini', level: 'hard', games: 1, wins: 1, meanShots: 3 },
  ]);
  assert.match((await run('review torn').ended()).stderr, /^Cannot review .*torn\.json/);
});

test('a game that is open elsewhere goes on as a copy, `quit` leaves it unfinished, and --auto keeps none', async () => {
  const { run, history } = newHome();
  const open = run('solo --rules salvo');
  open.type('A1 A2 A3 A4 A5');
  await open.says(/fired at A5[^]*Your turn/);
  const [copy] = await Promise.all([
    run('resume', 'J1 J2 J3 J4 J5\nquit\n').ended(),
    run('solo --auto --level easy').ended(),
  ]);
  assert.equal(
    [copy.code, (await history()).games.map(({ result, shots }) => `${result} ${shots}`)],
    [0, ['unfinished 10', 'unfinished 5']],
  );
});

test('a game that was left for a menu which is still open goes on elsewhere as itself', async () => {
  const { run, history } = newHome();
  const open = run('menu');
  open.type('1\nsalvo\neasy\nA1 A2 A3 A4 A5\nquit');
  await open.says(/fired at A5[^]*Carry on/);
  await run('resume', 'J1 J2 J3 J4 J5\nquit\n').ended();
  assert.equal(
    (await history()).games.map(({ shots }) => shots),
    [10],
  );
});

test('a folder that cannot be written costs one warning, and not the game', async () => {
  const file = scratchFile('no-folder');
  writeFileSync(file, '');
  const { code, stderr } = await launch('cli solo --level hard', SWEEP, {
    XDG_DATA_HOME: file,
  }).ended();
  assert.equal([code, stderr.match(/^Warning: the game could not be kept/gm).length], [0, 1]);
});

test('the menu runs a game on the lines typed ahead, and comes back to list and review it', async () => {
  const { run } = newHome();
  const { code, stdout } = await run('menu --plain', '3\n1\n1\n3\nE5\nresign\n4\n1\n6\n').ended();
  const steps = [
    'no unfinished game',
    'Which game?',
    'Playing the computer (hard)',
    'You resigned',
    '1. classic against hard: lost by forfeit, 1 shot',
    'Shot 1: E5',
    '6. Quit',
  ];
  assert.ok(steps.reduce((from, text) => from > 0 && stdout.indexOf(text, from), 1) > 0, stdout);
  assert.equal([code, (await launch('cli').ended()).code], [0, 2]);
});

const SAMPLE = JSON.parse(readFileSync('test/samples/game-v1.json', 'utf8'));
const writeSample = (path, changes) =>
  writeFileSync(path, JSON.stringify({ ...SAMPLE, ...changes }));

test('history has the score against a friend, and a chart that is ASCII in a pipe', async () => {
  const { folder, run, history } = newHome();
  for (const [id, how] of Object.entries({ a: 'SUNK', b: 'SUNK', c: 'FORFEIT' }))
    writeSample(join(folder, `${id}.json`), {
      against: 'person',
      opponent: 'Ann',
      ending: { winner: 2, how },
    });
  const { stdout } = await run('history').ended();
  assert.match(stdout, /mini +won +\d[^]*Against Ann: won 3, lost 0[^]*last 2 mini games.*\n.*\|/);
  assert.match(stdout, /^[\n -~]*$/);
  assert.match((await run('history --plain').ended()).stdout, /oldest first: 1, 1\.\n$/);
  assert.equal((await history()).friends, [{ name: 'Ann', wins: 3, losses: 0 }]);
});

test('two that carry on one game together end with a record each', async () => {
  const { folder, run } = newHome();
  writeSample(join(folder, 'sample.json'));
  const both = [run('resume'), run('resume')];
  await Promise.all(both.map((one) => one.says(/Your turn/)));
  both[0].type('A4');
  both[1].type('B4');
  await Promise.all(both.map((one) => one.says(/You fired at [AB]4[^]*Your turn/)));
  const moves = readdirSync(folder).map(
    (name) => JSON.parse(readFileSync(join(folder, name))).moves,
  );
  assert.equal(moves.map((text) => text.split('; ')[3]).sort(), ['2 A4 miss', '2 B4 miss']);
});

test('a record with an unknown level is named, and skipped', async () => {
  const { folder, run } = newHome();
  writeSample(join(folder, 'older.json'));
  writeSample(join(folder, 'newer.json'), { opponent: 'expert', time: '2026-12-26T10:00:00Z' });
  const named = await run('resume new').ended();
  assert.match(named.stderr, /^Cannot resume .*newer\.json: its level "expert" is unknown\.\n$/);
  const { stdout, stderr } = await run('resume', 'A1\nC3\n').ended();
  assert.match(stdout, 'You won');
  assert.match(stderr, /^Skipped .*newer\.json: its level "expert" is unknown\.\n$/);
});

test('review names what is wrong with a record, and takes a time in any zone', async () => {
  const { folder, run, history } = newHome();
  const broken = scratchFile('broken.json');
  writeFileSync(broken, JSON.stringify(SAMPLE, null, 2).replace('"mini",', '"mini"'));
  assert.match((await run(`review ${broken}`).ended()).stderr, /JSON is broken \(.*position \d+/);
  writeSample(broken, { time: '2026-12-25T12:00:00' });
  assert.match((await run(`review ${broken}`).ended()).stderr, '"time" has no zone');
  writeSample(join(folder, 'east.json'), { time: '2026-12-25T12:00:00+02:00' });
  assert.match((await run('review').ended()).stdout, /^Shot 1: B2/m);
  assert.is((await history()).games[0].time, '2026-12-25T10:00:00.000Z');
});

for (const [command, input] of [
  ['mini solo --seed 1', 'A1 A2 A3\nD4\nD3\n'],
  ['cli solo --rules salvo --seed 1', 'A1 A2 A3 A4 A5\nB1 B2 B3 B4 B5\n'],
  ['cli resume', 'A2\nA3\n'],
]) {
  test(`${command} has saved each shot by the time that it prints it`, async () => {
    const env = { XDG_DATA_HOME: scratchFile(`data-${++homes}`) };
    if (command === 'cli resume') await launch('cli solo', 'A1\nquit\n', env).ended();
    const spy = ['env', 'NODE_OPTIONS=--import=./test/support/saved-moves.js'];
    const { stdout } = await launch(command, input, env, spy).ended();
    let shown = 0;
    for (const [, saved, text] of stdout.matchAll(/\[saved (\d+)\]([^[]*)/g)) {
      shown += text.match(/fired at [A-J]\d/g)?.length ?? 0;
      assert.ok(shown <= Number(saved), text);
    }
    assert.ok(shown >= 4, stdout);
  });
}

test('a relative XDG_DATA_HOME is ignored', async () => {
  const HOME = scratchFile('home');
  const XDG_DATA_HOME = relative('.', scratchFile('relative'));
  await launch('cli solo', 'A1\n', { HOME, XDG_DATA_HOME }).ended();
  assert.is(readdirSync(join(HOME, '.local/share/battleship/games')).length, 1);
  assert.not(existsSync(XDG_DATA_HOME));
});

test('a classic trace is reviewed too', async () => {
  const trace = scratchFile('reviewed.jsonl');
  await launch(`cli solo --auto --seed 1 --trace ${trace}`).ended();
  assert.match(
    (await launch(`cli review ${trace}`).ended()).stdout,
    /\nSkill ([6-9]\d|100)%[^]*\nShot 1: /,
  );
});

test('a game that is carried on keeps the time of its last move, until the next', async () => {
  for (const [rules, first, next] of [
    ['classic', 'A1', 'A2'],
    ['salvo', 'A1 A2 A3 A4 A5', 'B1 B2 B3 B4 B5'],
  ]) {
    const { run, history } = newHome();
    const times = async () => (await history()).games.map(({ time }) => time);
    const open = run(`solo --rules ${rules} --level easy --seed 1`);
    open.type(first);
    await open.says(/opponent fired at[^]*Your turn/);
    const [time] = await times();
    // While it is open there, it goes on here as a copy.
    await run('resume', 'quit\n').ended();
    open.type('quit');
    await open.ended();
    await run('resume', '?\nquit\n').ended();
    assert.equal(await times(), [time, time]);
    await run('resume', `${next}\nquit\n`).ended();
    assert.ok((await times())[0] > time);
  }
});

test.run();
