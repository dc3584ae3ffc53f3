import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allCells } from '../../dist/game/cell.js';
import { judgeTurn } from '../../dist/game/coach.js';
import { newGame, viewOf } from '../../dist/game/game.js';
import { seededRandom } from '../../dist/game/random.js';
import { CLASSIC, MINI, SALVO } from '../../dist/game/rules.js';
import { randomFleet } from '../../dist/game/ship.js';
import { STRATEGIES } from '../../dist/game/strategies/levels.js';
import { playOut } from '../../dist/game/strategies/strategy.js';
import { reviewView } from '../../dist/machines/app/review.js';
import { formatRecord, parseRecord } from '../../dist/protocol/game-record.js';
import { asAscii } from '../../dist/render/ansi.js';
import { raceChart } from '../../dist/render/charts/race.js';
import { speakReview, verdictText } from '../../dist/render/coach.js';
import { fits, plainText, widthOf } from '../../dist/render/frame.js';
import { keysFrame } from '../../dist/render/frames/keys.js';
import { chancesOn } from '../../dist/render/hints.js';
import { reviewFrame, reviewSteps } from '../../dist/render/review.js';
import { shots } from '../support/fleet.js';

const TEXT = readFileSync('test/samples/game-v1-fault.json', 'utf8');
const RECORD = parseRecord(TEXT).value;
const WHY = 'forfeited: it sent "FIRE:A1", which was refused: You already fired at that cell.';

test("a record keeps a bot's fault as harmless text, and refuses one that is no text", () => {
  assert.equal(JSON.parse(formatRecord(RECORD)), JSON.parse(TEXT));
  const withFault = (fault) => parseRecord(JSON.stringify({ ...JSON.parse(TEXT), fault }));
  assert.is(withFault('sent \x1b[2J').value.fault, 'sent [2J');
  assert.is(withFault(1).reason, 'its "fault" is missing or wrong');
});

test('the review and the hints of one kept game owe nothing to another that has the same shot', () => {
  const kept = (moves) =>
    parseRecord(
      JSON.stringify({
        ...JSON.parse(TEXT),
        rules: 'mini',
        player: 1,
        fleets: { 1: null, 2: null },
        moves,
      }),
    ).value;
  const games = ['1 B2 hit; 2 A1 miss; 1 B3 miss', '1 A1 miss; 2 A1 miss; 1 B3 miss'].map(kept);
  assert.is(games[0].game.moves[2].shot, games[1].game.moves[2].shot);
  const told = (recorded) => [speakReview(recorded), [...chancesOn(viewOf(recorded.game, 1))]];
  const alone = games.map(({ game, ...facts }) =>
    told({ ...facts, game: { ...game, moves: structuredClone(game.moves) } }),
  );
  assert.equal(games.map(told), alone);
});

test('the review tells either side of the illegal move, and why it was refused', () => {
  assert.ok(speakReview(RECORD).includes(`Your bot ${WHY}`));
  assert.ok(speakReview({ ...RECORD, player: 2 }).includes(`The other bot ${WHY}`));
});

test('on the screen the forfeit is a marked step after the shots', () => {
  const step = reviewSteps([RECORD]).at(-1);
  assert.ok(step.isMarked);
  const { lines } = reviewFrame({ ...viewOf(RECORD.game, 1), recorded: RECORD, step });
  const text = lines.map((line) => line.map((part) => part.text).join('')).join(' ');
  assert.match(text, 'Review: the forfeit');
  assert.match(text.replace(/[ │]+/g, ' '), `Your bot ${WHY}`);
});

/** The frame of each step. */
function framesOf(recorded, window) {
  const review = { games: [recorded], steps: reviewSteps([recorded]), backTo: 'menu' };
  return review.steps.map((_, shown) => reviewFrame(reviewView({ ...review, shown }), window));
}

const textOf = ({ lines }) => plainText(lines).join('\n');

/** The opponent hits with the second shot, and otherwise misses. */
function recordOf(rules, fired) {
  const reply = (index) => ({
    cell: index === 1 ? 'A1' : 'B1',
    result: index === 1 ? 'hit' : 'miss',
  });
  const moves = fired.flatMap((shot, index) => [
    { by: 1, shot },
    { by: 2, shot: reply(index) },
  ]);
  return { player: 1, game: { ...newGame(rules), moves } };
}

