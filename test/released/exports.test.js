import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as library from '../../dist/index.js';
import { launch, stopPrograms } from '../support/programs.js';
import { assertFields, cellsOf, FLEET, words } from './support.js';

test.after.each(stopPrograms);

test("a user's TypeScript program still compiles", async () => {
  const tsc = await launch('node_modules/typescript/bin/tsc -p test/released').ended();
  assert.equal([tsc.stdout, tsc.code], ['', 0]);
});

test('cells', () => {
  const { rowOf, columnOf, parseCell, openCells } = library;
  assert.equal([rowOf('A3'), columnOf('A3'), rowOf('J10'), columnOf('J10')], [0, 2, 9, 9]);
  assert.equal(parseCell(' b 4 ', 10), { ok: true, value: 'B4' });
  assertFields(parseCell('E1', 4), { ok: false, code: 'OFF_GRID' });
  assertFields(parseCell('boat', 10), { ok: false, code: 'BAD_CELL' });
  assert.equal(openCells(2, [{ cell: 'A2', result: 'miss' }]), ['A1', 'B1', 'B2']);
});

test('announcements', () => {
  const { formatAnnouncement, parseAnnouncement } = library;
  assert.is(formatAnnouncement(5001), 'NEW PLAYER:5001');
  assert.equal(parseAnnouncement('NEW PLAYER:5001\n'), { type: 'NEW PLAYER', port: 5001 });
  assert.is(parseAnnouncement('NEW PLAYER:4999'), undefined);
});

const cells = ['A1', 'B2', 'C3'];
for (const [parse, format, messages] of [
  [
    'parseClassicMessage',
    'formatClassicMessage',
    {
      'FIRE:J10': { cell: 'J10' },
      'MISS:A3': { cell: 'A3' },
      'HIT:A3': { cell: 'A3' },
      'SUNK:A3': { cell: 'A3' },
      'SUNK:A3:Patrol Boat': { cell: 'A3', ship: 'Patrol Boat' },
      'GAME OVER:A3:Cruiser': { cell: 'A3', ship: 'Cruiser' },
    },
  ],
  [
    'parseClientMessage',
    'formatMiniMessage',
    {
      JOIN: { room: '' },
      'JOIN:attic': { room: 'attic' },
      'RESUME:7-c0ffee': { token: '7-c0ffee' },
      'PLACE:A1:B2:C3': { cells },
      'FIRE:Z9': { cell: 'Z9' },
    },
  ],
  [
    'parseRefereeMessage',
    'formatMiniMessage',
    {
      'SEAT:1:7-c0ffee': { player: 1, token: '7-c0ffee' },
      'PLACED:A1:B2:C3': { cells },
      'TURN:2': { player: 2 },
      'HIT:1:A3': { player: 1, cell: 'A3' },
      'MISS:2:D4': { player: 2, cell: 'D4' },
      'GAME OVER:1:SUNK': { player: 1, how: 'SUNK' },
      'GAME OVER:2:FORFEIT': { player: 2, how: 'FORFEIT' },
      'REVEAL:A1:B2:C3': { cells },
      'ERROR:FULL:No: none.': { code: 'FULL', text: 'No: none.' },
      'AWAY:1': { player: 1 },
      'BACK:1': { player: 1 },
    },
  ],
]) {
  test(`${parse} and ${format}`, () => {
    for (const [line, fields] of Object.entries(messages)) {
      const message = { type: line.split(':')[0], ...fields };
      assert.equal(library[parse](line), message);
      assert.is(library[format](message), line);
    }
    assert.is(library[parse]('HELLO:1'), undefined);
  });
}

test('each of STRATEGIES returns an open cell at once', () => {
  const shots = [
    { cell: 'E5', result: 'hit' },
    ...words('D5 F5 E4').map((cell) => ({ cell, result: 'miss' })),
  ];
  for (const level of ['easy', 'normal', 'hard'])
    assert.is(
      library.STRATEGIES[level](shots, () => 0.5),
      'E6',
      level,
    );
});

test('playClassic plays a whole game, and resolves with a failure too', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const at = { host: '127.0.0.1', port: server.address().port };
  await once(server.close(), 'close');
  const inOrder = (targets) => (shots) => targets[shots.length];
  const play = (by, strategy, options) =>
    library.playClassic({ meeting: { by, ...at }, fleet: FLEET, strategy, ...options });

  const alone = await library.playClassic({
    meeting: { by: 'join', ...at },
    strategy: inOrder([]),
  });
  assertFields(alone, { result: 'failed', code: 'NO_HOST' });
  assert.match(alone.reason, 'nothing is listening');

  const drawn = [];
  const sinker = (shots, random) => {
    drawn.push(random());
    return FLEET.flatMap((ship) => ship.cells)[shots.length];
  };
  const game = [
    play('host', sinker, { random: () => 0.25 }),
    play('join', inOrder(cellsOf(10)), { joinPatienceMs: 60_000 }),
  ];
  assert.equal(await Promise.all(game), [
    { result: 'won', shots: 17 },
    { result: 'lost', shots: 16 },
  ]);
  assert.equal(drawn, Array(17).fill(0.25));
});

test.run();
