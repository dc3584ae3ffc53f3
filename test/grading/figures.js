// Grades 30 submissions with the real window, and prints the time and the marks of each run:
//   node test/grading/figures.js [runs] [folder to keep the results in]
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { pathOf, scratch } from '../check/support.js';
import { battleship, folderOf, zipOf } from './support.js';

const QUIRKS =
  'deaf deafLater neverAnnounces listen=1 udpPort=4321 lowerCase lineEnd=none mute auto tinyShips sinksEarly takesExtraShot sameFleet staysOnWin asksName';

const folder = scratch();
const examples = pathOf('../../examples/class');
const commands = ['submission,run,start_input'];
for (const name of readdirSync(examples).filter((one) => !one.endsWith('.zip'))) {
  for (const copy of [1, 2, 3]) {
    cpSync(join(examples, name), join(folder, `${name}-${copy}`), { recursive: true });
    if (name.startsWith('asks-name')) commands.push(`${name}-${copy},,Captain`);
  }
}
const client = zipOf({ 'client.mjs': readFileSync(pathOf('../check/client.js')) });
for (const quirk of QUIRKS.split(' ')) {
  folderOf({ [`${quirk}.zip`]: client }, folder);
  commands.push(`${quirk},node client.mjs listen=30 ${quirk},`);
}
const file = join(folderOf({ 'commands.csv': commands.join('\n') }), 'commands.csv');

const tables = new Set();
for (let run = 1; run <= Number(process.argv[2] ?? 1); run++) {
  const [out, startedAt, loads] = [scratch(), performance.now(), []];
  const meter = setInterval(() => loads.push(loadavg()[0]), 5000);
  await battleship(['grade', folder, '--out', out, '--commands', file]).done;
  clearInterval(meter);
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const load = loads.reduce((sum, one) => sum + one, 0) / loads.length;
  const rows = parse(readFileSync(join(out, 'marks.csv')), { columns: true });
  const marks = rows.map((row) => `${row.submission} ${row.mark || `${row.least}-${row.most}`}`);
  tables.add(marks.join());
  console.log(`Run ${run}: ${seconds} s, mean load ${load.toFixed(1)}\n${marks.join(', ')}\n`);
  if (process.argv[3]) cpSync(out, join(process.argv[3], `${run}`), { recursive: true });
}
console.log(tables.size === 1 ? 'Every run gave the same marks.' : 'The marks differ.');
