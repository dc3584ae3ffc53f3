import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../../game/text.js';
import type { Limits } from '../../client/family.js';
import { startClient } from '../../client/process.js';
import { describeExit, seconds } from '../../conversation.js';
import { lineAsWords, shellWord } from '../../platform.js';
import { SetupError } from '../../setup-error.js';
import { promiseOf } from './recipe.js';
import { filesIn } from './unpack.js';

export const BUILD_LIMITS: Limits = { memoryMb: 2048, tasks: 256 };
export const BUILD_TIMEOUT_MS = 120_000;

const NOT_FOUND =
  /^(?:sh: \d+|\/bin\/sh: \d+|make(?:\[\d+\])?): ([\w+.-]+): (?:(?:command )?not found|No such file or directory)$/im;
/** An object file or a library is marked executable at times. */
const NOT_A_PROGRAM = /\.(o|a|so|dylib|class)$/;

export class BuildFailure extends SetupError {
  constructor(
    message: string,
    readonly log: string,
  ) {
    super(message);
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

/** Runs a build, in `contain` if that is given, and gives the command for the program that it made. */
export async function build(
  line: string,
  folder: string,
  contain?: (words: readonly string[]) => string[],
): Promise<string | undefined> {
  const before = programsIn(folder);
  const words = lineAsWords(`exec </dev/null 2>&1; ${line}`);
  const builder = await startClient(contain?.(words) ?? words, {
    folder,
    limits: contain && BUILD_LIMITS,
  });
  const timeout = AbortSignal.timeout(BUILD_TIMEOUT_MS);
  timeout.addEventListener('abort', builder.stop);
  const exit = await builder.exit.finally(builder.stop);
  const log = builder.output();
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
  const [program] = made.map(([file]) => file).sort((a, b) => promiseOf(b) - promiseOf(a));
  return program && shellWord(`./${program}`);
}
