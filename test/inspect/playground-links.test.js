import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pick, seededRandom } from '../../dist/game/random.js';
import { Agenda } from '../../dist/inspect/playground/agenda.js';
import { MAX_MISFITS } from '../../dist/inspect/playground/follow.js';
import { formatLink, parseLink } from '../../dist/inspect/playground/link.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { Timeline } from '../../dist/inspect/playground/timeline.js';
import { openLink, stepOn } from '../support/playground.js';

const RELEASED = JSON.parse(readFileSync('test/released/samples/playground-links.json'));
const VERSION_2 = JSON.parse(readFileSync('test/samples/playground-links-v2.json'));

const messagesOf = ({ run }) =>
  run.rows
    .filter(({ kind }) => kind === 'line' || kind === 'datagram')
    .map(
      ({ from, to, text, fate }) =>
        `${from}>${to} ${text}${fate === 'arrived' ? '' : ` (${fate})`}`,
    );

function assertShows(timeline, { timeMs, messages, lastMessages }) {
  const shown = messagesOf(timeline);
  assert.equal(
    { timeMs: timeline.run.agenda.nowMs, messages: shown.length, lastMessages: shown.slice(-10) },
    { timeMs, messages, lastMessages },
  );
}

const { add } = Agenda.prototype;
test.after.each(() => (Agenda.prototype.add = add));

/** From now on, each machine takes more steps: an idle timer runs out just before every arrival. */
function addIdleTimers() {
  Agenda.prototype.add = function (happening, delayMs) {
    const idle = { party: happening.party, name: 'idle', text: '', isTimer: true, run() {} };
    if (happening.row) add.call(this, idle, delayMs);
    return add.call(this, happening, delayMs);
  };
}

/** A run with up to five moves on messages and players, which stands at some step among them. */
function randomRun(seed) {
  const random = seededRandom(seed);
  const timeline = new Timeline({ scenario: SCENARIOS[seed % SCENARIOS.length], seed, moves: [] });
  for (let moves = 0; moves < 5; moves++) {
    stepOn(timeline, Math.floor(random() * pick([3, 40], random)));
    const arrivals = timeline.run.agenda.heads.filter(({ row }) => row);
    const actions = [
      { verb: 'fire', party: 'A', what: 'C3' },
      { verb: 'computer', party: 'B', what: '' },
      { verb: 'say', party: 'A', what: '1 A_B.C&D' },
      ...arrivals.flatMap(({ party, name: what }) =>
        ['now', 'delay', 'drop'].map((verb) => ({ verb, party, what })),
      ),
    ];
    timeline.act(pick(actions, random), Math.floor(random() * (timeline.nextInMs ?? 0)));
  }
  stepOn(timeline, Math.floor(random() * 20) - 5);
  return timeline;
}

const SEEDS = Array.from({ length: 18 }, (_, seed) => seed);

for (const sample of RELEASED) {
  test(`version 1: ${sample.about}`, () => {
    const { timeline, notice } = openLink(sample.link);
    // A client now waits for the referee to close, which is one more step after the last message.
    const isOver = sample.lastMessages.at(-1)?.includes('REVEAL');
    assertShows(timeline, isOver ? { ...sample, timeMs: timeline.run.agenda.nowMs } : sample);
    const moves = parseLink(sample.link).value.moves.length;
    const skipped = Number(/(\d+) moves? \w+ skipped/.exec(notice)?.[1] ?? 0);
    assert.is(timeline.script.moves.length + skipped, moves);
    if (sample.link.includes('heardLifetime')) assert.match(notice, '"now A heardLifetime"');
    else assert.is(notice, '');
  });
}

for (const sample of VERSION_2) {
  test(`version 2: ${sample.about}`, () => assertShows(openLink(sample.link).timeline, sample));
}

test('a new link opens at the very step, with the later moves, and is written as it was', () => {
  for (const seed of SEEDS) {
    const made = randomRun(seed);
    const link = formatLink(made.link);
    const { timeline, notice } = openLink(link);
    assert.equal(
      [timeline.run.rows, timeline.run.steps, timeline.script, notice, formatLink(timeline.link)],
      [made.run.rows, made.run.steps, made.script, '', link],
    );
  }
});