const SLIPS = recordOf(MINI, shots('A1 hit, B4 miss, A2 hit, C1 miss, D1 miss, A3 hit'));

test('the summary and the first shot tell that a forfeit is to come', () => {
  const [summary, first] = framesOf(RECORD).map(textOf);
  assert.match(summary, 'Your bot forfeited');
  assert.match(first, /your shot 1 of \d+, then a forfeit/);
});

test('one cell that is passed over again and again is one mistake, and is marked without colour', () => {
  const recorded = recordOf(CLASSIC, shots('A1 hit, A2 hit, J1 miss, H4 miss, J10 miss'));
  const [summary, , , third] = framesOf(recorded).map(textOf);
  assert.match(summary, '! shots 3 to 5: A3 was likelier');
  assert.match(third, /\d\d\*[^]*would fire at A3 \(\*\)/);
});

test('when the coach names a cell that is not the likeliest, it says why', () => {
  const last = textOf(
    framesOf(recordOf(CLASSIC, shots('J5 miss, H2 miss, E8 miss, A1 hit, J10 miss'))).at(-1),
  );
  assert.match(
    last,
    /Hard would fire at C1 \(\*\): not the likeliest, but better for the search\./,
  );
});

test("no answer of a salvo is on the grid while that salvo's shots are judged", () => {
  const fired = [
    ...shots('A1 hit, J1 miss'),
    { cell: 'A2', result: 'sunk', ship: 'Patrol Boat' },
    ...shots('E5 miss'),
  ];
  const moves = recordOf(SALVO, fired).game.moves.filter((_, at) => at !== 5);
  const frames = framesOf({ player: 1, game: { ...newGame(SALVO), moves } }).map(textOf);
  assert.match(frames[4], /shot 4 of 4[^]*Patrol Boat ■■│.*Patrol Boat ■■│/);
});

test('a click on a mistake, in the list or on the chart, names its shot', () => {
  const buttons = framesOf(SLIPS)[0]
    .lines.flat()
    .flatMap(({ text, button }) => (text === '!' && button) || []);
  assert.equal(buttons.sort(), ['2', '2', '4', '4', '5']);
});

test('with one cell left, either side of an even guess is best', () => {
  const sinkings = CLASSIC.fleet.slice(0, -1).flatMap(({ name, length }, row) =>
    Array.from({ length }, (_, column) => ({
      cell: `${'DFHJ'[row]}${column + 1}`,
      ...(column === length - 1 ? { result: 'sunk', ship: name } : { result: 'hit' }),
    })),
  );
  const earlier = [...sinkings, ...shots('A6 miss, A5 hit')];
  const verdicts = ['A4', 'B5', 'C9'].map((cell) =>
    judgeTurn(CLASSIC, { earlier, volley: [{ cell, result: 'miss' }] })
      .map(verdictText)
      .join(),
  );
  assert.equal(verdicts, [
    ...Array(2).fill('Best: no cell was likelier.'),
    'Blunder: no ship could lie there.',
  ]);
});

test('a list of keys fits 80×24, however long a meaning is', () => {
  for (const { keys } of [framesOf(SLIPS)[0], { keys: [['A', 'word '.repeat(30)]] }])
    assert.ok(fits(keysFrame(keys), { columns: 80, rows: 24 }));
});

test('line mode tells the summary and the mistakes, and then every shot', () => {
  assert.equal(speakReview(SLIPS), [
    'The game was not finished. 3 hits in 6 shots.',
    'Skill 40%: how near you came to the hard level.',
    'Luck was with you: 2 hits more than such shots usually get.',
    'Your shots: best 2, good 0, inaccuracy 1, mistake 0, blunder 3.',
    'Blunder at shot 2, on B4: no ship could lie there.',
    'Blunder at shots 4 to 5: A3 was a sure hit.',
    'Every shot, with its chance of a hit:',
    'Shot 1: A1, 13%, hit, inaccuracy.',
    'Shot 2: B4, 0%, miss, blunder.',
    'Shot 3: A2, 33%, hit, best.',
    'Shot 4: C1, 0%, miss, blunder.',
    'Shot 5: D1, 0%, miss, blunder.',
    'Shot 6: A3, 100%, hit, best.',
  ]);
  assert.match(textOf(framesOf(recordOf(MINI, []))[0]), 'nothing to judge');
});

