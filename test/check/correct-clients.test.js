import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CASES } from '../../dist/check/cases.js';
import { openGamePort } from '../../dist/check/play/ports.js';
import { clientWith, namesWith, pathOf, reportOn, scratch, verdictsOn } from './support.js';

const ALL = CASES.map(({ name }) => name).filter((name) => name !== 'destination');
// Cases with one plan play alike, and every run is held against every case.
const ONE_OF_EACH_PLAN = CASES.filter(
  ({ name, plan }, index) =>
    name.endsWith('Random') ||
    plan.provocation ||
    CASES.findIndex((other) => other.plan === plan) === index,
).map(({ name }) => name);
const BOTH_ROLES = ['accepts', 'exitAfterWin', 'exitAfterLoss'];

const ours = [process.execPath, pathOf('../../dist/cli.js'), '--listen', '0.5'];
for (const command of [ours, [...ours, '--auto']]) {
  const verdicts = verdictsOn('', ONE_OF_EACH_PLAN, { command, patienceMs: 20_000 });
  test(`our own client passes every case, but for obeying when it aims for itself: ${command.slice(2).join(' ')}`, async () => {
    const judged = await verdicts;
    const due = ALL.filter((name) => name !== 'obeys' || !command.includes('--auto'));
    assert.equal(namesWith('pass', judged), due, reportOn(judged));
  });
}

// Quirks, the cases that must pass, and the notes that are due.
const CLIENTS = [
  ['lineEnd=none', ['exitAfterWin', 'fireForm'], ['lineEnds']],
  // The checker waits in vain twice before it tries CRLF, so this one has the default patience.
  [
    'lineEnd=crlf touching dropsEarlyInput',
    [...BOTH_ROLES, 'keepsTurn'],
    [],
    { patienceMs: 10_000 },
  ],
  ['otherFleet touching', ['fiveShips'], ['usualFleet']],
  ['startUp=2', ['silence', 'joins'], []],
  ['keepsPort', ['accepts', 'joins'], ['sharesPort']],
  ['keepsPort bindsToListen', ['accepts', 'joins'], ['sharesPort']],
  ['twoLines', ['typedCell', 'columnTen'], [], { input: '{row}\\n{column}' }],
];

for (const [quirks, names, notes, options] of CLIENTS) {
  const verdicts = verdictsOn(quirks, names, { patienceMs: 20_000, ...options });
  test(`"${quirks}" fails nothing`, async () => {
    const judged = await verdicts;
    const passed = namesWith('pass', judged);
    const unpassed = names.filter((name) => !passed.includes(name));
    assert.equal(
      [namesWith('fail', judged), namesWith('note', judged)],
      [[], notes],
      reportOn(judged),
    );
    assert.equal(unpassed, [], reportOn(judged));
  });
}

const aimsItself = verdictsOn('auto', [...BOTH_ROLES, 'typedCell', 'onGrid'], {
  patienceMs: 20_000,
});
test('a client that aims for itself loses only the case for that', async () => {
  const judged = await aimsItself;
  const others = ['note', 'blocked'].flatMap((verdict) => namesWith(verdict, judged));
  assert.equal([namesWith('fail', judged), others], [['obeys'], []], reportOn(judged));
});

// Not beside the others: they share this process, whose starting of clients can take that second.
test('a client that accepts for only a second fails nothing', async () => {
  const judged = await verdictsOn('bindsToListen acceptsBriefly', ['accepts', 'announcesAgain']);
  assert.equal([namesWith('fail', judged), namesWith('note', judged)], [[], []], reportOn(judged));
  assert.ok(namesWith('pass', judged).includes('accepts'));
});

async function freeGamePort() {
  const probe = new AbortController();
  return openGamePort(['127.0.0.1'], () => undefined, probe.signal).finally(() => probe.abort());
}

test('clients that all draw one port lose only the case for that', async () => {
  const names = ['portRandom', 'announcesAgain', 'accepts', 'firesFirst', 'takesTurn', 'joinsLate'];
  const judged = await verdictsOn(`port=${await freeGamePort()} announcesBlindly`, names);
  assert.equal(namesWith('fail', judged), ['portRandom'], reportOn(judged));
  assert.equal(namesWith('blocked', judged), [], reportOn(judged));
});

test('a stranger on the announced port is neither played nor held against the client', async () => {
  let visits = 0;
  const stranger = createServer((socket) => (visits++, socket.destroy())).listen(0, '127.0.0.1');
  await once(stranger, 'listening');
  // The greeting and the first real run draw the stranger's port. Later runs draw freely.
  const script = `mkdir "$0/1" || mkdir "$0/2" && taken=port=${stranger.address().port}
    exec "$1" "$2" announcesBlindly $taken "$3" "$4"`;
  const command = ['sh', '-c', script, scratch(), ...clientWith('')];
  const judged = await verdictsOn('', ['firesFirst'], { command });
  stranger.close();
  assert.is(visits, 0);
  assert.ok(namesWith('pass', judged).includes('firesFirst'));
  assert.equal(namesWith('fail', judged), [], reportOn(judged));
});

test.run();
