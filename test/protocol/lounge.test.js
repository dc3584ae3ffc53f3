import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  isSameName,
  LOUNGE_REPLIES,
  LOUNGE_REQUESTS,
  loungeName,
} from '../../dist/protocol/lounge.js';
import { encodeText } from '../../dist/protocol/peer-text.js';
import {
  formatLine,
  LOUNGE_OPENERS,
  parseClientLine,
  parseLoungeRequest,
  parseRefereeLine,
} from '../../dist/protocol/refereed.js';

test("every example of the lounge's tables is read back unchanged", () => {
  for (const [specs, parse] of [
    [LOUNGE_OPENERS, parseClientLine],
    [LOUNGE_REQUESTS, parseLoungeRequest],
    [LOUNGE_REPLIES, parseRefereeLine],
  ])
    for (const { example } of specs) assert.is(formatLine(parse(example)), example);
});

test("the lounge's requests are unknown in a game, and a game's moves in the lounge", () => {
  for (const { example } of LOUNGE_REQUESTS) assert.is(parseClientLine(example), undefined);
  for (const line of ['FIRE:A1', 'NAME:x', 'RESIGN'])
    assert.is(parseLoungeRequest(line), undefined);
});

test('a malformed line is no message, and text is cut to its limit', () => {
  for (const line of ['PERSON:Ann:asleep:0:0:0', 'CANCELLED:Ann:Bob', 'TIME:soon', 'HINTED:3'])
    assert.is(parseRefereeLine(line), undefined, line);
  for (const line of ['SPECTATE:-1', 'MEMBER']) assert.is(parseClientLine(line), undefined, line);
  assert.is(formatLine(parseRefereeLine('OFFER:Ann')), 'OFFER:Ann:::0');
  assert.is(parseRefereeLine(`CHAT:1:Ann:${'x'.repeat(200)}`).text.length, 120);
});

test('letter case and what nobody sees do not make another name', () => {
  assert.equal(
    ['Ann', 'ANN', 'A\u200bnn', 'Anna'].map((name) => isSameName(name, 'Ann')),
    [true, true, true, false],
  );
});

test('any name is one harmless field, which a client reads as the lounge wrote it', () => {
  const unit = fc.constantFrom(...'a: \t\x01\x1b\u0301\u200b\u202e\u2028\ufeff🙂');
  const property = fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (text) => {
    const name = loungeName(text);
    assert.not.match(name, /[:\p{Cc}\p{Bidi_Control}]/u);
    assert.is(parseRefereeLine(encodeText(`RIVAL:${name}:1:2`)).name, name);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();
