import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, stopPrograms } from '../support/programs.js';
import { cellsOf, gameOf } from './support.js';

const CELLS = cellsOf(10).join('\n');
const MINI_MOVES = ['A1 B2 C3', ...cellsOf(4)].join('\n');

test.after.each(stopPrograms);

// Recorded with version 1.0.0. To see how a game differs, run the same command with that version.
for (const [commandLine, input, game] of [
  [
    'cli solo --seed 7',
    CELLS,
    [
      115,
      'f61680dfeddb',
      'You won in 58 shots. Level hard took 47 shots on this fleet in one try.',
    ],
  ],
  [
    'cli solo --seed 8 --level easy',
    CELLS,
    [
      146,
      '59a4cce1537c',
      'You lost after 73 shots. Level hard took 50 shots on this fleet in one try.',
    ],
  ],
  [
    'cli solo --seed 9 --level hard',
    CELLS,
    [
      90,
      '90ee104435a1',
      'You lost after 45 shots. Level hard took 48 shots on this fleet in one try.',
    ],
  ],
  [
    'cli solo --seed 7 --auto',
    '',
    [87, 'd90d27cd89a0', 'You won in 44 shots. Level hard took 47 shots on this fleet in one try.'],
  ],
  [
    'cli solo --seed 1 --auto --level easy --games 2',
    '',
    [
      203,
      'e6458fdec0c7',
      'You lost after 41 shots. Level hard took 47 shots on this fleet in one try.',
      'Score: you 0, opponent 1.',
      'You won in 61 shots. Level hard took 51 shots on this fleet in one try.',
      'Score: you 1, opponent 1.',
    ],
  ],
  [
    'mini solo --seed 3',
    MINI_MOVES,
    [12, '618248b001c4', "You lost after 6 shots. Your opponent's ship was at A1 B2 C3."],
  ],
  [
    'mini solo --seed 4',
    MINI_MOVES,
    [12, 'b5a84b591606', "You lost after 6 shots. Your opponent's ship was at A4 B3 C2."],
  ],
  [
    'mini solo --seed 3 --auto',
    '',
    [9, 'f06414615627', "You won in 5 shots. Your opponent's ship was at A1 B2 C3."],
  ],
]) {
  test(`${commandLine} plays the released game`, async () => {
    const { code, stdout } = await launch(commandLine, input).ended();
    assert.equal([code, ...gameOf(stdout)], [0, ...game]);
  });
}

test('a version 1 trace replays whole', async () => {
  const { code, stdout, stderr } = await launch(
    'cli replay test/released/trace-v1.jsonl --plain',
  ).ended();
  assert.equal([code, stderr], [0, '']);
  assert.equal(gameOf(stdout), [35, '461f1ad1e852', 'You won.']);
});

test.run();
