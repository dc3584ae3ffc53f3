import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from '../../../game/text.js';
import type { Limits } from '../../client/family.js';
import { startClient } from '../../client/process.js';
import { describeExit, seconds } from '../../conversation.js';
import { lineAsWords, shellWord } from '../../platform.js';
import { SetupError } from '../../setup-error.js';
import { filesIn } from './archive.js';
import type { Steps } from './steps.js';
import { promiseOf, type Guess } from './recipe.js';

export const BUILD_LIMITS: Limits = { memoryMb: 2048, tasks: 256 };
export const BUILD_TIMEOUT_MS = 120_000;

const NOT_FOUND =
  /^(?:sh: \d+|\/bin\/sh: \d+|make(?:\[\d+\])?): ([\w+.-]+): (?:(?:command )?not found|No such file or directory)$/im;
/** An object file or a library is marked executable at times. */
const NOT_A_PROGRAM = /\.(o|a|so|dylib|class)$|CMakeFiles\//;

const KEPT_LOG_CHARACTERS = 200_000;
const ERROR = /\berror\b|undefined reference/i;
const SHOWN_LINES = { before: 2, inAll: 40 };

/** A compiler reports some errors only once others are out of the way. */
const MAX_BUILDS = 3;

type Contain = (words: readonly string[]) => string[];

export class BuildFailure extends SetupError {
  /** The part of the log that has its first error. Later errors often only follow from that. */
  readonly lines: readonly string[];
  private readonly errors: readonly string[];

  constructor(message: string, log: string) {
    super(message);
    const lines = log.trimEnd().split('\n');
    const first = lines.findIndex((line) => ERROR.test(line));
    const latest = lines.length - SHOWN_LINES.inAll;
    const start = Math.max(0, first < 0 ? latest : Math.min(latest, first - SHOWN_LINES.before));
    this.lines = lines.slice(start, start + SHOWN_LINES.inAll);
    this.errors = lines.filter((line) => ERROR.test(line));
  }

  /** Whether an error is in the file at this path of the submission. */
  blames(path: string): boolean {
    const places = this.errors.map((line) => line.replace(/[:(]\d.*/, ''));
    return places.some(
      (place) => place === path || (/^[./]/.test(place) && place.endsWith(`/${path}`)),
    );
  }
}

export function missingTool(tool: string): string {
  return `This machine lacks ${quote(tool)}. That is our problem, not the student's: install it, and grade again.`;
}

/** Each executable file, with when it was written. */
function programsIn(folder: string): Map<string, number> {
  const files = filesIn(folder, Infinity).map((file) => ({
    file,
    stats: lstatSync(join(folder, file)),
  }));
  const programs = files.filter(
    ({ file, stats }) => stats.mode & 0o100 && !NOT_A_PROGRAM.test(file),
  );
  return new Map(programs.map(({ file, stats }) => [file, stats.mtimeMs]));
}

/** Runs a build, in `contain` if that is given, and gives the commands for the programs that it made. */
async function build(
  { build: line, project }: Steps,
  folder: string,
  contain?: Contain,
): Promise<string[]> {
  if (!line) return [];
  if (project) {
    // An earlier build may have left a link there.
    const path = join(folder, project.path);
    rmSync(dirname(path), { recursive: true, force: true });
    mkdirSync(dirname(path));
    writeFileSync(path, project.text);
  }
  let log = '';
  const before = programsIn(folder);
  const words = lineAsWords(`exec </dev/null 2>&1; ${line}`);
  const builder = await startClient(contain?.(words) ?? words, {
    folder,
    limits: contain && BUILD_LIMITS,
    onOutput: (text) => (log += text.slice(0, KEPT_LOG_CHARACTERS - log.length)),
  });
  const timeout = AbortSignal.timeout(BUILD_TIMEOUT_MS);
  timeout.addEventListener('abort', builder.stop);
  const exit = await builder.exit.finally(builder.stop);
  if (timeout.aborted)
    throw new BuildFailure(`The build took more than ${seconds(BUILD_TIMEOUT_MS)}.`, log);
  if (exit.code !== 0) {
    const tool = NOT_FOUND.exec(log)?.[1];
    // make says the same of a missing file as of a missing program.
    const isTool = tool !== undefined && (exit.code === 127 || log.includes('Error 127'));
    throw new BuildFailure(isTool ? missingTool(tool) : `${describeExit(exit, 'The build')}.`, log);
  }
  const made = [...programsIn(folder)].filter(
    ([file, writtenMs]) => before.get(file) !== writtenMs,
  );
  const programs = made.map(([file]) => file).sort((a, b) => promiseOf(b) - promiseOf(a));
  return programs.map((program) => shellWord(`./${program}`));
}

/** A file that does not compile is left out, and listed as `broken`, if the program can do without it. */
export async function buildWhatIsUsed(
  guess: Guess,
  folder: string,
  contain?: Contain,
): Promise<{ line?: string; made: string[]; broken: string[] }> {
  const broken: string[] = [];
  let steps: Steps = guess;
  let firstFailure: BuildFailure | undefined;
  for (let builds = 1; ; builds++) {
    try {
      return { line: steps.build, made: await build(steps, folder, contain), broken };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      firstFailure ??= error;
      const blamed = filesIn(folder, Infinity).filter((path) => error.blames(path));
      broken.push(...blamed);
      const next = blamed.includes(guess.entry) ? undefined : guess.without?.(broken);
      const isNew =
        next && (next.build !== steps.build || next.project?.text !== steps.project?.text);
      if (!isNew || builds === MAX_BUILDS) throw firstFailure;
      steps = next;
    }
  }
}
