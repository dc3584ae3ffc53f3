import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeWhole } from '../../dist/io/files/drafts.js';
import { gameIndex } from '../../dist/io/files/game-index.js';
import { gameRecorder, idFor } from '../../dist/io/files/game-recorder.js';
import { gamesFolder, pathOf, readGame, writeGame } from '../../dist/io/files/game-store.js';
import { concludeKeptGame } from '../../dist/io/files/missed-game.js';
import { parseRecord } from '../../dist/protocol/game-record.js';
import { scoresOf } from '../../dist/protocol/game-summary.js';
import { scratchFile } from '../support/programs.js';

const SAMPLE = JSON.parse(readFileSync('test/samples/game-v1.json', 'utf8'));
const recordWith = (changes) => parseRecord(JSON.stringify({ ...SAMPLE, ...changes })).value;
const WON = { winner: 2, how: 'SUNK' };
const at = (minute) => new Date(minute * 60_000).toISOString();
/** Longer than a tick of the file system's clock. */
const tick = () => sleep(20);

const usualHome = process.env.XDG_DATA_HOME;
let homes = 0;
test.before.each(() => {
  process.env.XDG_DATA_HOME = scratchFile(`kept-${++homes}`);
  mkdirSync(gamesFolder(), { recursive: true });
});
test.after(() => void (process.env.XDG_DATA_HOME = usualHome));

function look() {
  const skipped = [];
  const { games, older } = gameIndex((path) => skipped.push(path));
  return { ids: games.map(({ id }) => id), wins: scoresOf(games, older).levels[0]?.wins, skipped };
}

test('the index counts every game, and old finished ones are read only once', async () => {
  writeGame('open', recordWith({ time: at(0) }));
  for (let game = 1; game <= 250; game++)
    writeGame(`won${game}`, recordWith({ time: at(game), ending: WON }));
  const first = look();
  assert.equal(
    [first.ids.length, first.ids[0], first.ids[200], first.wins],
    [201, 'won250', 'open', 250],
  );

  // A change within a file is not one of the folder. If it were read, it would be skipped.
  writeFileSync(pathOf('won1'), 'damaged');
  await tick();
  const keep = gameRecorder('open');
  keep(recordWith({ time: at(300), ending: WON }));
  keep(recordWith({ time: at(301), ending: WON }));
  const second = look();
  assert.equal([second.ids[0], second.wins, second.skipped], ['open', 251, []]);
  assert.equal(look(), second);
});

test("the index keeps a friend's old games, and one of version 1, which did not, is made anew", () => {
  for (let game = 1; game <= 205; game++)
    writeGame(
      `won${game}`,
      recordWith({ time: at(game), ending: WON, against: 'person', opponent: 'Ann' }),
    );
  look();
  const path = `${gamesFolder()}.index`;
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path)), version: 1, older: [] }));
  for (const { games, older } of [gameIndex(assert.unreachable), gameIndex(assert.unreachable)])
    assert.equal(scoresOf(games, older).friends, [{ name: 'Ann', wins: 205, losses: 0 }]);
});

test('the index follows records that are copied in, removed or mended, and its own damage', async () => {
  writeGame('a', recordWith({ time: at(1) }));
  look();
  await tick();
  writeGame('b', recordWith({ time: at(2) }));
  await tick();
  gameRecorder('c')(recordWith({ time: at(3) }));
  assert.equal(look().ids, ['c', 'b', 'a']);
  await tick();
  rmSync(pathOf('c'));
  writeFileSync(pathOf('d'), '{');
  for (const { ids, skipped } of [look(), look()])
    assert.equal([ids, skipped], [['b', 'a'], [pathOf('d')]]);
  writeFileSync(pathOf('d'), JSON.stringify(SAMPLE));
  assert.equal(look().ids, ['d', 'b', 'a']);
  writeFileSync(`${gamesFolder()}.index`, '{"version":1');
  assert.equal(look().ids, ['d', 'b', 'a']);
});

test('a record is only ever carried further: another game, or a damaged file, is left alone', () => {
  const moves = `${SAMPLE.moves}; 2 A1 hit`;
  gameRecorder('id')(recordWith({ moves }));
  gameRecorder('id')(recordWith({}));
  assert.equal(readdirSync(gamesFolder()), ['id.json']);
  gameRecorder('id')(recordWith({ moves: `${SAMPLE.moves}; 2 A2 miss` }));
  gameRecorder('id')(recordWith({ ending: { winner: 1, how: 'FORFEIT' } }));
  assert.equal(readGame(pathOf('id')).value, recordWith({ moves }));
  writeFileSync(pathOf('notes'), 'mine');
  gameRecorder('notes')(recordWith({}));
  assert.equal([readFileSync(pathOf('notes'), 'utf8'), look().ids.length], ['mine', 4]);
});

for (const [user, use] of Object.entries({ 'the menu': look, 'a game': () => gameRecorder('x') })) {
  test(`${user} removes what a kill left, and not the draft of a program that runs`, async () => {
    look();
    await tick();
    const running = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const kept = ['my.notes.7.tmp', 'notes.tmp', `other.json.${running.pid}.tmp`];
    const left = ['a.json.4194305.tmp', 'b.4194305.tmp', 'c.json.lock.tmp'];
    for (const name of [...kept, ...left]) {
      writeFileSync(join(gamesFolder(), name), '');
      utimesSync(join(gamesFolder(), name), 0, 0);
    }
    use();
    running.kill();
    assert.equal(readdirSync(gamesFolder()).sort(), kept);
  });
}

test('a write that fails leaves no draft', () => {
  mkdirSync(pathOf('folder'));
  assert.throws(() => writeWhole(pathOf('folder'), 'text'));
  assert.equal(readdirSync(gamesFolder()), ['folder.json']);
});

test('a missed game concludes its own record, and makes or changes no other', () => {
  const whole = recordWith({ ending: WON });
  const begun = {
    ...whole,
    game: { ...whole.game, moves: whole.game.moves.slice(0, 1), verdict: null },
  };
  const missed = (token) => ({ game: whole.game, player: whole.player, token, opponent: '' });
  writeGame(idFor('ours'), begun);
  writeGame(idFor('another'), { ...begun, player: 3 - whole.player });
  writeFileSync(pathOf(idFor('damaged')), '{');
  const files = () =>
    readdirSync(gamesFolder()).map((name) => readFileSync(join(gamesFolder(), name), 'utf8'));
  const before = files();
  for (const token of ['another', 'damaged', 'unknown']) concludeKeptGame(missed(token));
  assert.equal(files(), before);

  // A folder in the place of the draft makes the write fail, even for root.
  const draft = `${pathOf(idFor('ours'))}.${process.pid}.tmp`;
  mkdirSync(draft);
  concludeKeptGame(missed('ours'));
  rmSync(draft, { recursive: true });
  assert.equal(files(), before);
  concludeKeptGame(missed('ours'));
  assert.equal(readGame(pathOf(idFor('ours'))).value, whole);
});

test.run();
