// One submission, from its files to its verdicts. Each trial has a process of its own.
import { describeError, causeOf } from '../../machines/failure.js';
import { CASES } from '../cases.js';
import {
  assertStartable,
  checkClient,
  USUAL_JOBS,
  type CheckOptions,
  type Timing,
} from '../check.js';
import { findProgram, programOf } from '../client/command.js';
import { USUAL_INPUT } from '../client/spelling.js';
import { legible } from '../report/explanation.js';
import { caseReport } from '../report/formats.js';
import { rerunOf } from '../report/rerun.js';
import { hasTerminal } from '../runner.js';
import { inJail } from '../sandbox/jail.js';
import { findInJail, openSandbox } from '../sandbox/sandbox.js';
import { runTool } from '../sandbox/tools.js';
import { SetupError } from '../setup-error.js';
import { deadlineIn } from '../suite.js';
import { filesIn } from './intake/archive.js';
import { BuildFailure, buildWhatIsUsed, missingTool } from './intake/build.js';
import type { Override } from './intake/overrides.js';
import { dropByteOrderMarks, guessRecipes, promiseOf, type Guess } from './intake/recipe.js';
import { unpack, type Part } from './intake/unpack.js';
import { bestOf, type Tried } from './rivals.js';
import { findStart } from './start-input.js';
import type { Recipe, Trial } from './trial-result.js';

/** All that a result depends on, beside the submission. */
export interface Settings extends Timing {
  readonly isStrict: boolean;
  readonly isContained: boolean;
}

export interface TrialJob {
  readonly parts: readonly Part[];
  readonly settings: Settings;
  readonly override: Override;
  /** An empty folder to work in. */
  readonly workshop: string;
  /** The tutor's folders. */
  readonly hidden: readonly string[];
}

export const WORKSHOP = { megabytes: 256, files: 50_000 };
const HOME = '/submission';
const ASK_TUTOR = 'Give its commands with --commands.';
const README = /(^|\/)[^/]*read[ _-]?me[^/]*$/i;
const MAX_PROGRAMS = 5;
/** Room for a small JVM, and its share of the checker. Gradescope gives 768 MB in all. */
const BYTES_A_CLIENT = 128 * 2 ** 20;

function failed(error: unknown): Trial {
  if (error instanceof BuildFailure)
    return { failure: error.message, screen: legible(error.lines) };
  if (error instanceof SetupError) return { failure: error.message };
  const { syscall, code = '' } = error as NodeJS.ErrnoException;
  return {
    failure: syscall
      ? `It cannot be read or unpacked: ${causeOf(code)}.`
      : `The checker failed: ${describeError(error)}`,
  };
}

function clientsAtOnce(): number {
  const room = Math.floor((process.constrainedMemory() || Infinity) / BYTES_A_CLIENT);
  return Math.max(2, Math.min(USUAL_JOBS, room));
}

/** Builds and checks the programs of one submission. */
class Trier {
  private readonly find: typeof findInJail;
  private readonly queue: Guess[];
  private deadline?: AbortSignal;

  constructor(
    private readonly job: TrialJob,
    private readonly folder: string,
  ) {
    this.find = job.settings.isContained ? findInJail : findProgram;
    const { build, run } = job.override;
    const guesses = guessRecipes(folder, (tool) => this.find(tool, folder) !== undefined);
    const [first] = guesses;
    const isNamed = ({ entry }: Guess): boolean => run?.includes(entry) ?? false;
    if ((build ?? run) === undefined) this.queue = guesses;
    else {
      const guess = guesses.find(isNamed) ?? first;
      const steps = { build: build ?? guess?.build, run: run ?? guess?.run, obstacle: undefined };
      const without = build ? undefined : guess?.without;
      this.queue = [{ language: '', entry: '', promise: 0, ...guess, ...steps, without }];
    }
  }

  async run(): Promise<Trial> {
    const { queue } = this;
    const [first] = queue;
    if (!first)
      throw new SetupError(
        `It has no Java, Python, Node, Ruby, C, C++ or C# program. ${ASK_TUTOR}`,
      );
    // What cannot be built here says nothing for a lesser program beside it.
    if (first.obstacle) return { recipe: { language: first.language }, failure: first.obstacle };
    const tried: Tried[] = [];
    // A build may add to the queue.
    for (const guess of queue) {
      if (tried.length < MAX_PROGRAMS)
        tried.push({ ...guess, trial: await this.tryOne(guess, false) });
    }
    const isSilent = tried.every(({ trial }) => !trial.cases) && !tried[0]?.trial.failure;
    if (isSilent) tried[0] = { ...first, trial: await this.tryOne(first, true) };
    return bestOf(
      tried,
      queue.slice(MAX_PROGRAMS).map(({ entry }) => entry),
    );
  }

