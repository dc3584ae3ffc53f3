import { attach } from '../check/attach.js';
import { CASES } from '../check/cases.js';
import { checkClient, type Checked } from '../check/check.js';
import type { Judged } from '../check/judge/verdicts.js';
import { stopAllClients } from '../check/client/process.js';
import { LOOPBACK } from '../check/platform.js';
import { SetupError } from '../check/setup-error.js';
import { describeEntry, type Rerun } from '../check/report/explanation.js';
import { hasPassed, jsonReport, junitReport, textReport } from '../check/report/formats.js';
import { runApart } from '../check/sandbox/apart.js';
import { holdsPrivateFiles } from '../check/sandbox/sandbox.js';
import { assertSandboxWorks } from '../check/sandbox/tools.js';
import { tickingBar } from '../io/terminal/progress.js';
import { exitCodeFor, onStopSignal } from '../io/processes/signals.js';
import { EXIT, Stop, UsageError } from './shared/arguments.js';
import {
  parseRequest,
  type AttachRequest,
  type Reports,
  type SuiteRequest,
} from './shared/check-options.js';
import { openReport, type Report } from './shared/outputs.js';

const JSON_REPORT = {
  name: 'a JSON report of a check',
  start: /^\{\s*"cases":\s*\[\s*(\],\s*"totals"|\{\s*"id":\s*\d+,\s*"title":.*\s*"verdict")/,
};
const JUNIT_REPORT = {
  name: 'a JUnit report of a check',
  start: /^<\?xml [^]*<testsuite name="Classic Battleship conformance"/,
};

type Outputs = Partial<Record<keyof Reports, Report>>;

function writeReports({ json, junit }: Outputs, cases: readonly Judged[], rerun: Rerun): void {
  json?.write(jsonReport(cases, rerun));
  // This clock starts with the program.
  junit?.write(junitReport(cases, rerun, performance.now()));
}

function openReports(paths: Reports): Outputs {
  const json = paths.json ? openReport(paths.json, JSON_REPORT, EXIT.usage) : undefined;
  const junit = paths.junit ? openReport(paths.junit, JUNIT_REPORT, EXIT.usage) : undefined;
  if (json?.file && json.file === junit?.file)
    throw new UsageError('--json and --junit name the same file.');
  // No report of an earlier check is left to mislead.
  const files = { json: json?.file ? json : undefined, junit: junit?.file ? junit : undefined };
  writeReports(files, [], () => undefined);
  return { json, junit };
}

function report(outputs: Outputs, cases: readonly Judged[], rerun: Rerun): number {
  const { stdout } = process;
  stdout.write(textReport(cases, rerun, stdout.isTTY && stdout.hasColors()));
  writeReports(outputs, cases, rerun);
  return hasPassed(cases) ? EXIT.ok : EXIT.failure;
}

async function check(request: SuiteRequest, onProgress: (done: number) => void): Promise<Checked> {
  if (!request.isContained) return checkClient({ ...request, onProgress });
  await assertSandboxWorks();
  if (holdsPrivateFiles(process.cwd())) {
    throw new SetupError(
      "The client would see all of the current folder. Use --sandbox from the client's own.",
    );
  }
  const worker = new URL('workers/check.js', import.meta.url);
  return runApart(worker, request, { isContained: true, onProgress });
}

async function runSuite(request: SuiteRequest, outputs: Outputs): Promise<number> {
  if (!LOOPBACK.canBroadcast) {
    console.error(
      `On this system the client is given ${LOOPBACK.broadcast} as its broadcast address.`,
    );
  }
  const progress = tickingBar('Checking', request.cases.length);
  // The clients are in process groups of their own, which Ctrl-C does not reach.
  process.on('exit', stopAllClients);
  const release = onStopSignal((signal) => {
    progress.clear();
    process.exit(exitCodeFor(signal));
  });
  progress.update(0);
  const { cases } = await check(request, (done) => progress.update(done)).finally(() => {
    progress.stop();
    release();
  });
  return report(outputs, cases, request.rerun);
}

async function runAttached(request: AttachRequest, outputs: Outputs): Promise<number> {
  const { address, port } = request;
  const interruption = new AbortController();
  let interruptedCode: number | undefined;
  const release = onStopSignal((signal) => {
    interruptedCode = exitCodeFor(signal);
    interruption.abort();
  });
  console.error(`Start your client with ${address} ${port}, and play. Ctrl-C ends the game early.`);
  const cases = await attach({
    ...request,
    signal: interruption.signal,
    onEntry: (entry) => console.error(describeEntry(entry)),
  }).finally(release);
  console.log();
  const code = report(outputs, cases, () => undefined);
  const unseen = CASES.filter(({ id }) => !cases.some((one) => one.id === id));
  console.log(`Not shown by this game: ${unseen.map(({ id }) => id).join(', ')}`);
  return interruptedCode ?? code;
}

export async function run(args: string[]): Promise<number> {
  const request = parseRequest(args);
  if (request === 'list') {
    console.log(CASES.map(({ id, title }) => `${String(id).padStart(2)}  ${title}`).join('\n'));
    return EXIT.ok;
  }
  const outputs = openReports(request);
  try {
    return await (request.mode === 'suite'
      ? runSuite(request, outputs)
      : runAttached(request, outputs));
  } catch (error) {
    throw error instanceof SetupError ? new Stop(error.message, EXIT.usage) : error;
  }
}
