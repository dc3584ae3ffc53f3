// Why a bot is silent, or its line is wrong. The bots are real, and the clock is the test's.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI } from '../../dist/game/rules.js';
import { patientClock } from '../../dist/io/clock.js';
import { activityOf } from '../../dist/io/processes/bot-activity.js';
import { whyNoShip } from '../../dist/io/processes/bot-mistakes.js';
import { Bot } from '../../dist/io/processes/bot.js';
import { killGroup } from '../../dist/io/processes/groups.js';
import { until } from '../support/programs.js';
import { shipLines } from '../support/refereed.js';

const SHIPS = shipLines('PLACE');
const print = (lines) => `printf '%s\\n' ${lines.map((line) => `'${line}'`).join(' ')}`;
const READY = 'echo ready >&2';
const READ_ON = `${READY}; while read line; do :; done`;

let timer;
patientClock.setTimeout = (run, delayMs) => (timer = { run, delayMs });
patientClock.clearTimeout = () => (timer = undefined);

/** Asks for a fleet and then a shot. Time passes once the bot is `READY` and has that activity. */
async function silenceOf(command, activity) {
  let [pid, reason, seconds, hints] = [0, undefined, 0, []];
  let isReady = false;
  const bot = new Bot(command, {
    moveTimeMs: 5000,
    random: seededRandom(1),
    log: () => (isReady = true),
    onHint: (hint) => hints.push([seconds, hint]),
    onGroup: (group) => (pid = group),
  });
  bot.hear('RULES:classic\nSEAT:1:token\n');
  bot
    .answer(CLASSIC)
    .then(() => bot.answer())
    .catch(({ message }) => (reason = message));
  await until(async () => {
    if (reason || !isReady || activityOf(pid) !== activity) return reason;
    // What it wrote before it fell silent is read first.
    for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
    seconds += timer.delayMs / 1000;
    timer.run();
  }).finally(() => killGroup(pid));
  await bot.stop();
  return { reason, seconds, hints };
}

for (const [mistake, command, reason] of [
  [
    'no flush',
    `env -u PYTHONUNBUFFERED python3 -c "import sys; print('ready', file=sys.stderr); [print('PLACE:A1') for _ in sys.stdin]"`,
    'gave no move. It has written nothing. Did you flush?',
  ],
  [
    'a missing ship',
    `${print(SHIPS.filter((line) => !line.includes('Cruiser')))}; ${READ_ON}`,
    'placed only 4 of its 5 ships, and left out "Cruiser"',
  ],
  ['no newline', `printf PLACE:A1; ${READ_ON}`, 'wrote "PLACE:A1" with no newline after it'],
  [
    'no shot',
    `${print(SHIPS)}; ${READ_ON}`,
    'waits for input, though its shot is due. Did you flush?',
  ],
]) {
  test(`${mistake} is named after two seconds`, async () => {
    assert.equal(await silenceOf(command, 'waiting'), { reason, seconds: 2, hints: [] });
  });
}

test('a slow start has all its time, and its own reason', async () => {
  const reason = 'was too slow to start: after 15 s it was still busy, and had written nothing';
  assert.equal(await silenceOf(`${READY}; exec sleep 600`, 'busy'), {
    reason,
    seconds: 15,
    hints: [],
  });
});

test('a slow shot has all its time, though another process of the bot waits for input', async () => {
  const { reason } = await silenceOf(
    `cat | { ${print(SHIPS)}; ${READY}; exec sleep 600; }`,
    'busy',
  );
  assert.is(reason, 'gave no move in 5 s');
});

test('a silent event loop gets a hint, and then both possible causes', async () => {
  const loop = `exec python3 -c "import select, sys; print('ready', file=sys.stderr); select.select([], [], [])"`;
  const { reason, hints } = await silenceOf(loop, 'unknown');
  assert.is(reason, 'wrote nothing in 15 s. Is it slow to start, or does it not flush?');
  assert.equal(hints, [[3, 'It has written nothing. Did you flush?']]);
});

test('a PLACE that is no ship has its cause', () => {
  for (const [rules, fields, cause] of [
    [CLASSIC, 'Cruiser:J1:J2', 'The Cruiser has 3 cells.'],
    [CLASSIC, 'Destroyer:C1:C2', 'Aircraft Carrier, Battleship, Cruiser, Submarine, Patrol Boat.'],
    [CLASSIC, 'Cruiser:J1 J2 J3', 'from A1 to J10, with a colon'],
    [CLASSIC, 'Cruiser:A1:B2:C3', 'in a straight line'],
    [MINI, 'A3:A4:A5', 'from A1 to D4'],
    [MINI, 'Ship:A1:A2:A3', 'the ship has no name'],
  ])
    assert.match(whyNoShip(rules, { type: 'PLACE', cells: fields.split(':') }), cause);
  assert.is(whyNoShip(MINI, { type: 'PLACE', cells: ['A1', 'B2', 'C3'] }), undefined);
});

test('a move with no colon is told so, and what the bot writes afterwards breaks no pipe', async () => {
  const log = [];
  const bot = new Bot(`trap '' PIPE; echo FIRE I7; read line; echo FIRE I8; ${READ_ON}`, {
    moveTimeMs: 5000,
    random: seededRandom(1),
    log: (line) => log.push(line),
    onGroup() {},
  });
  const reason = await bot.answer().catch(({ message }) => message);
  bot.hear('TURN:1\n');
  bot.flush();
  await until(() => log.includes('ready')).finally(() => bot.stop());
  assert.match(reason, 'a colon must follow FIRE');
  assert.equal(log, ['ready']);
});

test.run();