test('the review opens on the race, whose lines and marks differ in ASCII too', () => {
  const [summary, , , , fourth] = framesOf(SLIPS).map(textOf).map(asAscii);
  assert.match(summary, / 2\+ +=+!=*[.=]+/);
  assert.match(summary, / 1\+ +=+!=+!=+/);
  assert.match(summary, '=== you   ... opponent   ? mistake   ! blunder');
  assert.match(fourth, /You fired at C1, with a chance of 0%: miss[^]*Blunder: A3 was a sure hit/);
});

test('every screen fits its window, and no verdict compares percentages that look alike', () => {
  const fleet = randomFleet(CLASSIC, seededRandom(1));
  const long = recordOf(CLASSIC, playOut(CLASSIC, STRATEGIES.easy, fleet, seededRandom(2)));
  for (const [columns, rows] of [
    [80, 24],
    [120, 36],
    [160, 48],
  ]) {
    const frames = [long, SLIPS, RECORD].flatMap((one) => framesOf(one, { columns, rows }));
    assert.is(frames[0].lines.length + 1, rows);
    for (const frame of frames) {
      assert.ok(fits(frame, { columns, rows }));
      assert.ok([...frame.lines, ...frame.footer].every((line) => widthOf(line) < columns));
      assert.not.match(textOf(frame), /\b(\d+)% to \1%/);
    }
  }
});

test('a record keeps who used hints, and the review says so beside the skill figure', () => {
  const withHints = (hints) => parseRecord(JSON.stringify({ ...JSON.parse(TEXT), hints }));
  for (const [hints, who] of [
    [[1], 'you'],
    [[2, 7], 'your opponent'],
    [[2, 1], 'you both'],
  ]) {
    const record = parseRecord(formatRecord(withHints(hints).value)).value;
    assert.match(
      speakReview(record).join('\n'),
      new RegExp(`^Skill \\d+% \\(${who} used hints\\)`, 'm'),
    );
  }
  assert.not.match(speakReview(RECORD).join('\n'), 'hints');
  assert.is(withHints('yes').reason, 'its "hints" is missing or wrong');
});

test('an opening shot is not marked down, and only the likeliest cells are called that', () => {
  const said = (rules, ...cells) => {
    const volley = cells.map((cell) => ({ cell, result: 'miss' }));
    return judgeTurn(rules, { volley, earlier: [] }).map(verdictText);
  };
  const varied = 'Best: other cells were likelier, but it pays to vary your first shots.';
  for (const cell of ['A1', 'J10', 'C3']) assert.equal(said(CLASSIC, cell), [varied]);
  assert.equal(said(SALVO, 'A1', 'J10', 'A10', 'E5', 'F6').slice(0, 3), Array(3).fill(varied));
  const likeliest = (rules, cells) =>
    cells.filter((cell) => said(rules, cell)[0] === 'Best: no cell was likelier.');
  assert.equal(likeliest(CLASSIC, ['D4', 'E5', 'E6', 'F5', 'F6']), ['E5', 'E6', 'F5', 'F6']);
  assert.equal(likeliest(MINI, allCells(4)), ['B2', 'B3', 'C2', 'C3']);
});

test('the race leaves its first row at the first hit, and reaches its last only by a win', () => {
  for (const total of [3, 17]) {
    for (const rows of [5, 11, 30]) {
      const lastRowOfMine = (mine) => {
        const race = [total, mine, mine].map((left) => ({ mine: left, theirs: total }));
        const chart = plainText(raceChart(race, [], { columns: 40, rows }));
        return chart.findLastIndex((row) => row.includes('━'));
      };
      assert.is(lastRowOfMine(total), 0);
      assert.ok(lastRowOfMine(total - 1) > 0);
      assert.ok(lastRowOfMine(1) < rows - 2);
      assert.is(lastRowOfMine(0), rows - 2);
    }
  }
});

test.run();
