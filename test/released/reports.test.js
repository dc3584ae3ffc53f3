import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, scratchFile, stopPrograms } from '../support/programs.js';
import { assertFields, assertIncludes, readJson, sample, words } from './support.js';

// People's scripts name cases by number, so a new case goes at the end.
const CASES = `\
 1  Stays silent for the whole first window
 2  Announces itself when the window ends
 3  Writes the announcement as NEW PLAYER:<port>
 4  Announces a port from 5000 to 6000
 5  Draws its port at random
 6  Announces again after another window
 7  Accepts a connection on the announced port
 8  Answers an announcement
 9  Still listens after it has announced
10  Fires first as Player 1
11  Waits for the first shot as Player 2
12  Answers every shot, once
13  Fires when its turn comes
14  Never fires out of turn
15  Neither takes nor grants a shot for a hit
16  Writes FIRE:<cell>
17  Writes MISS:<cell> and HIT:<cell>
18  Writes SUNK:<cell>:<ship>
19  Writes GAME OVER:<cell>:<ship>
20  Sends nothing but the five messages
21  Answers about the cell that was fired at
22  Reads and writes column 10
23  Fires at the cell that was typed
24  Never fires off the grid
25  Says SUNK exactly when a ship sinks
26  Says GAME OVER when its last ship sinks
27  Has five ships in a legal fleet
28  Places another fleet on each run
29  Exits cleanly after winning
30  Exits cleanly after losing
31  Shares its UDP port
32  Ends its messages with a line end
33  Plays with the usual fleet
34  Ignores stray datagrams and sends none
35  Takes a repeated shot in its stride
36  Uses the address and the port that it was given
37  Shows two grids each turn
38  Says what happened
39  Fires where it is told
40  Has ships that can be hit and still float
41  Asks for nothing but cells`.split('\n');

const titled = (id) => ({ id, title: CASES[id - 1].slice(4) });

test.after.each(stopPrograms);

async function check(options, client) {
  const [json, junit] = ['check.json', 'check.xml'].map(scratchFile);
  const { code } = await launch(
    `cli check ${options} --json ${json} --junit ${junit} -- ${client}`,
  ).ended();
  return { code, ...JSON.parse(readFileSync(json)), junit: readFileSync(junit, 'utf8') };
}

test('check --list keeps the numbers and titles of the cases', async () => {
  const { code, stdout } = await launch('cli check --list').ended();
  assert.equal([code, ...stdout.split('\n').slice(0, CASES.length)], [0, ...CASES]);
});

test("check's reports on a client that passes", async () => {
  const report = await check(
    '--only 3,23 --listen 0.3 --jobs 2 --input {column},{row}',
    `${process.execPath} dist/cli.js {address} {port} --listen 0.3`,
  );
  assertFields(report, {
    code: 0,
    cases: [3, 23].map((id) => ({ ...titled(id), verdict: 'pass' })),
    totals: { pass: 2, fail: 0, note: 0, blocked: 0 },
  });
  assert.type(report.cases[0].rule, 'string');
  assert.match(
    report.junit,
    `<testcase classname="battleship.check" name="${CASES[22].replace('  ', ' ')}"`,
  );
});

test("check's reports on a client that fails", async () => {
  const report = await check('--only 18 --listen 0.3 --timeout 5', 'false');
  assertFields(report, {
    code: 1,
    cases: [
      { ...titled(8), verdict: 'fail', came: 'the client exited with code 1', output: [] },
      { ...titled(18), verdict: 'blocked', blockedBy: 8, isExplained: false },
    ],
    totals: { pass: 0, fail: 1, note: 0, blocked: 1 },
  });
  assertIncludes(Object.keys(report.cases[0]), words('rule expected conversation hint rerun'));
  assert.match(report.junit, '<testsuites tests="2" failures="1" errors="0"');
  assert.match(report.junit, /<testsuite [^>]* tests="2" failures="1" errors="0" skipped="1"/);
});

test('arena --json keeps its fields, and a seed its games', async () => {
  const report = JSON.parse((await launch('cli arena --games 3 --seed 1 --json').ended()).stdout);
  const levels = Object.entries({
    easy: [52, 74, 83],
    normal: [45, 56, 72],
    hard: [39, 42, 45],
  }).map(([level, shots]) => ({
    level,
    games: 3,
    meanShots: (shots[0] + shots[1] + shots[2]) / 3,
    histogram: Array.from({ length: 101 }, (_, count) => Number(shots.includes(count))),
  }));
  assertFields(report, { seed: 1, games: 3, levels });
  for (const field of words('standardError meanMoveMs slowestMoveMs'))
    assert.type(report.levels[0][field], 'number', field);
});

test('tournament --json keeps its fields, a seed its results, and --save its file names', async () => {
  const [json, folder] = ['tournament.json', 'tournament'].map(scratchFile);
  const { code } = await launch(
    `cli tournament easy normal hard --games 4 --seed 1 --jobs 1 --json ${json} --save ${folder}`,
  ).ended();
  assert.is(code, 0);
  assertFields(readJson(json), readJson(sample('tournament.json')));
  assertIncludes(readdirSync(folder), words('1-2-0001.json 1-3-0002.json 2-3-0004.json'));
});

test.run();
