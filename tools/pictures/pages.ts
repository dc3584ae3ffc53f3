// The web pages, each with the command that makes it.
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { pageFile } from '../../inspect/page-file.js';
import { PROJECT_ROOT } from '../sources.js';
import { photograph } from './browser.js';
import { launch, run } from './command.js';

const PLAYGROUND = pageFile('playground').href;
const ROSTER = `name,command
Team Rudder,node wire-bot.js
The Admirals,hard
Sea Dogs,normal
Landlubbers,easy
`;
const STUDENTS = [
  'correct-python',
  'asks-name-node',
  'no-range-check-ruby',
  'does not compile.zip',
];

function urlOf(...path: string[]): string {
  return pathToFileURL(join(...path)).href;
}

function copyExample(path: string, folder: string): void {
  cpSync(new URL(`examples/${path}`, PROJECT_ROOT), join(folder, path), { recursive: true });
}

async function inspector(folder: string): Promise<Buffer> {
  const game = launch('solo --seed 7 --inspect', folder);
  try {
    for await (const line of createInterface(game.stderr)) {
      const [, url] = /^Inspector: (\S+)/.exec(line) ?? [];
      if (!url) continue;
      return await photograph(url, 750, async (page) => {
        game.stdin.write('B2\n');
        await page.locator('#wire .text').nth(3).waitFor();
        await page.locator('.here[data-state="Playing.MyTurn.Aiming"]').waitFor();
      });
    }
    throw new Error('"battleship solo --inspect" gave no address.');
  } finally {
    if (game.kill()) await once(game, 'exit');
  }
}

function contest(folder: string): Promise<Buffer> {
  copyExample('wire-bot.js', folder);
  writeFileSync(join(folder, 'class.csv'), ROSTER);
  run('tournament --roster class.csv --games 40 --seed 1 --move-time 10 --out contest', folder);
  return photograph(urlOf(folder, 'contest/index.html'), 704);
}

/** A second run in the same folder redoes next to nothing. */
function graded(page: string, height: number, folder: string): Promise<Buffer> {
  for (const student of STUDENTS) copyExample(`class/${student}`, folder);
  // 1 means that a person must look at some.
  run('grade class --out marks', folder, [0, 1]);
  return photograph(urlOf(folder, 'marks', page), height);
}

export const PAGES = {
  playground: () => photograph(`${PLAYGROUND}#v=1&scenario=tie&seed=1&step=12`, 800),
  'playground-lesson': () => photograph(`${PLAYGROUND}#lesson=2`, 800),
  inspector,
  contest,
  grading: (folder: string) => graded('index.html', 712, folder),
  'grading-student': (folder: string) => graded('no-range-check-ruby/feedback.html', 830, folder),
};