test('a new link shows the same messages on machines that take more steps, or fewer', () => {
  const plain = SEEDS.map(randomRun);
  addIdleTimers();
  const busy = SEEDS.map(randomRun);
  function assertOpens(made, compare) {
    const link = formatLink(made.link);
    const { timeline, notice } = openLink(link);
    assert.equal([messagesOf(timeline), notice], [messagesOf(made), ''], link);
    assert.is(Math.sign(timeline.run.steps - made.run.steps), compare, link);
  }
  for (const made of plain) assertOpens(made, 1);
  Agenda.prototype.add = add;
  for (const made of busy) assertOpens(made, -1);
});

test('on machines that take more steps, a version 1 link makes each move where it next fits', () => {
  addIdleTimers();
  const { link } = RELEASED.find(({ about }) => about.includes('taken over late'));
  const { timeline, notice } = openLink(link);
  assert.equal(
    timeline.script.moves.map(({ verb }) => verb),
    ['human', 'fire', 'fire', 'fire', 'computer'],
  );
  assert.match(notice, /^[^:]* moves were made later/);
});

test('a move that fits nowhere is skipped and named, and the later ones are still made', () => {
  const { timeline, notice } = openLink(
    '#v=2&scenario=tie&seed=1&m=30000.0_0_now_A_gone&m=30000.0_0_cut_A_1&at=40000.0_2',
  );
  assert.is(
    notice,
    "This link does not quite fit today's statecharts. " +
      '1 move was skipped, for a timer that is gone or a moment that never comes: "now A gone". ' +
      '1 move was made later, at the next step that fits.',
  );
  assert.ok(timeline.run.rows.some(({ text }) => text === 'connection 1 is cut'));
});

test('after too many moves that fit nowhere, the rest are skipped too', () => {
  const movesMade = (misfits) =>
    openLink(
      `#v=2&scenario=referee&seed=1${'&m=_0_now_A_gone'.repeat(misfits)}&m=_0_human_A_&at=_0`,
    ).timeline.script.moves.length;
  assert.equal([movesMade(MAX_MISFITS - 1), movesMade(MAX_MISFITS)], [1, 0]);
});

test("the manual's two links show the same run", () => {
  const [newer, older] = readFileSync('docs/playground.md', 'utf8')
    .match(/^#v=.*/gm)
    .map(openLink);
  assert.equal([newer.timeline.run.rows, newer.notice], [older.timeline.run.rows, '']);
});

test('a damaged link is refused with its cause', () => {
  const version1 = '#v=1&scenario=tie&seed=1&m=2_0_human_A_&step=3';
  const version2 = '#v=2&scenario=tie&seed=1&m=30000.2_0_human_A_&at=30040.1_1';
  const tiny = (...parties) => `verify&rules=mini&party=${parties.join('&party=')}`;
  for (const [good, from, to, cause] of [
    [version1, 'step=3', 'step=3001', 'the step must be a whole number up to 3000'],
    [version1, '&step', '&m=2_0_human_B_&step', 'its moves are out of order'],
    [version2, 'v=2&', '', 'it names no version'],
    [version2, 'v=2', 'v=3', 'it is of version "3", and this page reads 1 and 2'],
    [version2, 'tie', 'constructor', 'the scenario must be one of classic, '],
    [version2, 'seed=1', 'seed=1e3', 'the seed must be a whole number up to 999999999, not "1e3"'],
    [version2, 'human', 'dance', 'a move must be one of now, '],
    [version2, '2_0', '2_-1', "a move's wait must be"],
    [version2, '30000.2', 'soon.2', "a place's time must be"],
    [version2, '30000.2', '30000', "a place's count must be"],
    [version2, '1_1', '1_2', 'the moves made must be a whole number up to 1'],
    [version2, '&at', `${'&m=_0_human_A_'.repeat(3000)}&at`, 'it has more than 3000 moves'],
    [version2, 'human', 'x'.repeat(500_000), 'it is longer than 500000 characters'],
    [version2, 'tie', tiny('A_classic_A1_5001'), 'it must have 2 to 4 parties'],
    [version2, 'tie', tiny('A_classic_A3_5001'), 'a ship is on "A3"'],
    [version2, 'tie', tiny('A_classic__5001'), 'has the wrong number of ships'],
    [version2, 'tie', tiny('Z_classic_A1_5001'), "a party's name must be one of A, B, C"],
  ]) {
    assert.match(parseLink(good.replace(from, to)).reason, cause);
  }
  for (const good of [version1, version2]) {
    assert.ok(parseLink(good).ok);
    for (let length = 1; length < good.length; length++)
      assert.not(parseLink(good.slice(0, length)).ok);
  }
});

test.run();
