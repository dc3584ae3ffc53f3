import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { viewOf } from '../../dist/game/game.js';
import { formatRecord, parseRecord } from '../../dist/protocol/game-record.js';
import { reviewFrame, reviewSteps, speakReview } from '../../dist/render/review.js';

const TEXT = readFileSync('test/samples/game-v1-fault.json', 'utf8');
const RECORD = parseRecord(TEXT).value;
const WHY = 'forfeited: it sent "FIRE:A1", which was refused: You already fired at that cell.';

test("a record keeps a bot's fault as harmless text, and refuses one that is no text", () => {
  assert.equal(JSON.parse(formatRecord(RECORD)), JSON.parse(TEXT));
  const withFault = (fault) => parseRecord(JSON.stringify({ ...JSON.parse(TEXT), fault }));
  assert.is(withFault('sent \x1b[2J').value.fault, 'sent [2J');
  assert.is(withFault(1).reason, 'its "fault" is missing or wrong');
});

test('the review tells either side of the illegal move, and why it was refused', () => {
  assert.ok(speakReview(RECORD).includes(`Your bot ${WHY}`));
  assert.ok(speakReview({ ...RECORD, player: 2 }).includes(`The other bot ${WHY}`));
});

test('on the screen the forfeit is a marked step before the summary', () => {
  const [step, summary] = reviewSteps([RECORD]).slice(-2);
  assert.equal([step.isMarked, summary.isSummary], [true, true]);
  const { lines } = reviewFrame({ ...viewOf(RECORD.game, 1), recorded: RECORD, step });
  const text = lines.map((line) => line.map((part) => part.text).join('')).join(' ');
  assert.match(text, 'Review: the forfeit');
  assert.match(text, `Your bot ${WHY}`);
});

test('the first screen tells that a forfeit is to come', () => {
  const [step] = reviewSteps([RECORD]);
  const start = viewOf({ ...RECORD.game, moves: [] }, 1);
  const { lines } = reviewFrame({ ...start, recorded: RECORD, step });
  assert.match(JSON.stringify(lines), /your shot 1 of \d+, then a forfeit/);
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

test.run();
