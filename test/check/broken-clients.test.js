import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CASES, caseNamed } from '../../dist/check/cases.js';
import { namesWith, reportOn, verdictsOn } from './support.js';

// These defects show only as a wait that runs out.
const SHORT = { patienceMs: 4000 };
const SHORT_SEARCH = { startUpMs: 6000 };

// The slowest come first.
const DEFECTS = [
  ['lineEnds', 'lineEnd=nul'],
  ['announces', 'neverAnnounces', SHORT_SEARCH],
  ['joins', 'deaf', SHORT_SEARCH],
  ['onlyCells', 'asksName', { ...SHORT_SEARCH, startInput: 'Captain', isStrict: true }],
  ['answers', 'neverAnswers', SHORT],
  ['accepts', 'refuses', SHORT],
  ['firesFirst', 'hostWaits', SHORT],
  ['takesTurn', 'neverFires', SHORT, 'fireForm'],
  ['joinsLate', 'deafLater', SHORT_SEARCH],
  ['announcesAgain', 'announcesOnce', SHORT_SEARCH],
  ['noExtraShot', 'grantsExtraShot', SHORT, 'sunkDue'],
  ['exitAfterWin', 'staysOnWin', SHORT],
  ['exitAfterLoss', 'staysOnLoss', SHORT],
  // The checker forgives a client its slow start and its own lag, so these windows dwarf both.
  ['silence', 'hasty', { listenMs: 20_000 }],
  ['announcesAgain', 'nags listen=12', { listenMs: 12_000 }],
  ['announcementForm', 'underscore'],
  ['portRange', 'anyPort'],
  // Any other run may draw this port, which must not crash the client.
  ['portRandom', 'port=5417 announcesBlindly'],
  ['joins', 'dialsLocalhost'],
  ['waitsFirst', 'guestStarts auto'],
  ['keepsTurn', 'impatient'],
  ['noExtraShot', 'takesExtraShot'],
  ['fireForm', 'commaInShot'],
  ['fireForm', 'lowerCase', {}, 'sunkForm'],
  ['missHitForm', 'spacedHit'],
  ['sunkForm', 'noName'],
  ['sunkForm', 'shipFirst', {}, 'exitAfterWin'],
  ['gameOverForm', 'oneWord'],
  ['onlyMessages', 'greets'],
  ['onlyMessages', 'floods'],
  ['echo', 'wrongEcho'],
  ['columnTen', 'readsOneDigit'],
  ['columnTen', 'writesOneDigit'],
  ['typedCell', 'transposes'],
  ['onGrid', 'noRangeCheck'],
  ['onGrid', 'crashesOffGrid'],
  ['onGrid', 'crashesOnWords'],
  ['showsGrids', 'oneGrid'],
  ['narrates', 'noNews'],
  ['obeys', 'auto'],
  ['longShips', 'tinyShips'],
  ['sunkDue', 'neverSinks apart'],
  ['sunkDue', 'sinksEarly apart'],
  ['gameOverDue', 'noGameOver apart'],
  ['gameOverDue', 'sunkThenGameOver apart'],
  ['fiveShips', 'fourShips apart'],
  ['fleetRandom', 'sameFleet'],
  ['exitAfterWin', 'crashesOnWin'],
  ['sharesPort', 'keepsPort'],
  ['usualFleet', 'diagonal'],
  ['usualFleet', 'knowsOwnNames', {}, 'exitAfterWin'],
  ['strayDatagrams', 'crashesOnStray'],
  ['strayDatagrams', 'chatters', {}, 'announces'],
  ['repeatedShot', 'repeatMisses'],
];

for (const [name, quirks, options, alsoRun] of DEFECTS) {
  const verdicts = verdictsOn(quirks, alsoRun ? [name, alsoRun] : [name], options);
  test(`"${quirks}" costs ${name} and nothing else`, async () => {
    const judged = await verdicts;
    const expected = caseNamed(name).isOpen ? [[], [name]] : [[name], []];
    assert.equal(
      [namesWith('fail', judged), namesWith('note', judged)],
      expected,
      reportOn(judged),
    );
  });
}

test('every case has a client that breaks it', () => {
  const unproven = CASES.filter(({ name }) => !DEFECTS.some(([broken]) => broken === name));
  // That takes a sandbox, so its clients are in test/grading/.
  assert.equal(
    unproven.map(({ name }) => name),
    ['destination'],
  );
});

test.run();
