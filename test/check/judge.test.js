import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { announcementIn, gistOf } from '../../dist/check/gist.js';
import { examine } from '../../dist/check/judge/examine.js';
import { judge } from '../../dist/check/judge/verdicts.js';
import { PLANS } from '../../dist/check/plans.js';
import { chooseShot, placeFleet, steerFleet } from '../../dist/check/play/tactics.js';
import { pick, randomBelow, seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI } from '../../dist/game/rules.js';
import { hasOverlap, randomFleet } from '../../dist/game/ship.js';
import { answerShot, openCells } from '../../dist/game/shot.js';
import { hard } from '../../dist/game/strategies/hard.js';
import { answerFromShot, formatClassicMessage } from '../../dist/protocol/classic.js';

/** The faults in a game in which the checker sinks `fleet`, and the client fires at A1 for ever. */
function faultsOf(fleet, random, isRacing = false) {
  const plan = PLANS.checkerWins;
  const ourShots = [];
  const theirShots = isRacing ? [{ cell: 'A1', result: 'hit' }] : [];
  const entries = [{ kind: 'connected', player: 2 }];
  const say = (kind, text) => entries.push({ kind, text });
  while (ourShots.at(-1)?.result !== 'gameOver') {
    if (ourShots.length > 0) {
      say('received', 'FIRE:A1');
      say('sent', 'MISS:A1');
    }
    const shot = answerShot(fleet, ourShots, chooseShot({ plan, ourShots, theirShots }, random));
    ourShots.push(shot);
    say('sent', `FIRE:${shot.cell}`);
    say('received', formatClassicMessage(answerFromShot(shot)));
  }
  const { faults, shown } = examine({ plan, entries, output: '' });
  assert.ok(shown.has('fiveShips'));
  return [...faults.keys()];
}

test('a crash is put down to the empty line, even if the client read that a turn late', () => {
  const turn = (cell, ...typed) => [
    { kind: 'sent', text: `FIRE:${cell}` },
    { kind: 'received', text: `MISS:${cell}` },
    ...typed.map((text) => ({ kind: 'typed', text })),
  ];
  const entries = [
    { kind: 'connected', player: 2 },
    ...turn('A1', 'K1', 'E8', '', 'I4'),
    { kind: 'received', text: 'FIRE:E8' },
    { kind: 'sent', text: 'MISS:E8' },
    ...turn('A2', 'F4'),
    { kind: 'exited', code: 1 },
  ];
  const { faults } = examine({ plan: PLANS.offGridInput, entries, output: '' });
  assert.match(faults.get('takesTurn').expected, 'it refuses an empty line');
});

test('the usual fleet is without fault, however it lies', () => {
  for (let seed = 0; seed < 100; seed++) {
    const random = seededRandom(seed);
    assert.equal(faultsOf(randomFleet(CLASSIC, random), random, seed % 2), [], `seed ${seed}`);
  }
});

test('five ships of any length and direction are a note at most, even packed together', () => {
  for (let seed = 0; seed < 100; seed++) {
    const random = seededRandom(seed);
    const fleet = [...'VWXYZ'].map((name) => ({ name, length: 1 + randomBelow(5, random) }));
    const rules = { size: 6, fleet, directions: MINI.directions };
    assert.equal(
      faultsOf(randomFleet(rules, random), random, seed % 2),
      ['usualFleet'],
      `seed ${seed}`,
    );
  }
});

test('ships that are bent, wrap round the edge or cross, and a sixth ship, are no legal fleet', () => {
  const three = ['F1 F2 F3', 'H1 H2 H3', 'J1 J2'];
  for (const others of [
    ['A1 A2 A3 A4', 'C5 C6 C7 D7 E7'],
    ['A1 A2 A3 A4', 'C9 C10 D1 D2'],
    ['C4 C5 C6 C7 C8', 'A6 B6 C6 D6 E6'],
    ['A1 A2 A3', 'C1 C2', 'A7 A8'],
  ]) {
    const fleet = [...three, ...others].map((cells, at) => ({
      name: `Ship${at}`,
      cells: cells.split(' '),
    }));
    assert.equal(faultsOf(fleet, seededRandom(1)), ['fiveShips'], others.join());
  }
});

