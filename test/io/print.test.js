// Messages on standard error, on a terminal and in a pipe.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { printMessage } from '../../dist/io/terminal/print.js';

function printed(text, columns) {
  const [{ error }, before] = [console, process.stderr.columns];
  let output;
  console.error = (lines) => (output = lines);
  process.stderr.columns = columns;
  try {
    printMessage(text);
  } finally {
    console.error = error;
    process.stderr.columns = before;
  }
  return output;
}

const TWO_FAULTS = 'The roster has two faults:\n\n  Row 2 has no name.';

test('on a terminal a message breaks between words, and keeps its own line ends', () => {
  assert.is(printed(TWO_FAULTS, 20), 'The roster has two\nfaults:\n\n  Row 2 has no name.');
});

test('in a pipe a message stays as it is', () => {
  assert.is(printed(TWO_FAULTS, undefined), TWO_FAULTS);
});

test('a path that is wider than the terminal is not cut in two', () => {
  const text = 'Cannot read /home/ann/class/bots/roster.csv: no such file.';
  assert.is(printed(text, 20), text);
});

test.run();
