import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import { CASES, caseNamed } from '../../dist/check/cases.js';
import { Gate } from '../../dist/check/gate.js';
import { judge } from '../../dist/check/judge/verdicts.js';
import { textReport } from '../../dist/check/report/formats.js';
import { runCases } from '../../dist/check/suite.js';

export const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

export const clientWith = (quirks) => [
  process.execPath,
  pathOf('client.js'),
  ...quirks.split(' ').filter(Boolean),
];

// Most of a run is waiting, so a file starts all of its runs at once, a few at a time.
const gate = new Gate(14);

/** Runs the named cases, and holds those runs against every case. */
export function verdictsOn(quirks, names, options = {}) {
  return gate.together(async () => {
    const { runs } = await runCases({
      command: clientWith(quirks),
      cases: names.map(caseNamed),
      listenMs: 500,
      startUpMs: 20_000,
      patienceMs: 10_000,
      input: '{cell}',
      jobs: 8,
      ...options,
    });
    return judge(new Map(CASES.map(({ name }) => [name, runs.get(name) ?? []])), options.isStrict);
  });
}

export const namesWith = (verdict, judged) =>
  judged.filter((one) => one.verdict === verdict).map(({ name }) => name);

/** For a failing test to show: a run cannot be repeated, so its conversation is the only clue. */
export const reportOn = (judged) =>
  textReport(
    judged.filter(({ verdict }) => verdict !== 'pass'),
    () => undefined,
  );

/** `printed` grows, and `done` gives it with the exit code. */
export function startNode(args, options) {
  const child = spawn(process.execPath, args, options);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].on('data', (text) => (printed[name] += text));
  return { child, printed, done: once(child, 'close').then(([code]) => ({ code, ...printed })) };
}

/** Starts the check command. `done` gives its exit code and all that it printed. */
export const startChecker = (...args) => startCheckerOn(process.platform, {}, args);

/** The same, in a Node that takes itself to be on `platform`. */
export function startCheckerOn(platform, env, args) {
  const fake = `data:text/javascript,Object.defineProperty(process,'platform',{value:'${platform}'})`;
  const program = ['--import', fake, pathOf('../../dist/cli.js'), 'check', ...args];
  return startNode(program, { env: { ...process.env, ...env } });
}

const root = mkdtempSync(join(tmpdir(), 'check-'));
process.on('exit', () => rmSync(root, { recursive: true }));

/** A folder that lasts as long as this process. */
export const scratch = () => mkdtempSync(join(root, 'a'));

/** Starts the test now, since most of it is waiting. */
export function testAtOnce(name, body) {
  const outcome = body();
  outcome.catch(() => undefined);
  test(name, () => outcome);
}