test("moving the checker's ships never makes an earlier answer untrue", () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seededRandom(seed);
    const plan = seed % 2 ? PLANS.checkerWins : PLANS.clientWins;
    const theirShots = [];
    let fleet = placeFleet(random);
    while (theirShots.at(-1)?.result !== 'gameOver') {
      const cell = pick(openCells(10, theirShots), random);
      fleet = steerFleet({ plan, fleet, theirShots }, cell, random);
      theirShots.push(answerShot(fleet, theirShots, cell));
    }
    const again = theirShots.map(({ cell }, at) =>
      answerShot(fleet, theirShots.slice(0, at), cell),
    );
    assert.equal(again, theirShots);
    assert.not.ok(hasOverlap(fleet));
  }
});

test('the checker usually beats even the strongest client, and so sees its fleet', () => {
  const checkerWins = (seed) => {
    const random = seededRandom(seed);
    const theirFleet = randomFleet(CLASSIC, random);
    const game = {
      plan: PLANS.checkerWins,
      fleet: placeFleet(random),
      ourShots: [],
      theirShots: [],
    };
    for (;;) {
      const cell = hard(game.theirShots, random);
      game.fleet = steerFleet(game, cell, random);
      game.theirShots.push(answerShot(game.fleet, game.theirShots, cell));
      if (game.theirShots.at(-1).result === 'gameOver') return false;
      game.ourShots.push(answerShot(theirFleet, game.ourShots, chooseShot(game, random)));
      if (game.ourShots.at(-1).result === 'gameOver') return true;
    }
  };
  assert.ok([...Array(20).keys()].filter(checkerWins).length >= 16);
});

test('badly written messages are read for what they mean', () => {
  for (const [text, type, cell] of [
    ['FIRE A10', 'FIRE', 'A10'],
    ['fire:3b', 'FIRE', 'B3'],
    ['MISSED:C4', 'MISS', 'C4'],
    ['SUNK:Battleship:D5', 'SUNK', 'D5'],
    ['GAME_OVER', 'GAME OVER', undefined],
    ['Fire away!', undefined, undefined],
  ]) {
    assert.equal([gistOf(text)?.type, gistOf(text)?.cell], [type, cell], text);
  }
  assert.is(announcementIn('newplayer 80').port, 80);
  assert.is(announcementIn('HELLO 7'), undefined);
});

test('announcements that a busy checker read close together are not held against the client', () => {
  const faultsWith = (lagMs) => {
    const heard = (atMs) => ({ kind: 'datagram', text: 'NEW PLAYER:5001', atMs, lagMs });
    const entries = [heard(32_000), heard(42_000), { kind: 'left' }];
    return [...examine({ plan: PLANS.hearTwice, listenMs: 30_000, entries }).faults.keys()];
  };
  assert.equal(faultsWith(20_000), []);
  assert.equal(faultsWith(25), ['announcesAgain']);
});

/** The verdicts on a client that opened its port at 2 s, and announced at these times. */
function windowVerdicts(times, isStrict, text = 'NEW PLAYER:5001') {
  const heard = times.map((atMs) => ({ kind: 'datagram', text, atMs, lagMs: 0 }));
  const entries = [
    { kind: 'listening', port: 1, lagMs: 0, atMs: 2000 },
    ...heard,
    { kind: 'left' },
  ];
  const run = examine({ plan: PLANS.hearTwice, listenMs: 30_000, entries });
  const names = ['silence', 'announces', 'announcementForm', 'announcesAgain'];
  return judge(new Map(names.map((name) => [name, [run]])), isStrict)
    .filter(({ verdict }) => verdict !== 'pass')
    .map(({ id, verdict, evidence }) => `${id} ${verdict}: ${evidence?.fault.came}`);
}

test('a short window is measured without the start-up, and costs one case', () => {
  assert.equal(windowVerdicts([5000, 8000]), ['1 fail: an announcement after 3 s']);
  assert.equal(windowVerdicts([3000, 3990]), ['1 fail: an announcement after 1 s']);
});

test('a strict check fails what another lets by', () => {
  for (const [times, text, failure] of [
    [[31_000, 61_000], undefined, '1 fail: an announcement after 29 s'],
    [[38_000, 68_000], undefined, '2 fail: an announcement after 36 s'],
    [[32_000, 62_000], 'NEW PLAYER:5001\n', '3 fail: NEW PLAYER:5001\n'],
  ]) {
    assert.equal(
      [false, true].map((isStrict) => windowVerdicts(times, isStrict, text)),
      [[], [failure]],
    );
  }
  assert.equal(windowVerdicts([32_000, 62_000], true), []);
});

test.run();
