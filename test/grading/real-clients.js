// The clients that people really write, each checked in the sandbox. Whatever they send stays there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Gate } from '../../dist/check/gate.js';
import { pathOf, scratch, testAtOnce } from '../check/support.js';
import { battleship } from './support.js';

const gate = new Gate(3);
// One case for each way of meeting, and for both endings. Every run is held against all of them.
const MEETING = '1-4,6-11,16,29-31,36';

function check(options, only, command) {
  return gate.together(async () => {
    const json = join(scratch(), 'a.json');
    const all = `check --sandbox --listen 1 --timeout 6 ${options} --only ${only} --json ${json}`;
    const { code, stdout } = await battleship([...all.split(/ +/), '--', ...command], {
      cwd: pathOf('.'),
    }).done;
    const { cases } = JSON.parse(readFileSync(json, 'utf8'));
    const idsWith = (wanted) =>
      cases.filter(({ verdict }) => verdict === wanted).map(({ id }) => id);
    return {
      code,
      stdout,
      verdicts: ['fail', 'note', 'blocked'].map((one) => idsWith(one).join()),
    };
  });
}

// Quirks, options, cases; those that fail, are notes and are blocked; what the report says.
for (const [quirks, options, only, verdicts, words] of [
  ['deaf', '', MEETING, ['8', '', '9,11']],
  ['neverAnnounces opensSilently', '', '2,7,8,10,16', ['2', '', '']],
  ['bindsTo=127.0.0.1 dialsLocalhost', '', MEETING, ['7,8', '', '9,10']],
  ['asksName', '', '8,16', ['8', '', '16'], /Hint: +It stopped at the prompt "Your name:"/],
  ['asksName', '--start-input Captain', '2,8,16,41', ['', '41', '']],
  ['', '--strict', '1-41', ['', '', '']],
  ['listen=3', '--listen 30', MEETING, ['1', '', ''], /Came: +an announcement after \d(\.\d)? s/],
  ['listen=1', '--listen 30', MEETING, ['1', '', '']],
  ['keepsPort', '', MEETING, ['', '31', '']],
  ['keepsPort neverAnnounces', '', '2,16', ['2', '', '']],
  ['sendsTo=255.255.255.255', '', MEETING, ['36', '', ''], /one to 255\.255\.255\.255:/],
  ['sendsTo=192.0.2.7', '', '2,3,7,10,36', ['36', '', ''], /one to 192\.0\.2\.7:/],
  ['sendsTo=127.0.0.1', '', '2-4,7,10,36', ['36', '', '3'], /one to its own machine/],
  ['udpPort=4321', '', MEETING, ['36', '', ''], /one to 10\.[\d.]+255:4321/],
  ['sendPort=4321', '', MEETING, ['36', '', ''], /one to 10\.[\d.]+255:4321/],
  ['announces=HELLO', '', '2,34', ['2', '34', ''], /Came: +HELLO\n[^]*which is no announcement/],
  ['announces=HELLO:PORT', '', '2,3', ['3', '', '']],
  [
    'sendsTo=127.0.0.1 opensNoPort',
    '',
    '2',
    ['2', '', ''],
    /its own machine.*with no TCP port open/,
  ],
  ['deaf', '', '8', ['8', '', ''], /Came: +it read the announcement, and did not connect/],
  ['bindsTo=127.0.0.1', '', '8', ['8', '', ''], /Came: +no broadcast reached .* 127\.0\.0\.1/],
  ['shipFirst', '', '12-15,18,19,25,26,29,30,37,38', ['18', '', '19']],
  ['wantsGreeting', '', '10,12', ['10,12', '', ''], /Wait for no greeting/],
  ['wantsGreeting=host', '', '10,12', ['10', '', ''], /Wait for no greeting/],
  ['wantsGreeting greets', '', '12,20', ['20', '', '12'], /No opponent answers a greeting/],
  [
    'crashesOnEmpty',
    '',
    '24',
    ['24', '', ''],
    /Plays on after input that is no cell[^]*Expected: it refuses an empty line/,
  ],
  ['needsTerminal', '', '8', ['8', '', ''], /code 1\..*not a terminal.*try --tty/],
  ['needsTerminal', '--tty', '8,29,37-39', ['', '', '']],
  ['flushesAfterError', '', '24', ['', '', '']],
  ['buffers', '', '37,38', ['', '', '']],
  ['mute', '', '37-39', ['37', '', '38'], /nothing was printed/],
  ['finnish', '', '37-39', ['', '38', ''], /only a person can judge[^]*Screen: +(Ohi|Osuma)!/],
]) {
  testAtOnce(`"${quirks}" ${options}`, async () => {
    const result = await check(options, only, [
      'node',
      'client.js',
      'listen=1',
      ...quirks.split(' '),
    ]);
    assert.equal(result.verdicts, verdicts, result.stdout);
    assert.is(result.code, verdicts[0] ? 1 : 0);
    if (words) assert.match(result.stdout, words, result.stdout);
  });
}

testAtOnce(
  'our own client, which paints the whole terminal, shows its grids and its news',
  async () => {
    const args = ['check', '--sandbox', '--tty', '--only', '37-39', 'node', 'dist/cli.js'];
    const { stdout } = await gate.together(() => battleship(args, { cwd: pathOf('../..') }).done);
    assert.match(stdout, '3 cases: 3 passed', stdout);
  },
);

test.run();
