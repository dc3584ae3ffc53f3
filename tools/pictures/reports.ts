// What the commands print that have no screen.
import { SMALL_WINDOW, textLine } from '../../render/frame.js';
import { run } from './command.js';
import { screenSvg } from './svg.js';

/** Times differ with each run and each machine, so they are left out. */
function withoutTimes(text: string): string {
  return text.replace(/[\d.]+ ms */g, (time) => '… ms'.padEnd(time.length));
}

function report(line: string, folder: string): string {
  const printed = withoutTimes(run(line, folder)).split('\n');
  const lines = [
    textLine(`$ battleship ${line}`, 'title'),
    ...printed.map((text) => textLine(text)),
  ];
  return screenSvg(lines, SMALL_WINDOW.columns);
}

export const REPORTS = {
  arena: (folder: string) => report('arena --seed 1', folder),
  tournament: (folder: string) => report('tournament easy normal hard --seed 1', folder),
};
