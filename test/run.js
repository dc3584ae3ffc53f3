// Runs each uvu test file in a process of its own: node test/run.js [file or folder]...
// uvu exits 0 after several kinds of failure, so its counts are checked as well as its exit code.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

// An open socket keeps uvu alive for ever.
const FILE_TIMEOUT_MS = 300_000;

function testFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith('.test.js'));
  return names.sort().map((name) => join(path, name));
}

function faultOf(source, error, { total, passed, skipped }) {
  const occurrences = (pattern) => source.match(pattern)?.length ?? 0;
  if (error) return error.killed ? 'it did not end' : `it exited with ${error.code}`;
  if (occurrences(/^\s*\w+\.only\(/gm) > 0) return '.only was left in';
  if (occurrences(/= suite\(/g) > occurrences(/^\s*\w+\.run\(\)/gm)) return 'a suite is never run';
  if (total === 0) return 'it ran no test';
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
      const fault = faultOf(readFileSync(file, 'utf8'), error, { total, passed, skipped });
      console.log(fault ? `FAIL ${file}: ${fault}\n${output}` : `ok   ${file} (${passed})`);
      resolve({ passed, failed: fault ? Math.max(1, total - passed) : 0 });
    });
  });
}

const paths = process.argv.slice(2);
const queue = (paths.length > 0 ? paths : ['test']).flatMap(testFiles);
let passed = 0;
let failed = 0;
const workers = Array.from({ length: Math.min(4, availableParallelism()) }, async () => {
  while (queue.length > 0) {
    const result = await runFile(queue.shift());
    passed += result.passed;
    failed += result.failed;
  }
});
await Promise.all(workers);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
