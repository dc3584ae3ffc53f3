import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { publicEvent } from '../../dist/inspect/masking.js';
import { NOT_A_MESSAGE, wireTextFor } from '../../dist/inspect/wire-text.js';
import { CLIENT_MESSAGES, REFEREE_MESSAGES } from '../../dist/protocol/mini.js';

function shown(program, direction, ...reads) {
  const wire = wireTextFor(program);
  return reads.flatMap((bytes) => wire.linesOf({ connection: 1, direction, bytes }));
}

const FROM_CLIENT = [
  ['PLACE:A1:B2:C3', 'PLACE:•••'],
  [' place : a1 : b2 : c3 ', 'PLACE:•••'],
  ['PLACE:A1:B2', 'PLACE:•••'],
  ['PLACE A1 B2 C3', NOT_A_MESSAGE],
  ['PLAICE:A1:B2:C3', NOT_A_MESSAGE],
  ['RESUME:7-c0ffee', 'RESUME:•••'],
  ['7-c0ffee', NOT_A_MESSAGE],
  ['JOIN', 'JOIN'],
  ['JOIN:PLACE:A1:B2:C3', 'JOIN:•••'],
  ['fire:b2', 'FIRE:B2'],
  ['FIRE:A1:B2:C3', 'FIRE:•••'],
  ['LOUNGE:Ann:c0ffee', 'LOUNGE:•••'],
  ['MEMBER:c0ffee', 'MEMBER:•••'],
  ['CHALLENGE:Bob:salvo:30', 'CHALLENGE:30:salvo:•••'],
  ['CHALLENGE:Bob:c0ffee', 'CHALLENGE:0:•••'],
  ['TELL:Bob:psst', 'TELL:•••'],
];

const FROM_REFEREE = [
  ['SEAT:2:7-c0ffee', 'SEAT:2:•••'],
  ['PLACED:A1:B2:C3', 'PLACED:•••'],
  ['PLACED:A1:B2:D4', 'PLACED:•••'],
  ['REVEAL:A1:B2:C3', 'REVEAL:•••'],
  ['ERROR:BAD_SHIP:PLACE:A1:B2:C4 is bent', 'ERROR:BAD_SHIP:•••'],
  ['ERROR:7-C0FFEE:is no token', 'ERROR:•••'],
  ['TURN:1:A1:B2:C3', 'TURN:1'],
  ['HIT:1:A3', 'HIT:1:A3'],
  ['WELCOME:Ann:c0ffee:mini:0', 'WELCOME:0:mini:•••'],
  ['PLAY:7-c0ffee', 'PLAY:•••'],
  ['CHAT:1:Ann:hello', 'CHAT:•••'],
  ['GAME OVER:2:FORFEIT', 'GAME OVER:2:FORFEIT'],
];

test('a mini line is masked in the same way wherever it is cut, at either end', () => {
  const cases = [
    [FROM_CLIENT, 'referee', 'in'],
    [FROM_CLIENT, 'mini', 'out'],
    [FROM_REFEREE, 'referee', 'out'],
    [FROM_REFEREE, 'mini', 'in'],
  ];
  for (const [lines, program, direction] of cases) {
    for (const [line, expected] of lines) {
      for (let cut = 0; cut <= line.length; cut++) {
        const reads = [line.slice(0, cut), `${line.slice(cut)}\r\n`];
        assert.equal(shown(program, direction, ...reads), [expected], reads.join('|'));
      }
    }
  }
});

test('every message that its table calls secret shows no more than its player', () => {
  for (const [specs, direction] of [
    [CLIENT_MESSAGES, 'in'],
    [REFEREE_MESSAGES, 'out'],
  ]) {
    const secrets = specs.filter((spec) => spec.secret);
    assert.ok(secrets.length > 0);
    for (const { example } of secrets) {
      assert.match(shown('referee', direction, `${example}\n`)[0], /^[A-Z]+(:[12])?:•••$/);
    }
  }
});

test('connections do not mix their half lines, and a closed one is forgotten', () => {
  const wire = wireTextFor('referee');
  const read = (connection, bytes) => wire.linesOf({ connection, direction: 'in', bytes });
  assert.equal([...read(1, 'FIRE:'), ...read(2, 'PLACE:'), ...read(1, 'D4\n')], ['FIRE:D4']);
  wire.closed(2);
  assert.equal(read(2, 'A1\n'), [NOT_A_MESSAGE]);
});

test('a line that is too long is not shown', () => {
  assert.equal(shown('referee', 'in', `PLACE:${'A1:'.repeat(500)}`), [NOT_A_MESSAGE]);
});

test('the classic wire is shown as it came, but short and free of control codes', () => {
  assert.equal(shown('classic', 'in', 'miss: a3\r\nFIRE:B7HIT:', '\x1b[2J\n', 'x'.repeat(200)), [
    'miss: a3',
    'FIRE:B7',
    'HIT:',
    '\\x1b[2J',
    `${'x'.repeat(80)}…`,
  ]);
});

test('an event keeps only the fields on the allow-list', () => {
  const cases = [
    [{ type: 'xstate.init', input: { seed: 7 } }, {}],
    [{ type: 'xstate.done.actor.arrange', output: [{ cells: ['A1'] }] }, {}],
    [{ type: 'data', bytes: 'FIRE:A1' }, {}],
    [{ type: 'invented', anything: 'A1' }, {}],
    [{ type: 'point', cell: 'A1' }, {}],
    [
      { type: 'sit', from: 1, connection: 4, token: '1-ab' },
      { connection: 4, from: 1 },
    ],
    [
      { type: 'SUNK', cell: 'A3', ship: 'Cruiser', line: '…' },
      { cell: 'A3', ship: 'Cruiser' },
    ],
    [{ type: 'send', message: { type: 'PLACE', cells: ['A1'] } }, { message: 'PLACE:•••' }],
  ];
  for (const [event, fields] of cases) {
    assert.equal(publicEvent(event), { type: event.type, ...fields });
  }
});

test.run();
