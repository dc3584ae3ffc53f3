// npm run pictures [-- name ...]: makes the manual's pictures anew, or only those that are named.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../sources.js';
import { PAGES } from './pages.js';
import { recording } from './recording.js';
import { REPORTS } from './reports.js';
import { screens } from './screens.js';

interface Picture {
  readonly name: string;
  readonly path: string;
  /** Commands run in `folder`, which is removed afterwards. */
  make(folder: string): string | Promise<string | Buffer>;
}

function picturesOf(makers: Record<string, Picture['make']>, ending: string): Picture[] {
  return Object.entries(makers).map(([name, make]) => ({
    name,
    path: `docs/pictures/${name}.${ending}`,
    make,
  }));
}

const SCREENS = Object.fromEntries(Array.from(await screens(), ([name, svg]) => [name, () => svg]));
const PICTURES: readonly Picture[] = [
  { name: 'recording', path: 'docs/game.svg', make: recording },
  ...picturesOf({ ...SCREENS, ...REPORTS }, 'svg'),
  ...picturesOf(PAGES, 'png'),
];

const known = PICTURES.map(({ name }) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`No picture is called "${unknown}". These are: ${known.join(', ')}.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'battleship-pictures-'));
try {
  for (const picture of PICTURES.filter(({ name }) => wanted.includes(name))) {
    const content = await picture.make(folder);
    writeFileSync(new URL(picture.path, PROJECT_ROOT), content);
    console.log(`${picture.path}: ${Math.ceil(Buffer.byteLength(content) / 1000)} kB`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
