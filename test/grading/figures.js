// Takes a sample class of 30 from Canvas's download to its gradebook, with the real window:
//   node test/grading/figures.js [folder to keep the files in]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { filesIn } from '../../dist/check/grade/intake/archive.js';
import { pathOf, scratch } from '../check/support.js';
import { battleship, folderOf, tarOf, zipOf } from './support.js';

const QUIRKS =
  'deaf deafLater neverAnnounces listen=1 udpPort=4321 lowerCase lineEnd=none mute auto tinyShips sinksEarly takesExtraShot sameFleet staysOnWin menu shipFirst';
const EXAMPLES = pathOf('../../examples/class');

/** A name and the bytes of a file, for each student. */
function handIns() {
  const examples = readdirSync(EXAMPLES).flatMap((name) => {
    const path = join(EXAMPLES, name);
    if (name.endsWith('.zip')) return [[name, readFileSync(path)]];
    const files = filesIn(path).map((file) => [file, readFileSync(join(path, file))]);
    return [
      [`${name}.zip`, zipOf(Object.fromEntries(files))],
      [`${name}.tar.gz`, tarOf(Object.fromEntries(files))],
    ];
  });
  const client = readFileSync(pathOf('../check/client.js'), 'utf8');
  const quirky = QUIRKS.split(' ').map((quirk) => [
    `${quirk}.mjs`,
    client.replace('process.argv.slice(2, -2)', JSON.stringify(['listen=30', quirk])),
  ]);
  return [...examples, ...quirky];
}

const download = { 'sample30_130_link.html': '' };
for (const [at, [name, bytes]] of handIns().entries()) {
  download[`sample${at + 1}${at % 10 === 9 ? '_LATE' : ''}_${101 + at}_${900 + at}_${name}`] =
    bytes;
}
// The last student hands nothing in.
const gradebook = [
  ['Student', 'ID', 'Section', 'Battleship (8)'],
  ['    Points Possible', '', '', '20.00'],
  ...Array.from({ length: 31 }, (_, at) => [`${at + 1}, Sample`, 101 + at, 'A', '']),
];
const cwd = folderOf(
  { 'submissions.zip': zipOf(download), 'grades.csv': stringify(gradebook) },
  resolve(process.argv[2] ?? scratch()),
);

async function grade() {
  const args = 'grade submissions.zip --out marks --gradebook grades.csv'.split(' ');
  const [startedAt, loads] = [performance.now(), [loadavg()[0]]];
  const meter = setInterval(() => loads.push(loadavg()[0]), 5000);
  const { code, stdout, stderr } = await battleship(args, { cwd }).done;
  clearInterval(meter);
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  const load = (loads.reduce((sum, one) => sum + one) / loads.length).toFixed(1);
  console.log(
    `${stdout}${stderr}Exit code ${code}, after ${seconds} s at a mean load of ${load}\n`,
  );
}

await grade();
const worksheet = join(cwd, 'marks/worksheet.csv');
const rows = parse(readFileSync(worksheet), { columns: true, bom: true }).map((row) =>
  row.status === 'not run' ? { ...row, final_mark: 11.5, comment: 'Shown in the lab.' } : row,
);
writeFileSync(worksheet, stringify(rows, { header: true }));
await grade();
console.log(readFileSync(join(cwd, 'marks/gradebook.csv'), 'utf8'));