  /** Beside other programs, one that never listens is not checked, unless it is the `isLastHope`. */
  private async tryOne(guess: Guess, isLastHope: boolean): Promise<Trial> {
    const { settings, override } = this.job;
    let recipe: Recipe = {
      ...override,
      language: guess.language,
      build: guess.build,
      run: guess.run,
    };
    try {
      const { notes, ...steps } = await this.prepare(guess);
      recipe = { ...recipe, ...steps };
      const bare = await this.optionsFor(steps.run);
      assertStartable(bare);
      const { startInput, listens } = await findStart(bare, bare.deadline);
      if (!listens && this.queue.length > 1 && !isLastHope) return { recipe };
      if (startInput !== override.startInput) {
        notes.push(
          `It asks for input before it starts, so the checker typed "${startInput ?? ''}" (\\n is Enter).`,
        );
      }
      const options = { ...bare, startInput };
      const { cases, screen } = await checkClient(options);
      const rerun = rerunOf(['battleship'], options, settings.isContained);
      const reports = cases.map((one) => caseReport(one, rerun));
      return { recipe: { ...recipe, startInput }, cases: reports, screen: legible(screen), notes };
    } catch (error) {
      return { recipe, ...failed(error) };
    }
  }

  private async optionsFor(run: string): Promise<CheckOptions & { deadline: AbortSignal }> {
    const { folder } = this;
    const { settings, override, hidden } = this.job;
    return {
      ...settings,
      command: [run],
      folder,
      input: override.input ?? USUAL_INPUT,
      startInput: override.startInput,
      // As a person would run it. Behind a pipe, most programs hold their output back.
      usesTerminal: hasTerminal(this.find),
      cases: CASES,
      jobs: clientsAtOnce(),
      // Other submissions have the other cores.
      cores: 1,
      deadline: (this.deadline ??= deadlineIn(settings.deadlineMs)),
      sandbox: settings.isContained
        ? await openSandbox({ folder, home: HOME, hidden }, [run])
        : undefined,
    };
  }

  /** Builds, and settles the commands. */
  private async prepare(guess: Guess): Promise<{ build?: string; run: string; notes: string[] }> {
    const { folder } = this;
    const { settings, hidden } = this.job;
    if (guess.obstacle) throw new SetupError(guess.obstacle);
    const tools = [guess.build, guess.run].flatMap(
      (one) => (one && programOf([one], folder)) ?? [],
    );
    const missing = tools.find((tool) => !tool.includes('/') && !this.find(tool, folder));
    if (missing) throw new SetupError(missingTool(missing));

    const contain = (words: readonly string[]): string[] =>
      inJail({ folder, home: HOME, access: 'write', hidden }, words);
    const { line, made, broken } = await buildWhatIsUsed(
      guess,
      folder,
      settings.isContained ? contain : undefined,
    );
    const [program, ...others] = made;
    const run = guess.run ?? program;
    if (!run) throw new SetupError(`Its build made no program. ${ASK_TUTOR}`);
    if (guess.run === undefined && guess.without && this.queue.length === 1) {
      const promise = (other: string): number => guess.promise + promiseOf(other) - promiseOf(run);
      this.queue.push(
        ...others.map((other) => ({ ...guess, entry: other, promise: promise(other), run: other })),
      );
    }
    const notes = broken.map(
      (path) => `${path} does not compile. The program does not use it, so it was left out.`,
    );
    return { build: line, run, notes };
  }
}

async function tryUnpacked(job: TrialJob): Promise<Trial> {
  const { parts, settings, workshop } = job;
  if (parts.length === 0) throw new SetupError('No file was handed in, only text or a link.');
  if (settings.isContained) {
    const options = `size=${WORKSHOP.megabytes}m,nr_inodes=${WORKSHOP.files}`;
    await runTool(['mount', '-t', 'tmpfs', '-o', options, 'workshop', workshop]);
  }
  const folder = await unpack(parts, workshop);
  const lacksReadme = !filesIn(folder, Infinity).some(
    (path) => README.test(path) && !path.includes('node_modules/'),
  );
  const marked = dropByteOrderMarks(folder);
  const trial = await new Trier(job, folder).run().catch(failed);
  const note = `A byte-order mark, which some compilers refuse, was taken off the start of ${marked.join(', ')}.`;
  return {
    ...trial,
    lacksReadme,
    notes: [...(marked.length > 0 ? [note] : []), ...(trial.notes ?? [])],
  };
}

/** Whatever is wrong with the submission is part of the result. */
export function tryOut(job: TrialJob): Promise<Trial> {
  return tryUnpacked(job).catch(failed);
}
