// Runs each uvu test file in a process of its own: node test/run.js [file or folder]...
// uvu exits 0 after several kinds of failure, so its counts are checked as well as its exit code.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

// An open socket keeps uvu alive for ever. An install test on a busy machine takes minutes.
const FILE_TIMEOUT_MS = 600_000;

function testFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith('.test.js'));
  return names.sort().map((name) => join(path, name));
}

function faultOf(source, error, { total, passed, skipped, notRun }) {
  const occurrences = (pattern) => source.match(pattern)?.length ?? 0;
  if (error) return error.killed ? 'it did not end' : `it exited with ${error.code}`;
  if (occurrences(/^\s*\w+\.only\(/gm) > 0) return '.only was left in';
  if (occurrences(/= suite\(/g) > occurrences(/^\s*\w+\.run\(\)/gm)) return 'a suite is never run';
  if (notRun.length > 0 && process.env.CI === 'true') return 'CI must run every test';
  if (total + notRun.length === 0) return 'it ran no test';
  if (skipped > 0) return 'it skips a test';
  return passed < total ? 'a test or a hook threw' : undefined;
}

function runFile(file) {
  return new Promise((resolve) => {
    const options = { timeout: FILE_TIMEOUT_MS, maxBuffer: 2 ** 26 };
    execFile(process.execPath, [file], options, (error, stdout, stderr) => {
      const output = stripVTControlCharacters(stdout + stderr);
      const [total, passed, skipped] = ['Total', 'Passed', 'Skipped'].map((label) =>
        Number(new RegExp(`^ {2}${label}: +(\\d+)$`, 'm').exec(output)?.[1] ?? 0),
      );
      const notRun = output.match(/(?<=^Not run: ).*/gm) ?? [];
      const fault = faultOf(readFileSync(file, 'utf8'), error, { total, passed, skipped, notRun });
      if (fault) console.log(`FAIL ${file}: ${fault}\n${output}`);
      else if (total > 0) console.log(`ok   ${file} (${passed})`);
      const need = /(?<=^Needs: ).*/m.exec(output)?.[0];
      const excuse =
        need && [`Not run in ${file}:`, ...notRun].join('\n  ') + `\nThese need ${need}`;
      resolve({ passed, failed: fault ? Math.max(1, total - passed) : 0, notRun, excuse });
    });
  });
}

// No test may touch the real home folder.
const home = mkdtempSync(join(tmpdir(), 'battleship-home-'));
process.on('exit', () => rmSync(home, { recursive: true }));
for (const kind of ['STATE', 'DATA', 'CONFIG', 'CACHE']) process.env[`XDG_${kind}_HOME`] = home;

const paths = process.argv.slice(2);
const queue = (paths.length > 0 ? paths : ['test']).flatMap(testFiles);
const results = [];
const workers = Array.from({ length: Math.min(4, availableParallelism()) }, async () => {
  while (queue.length > 0) results.push(await runFile(queue.shift()));
});
await Promise.all(workers);
const sum = (count) => results.reduce((total, result) => total + count(result), 0);
const passed = sum((result) => result.passed);
const failed = sum((result) => result.failed);
const notRun = sum((result) => result.notRun.length);
for (const { excuse } of results) if (excuse) console.log(`\n${excuse}\n`);
console.log(`${passed} passed, ${failed} failed${notRun > 0 ? `, ${notRun} not run` : ''}`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
