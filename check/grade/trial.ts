// One submission, from its file to its verdicts. Each trial has a process of its own.
import { describeError, causeOf } from '../../machines/failure.js';
import { CASES } from '../cases.js';
import { checkClient, USUAL_JOBS, type CheckOptions, type Timing } from '../check.js';
import { findProgram, programOf } from '../client/command.js';
import { USUAL_INPUT } from '../client/spelling.js';
import { legible } from '../report/explanation.js';
import { caseReport, type CaseReport } from '../report/formats.js';
import { rerunOf } from '../report/rerun.js';
import { hasTerminal } from '../runner.js';
import { inJail } from '../sandbox/jail.js';
import { findInJail, openSandbox } from '../sandbox/sandbox.js';
import { runTool } from '../sandbox/tools.js';
import { SetupError } from '../setup-error.js';
import { build, BuildFailure, missingTool } from './intake/build.js';
import type { Override } from './intake/overrides.js';
import { guessRecipe } from './intake/recipe.js';
import { unpack } from './intake/unpack.js';

/** All that a result depends on, beside the submission. */
export interface Settings extends Timing {
  readonly isStrict: boolean;
  readonly isContained: boolean;
}

export interface TrialJob {
  readonly path: string;
  readonly settings: Settings;
  readonly override: Override;
  /** An empty folder to work in. */
  readonly workshop: string;
  /** The tutor's folders. */
  readonly hidden: readonly string[];
}

/** How a submission was built and run. */
export interface Recipe extends Override {
  readonly language?: string;
  readonly passedOver?: readonly string[];
}

export interface Trial {
  readonly recipe?: Recipe;
  /** Why it was not run. */
  readonly failure?: string;
  readonly cases?: readonly CaseReport[];
  /** What the client showed, or the end of a build that failed. */
  readonly screen?: readonly string[];
}

export const WORKSHOP = { megabytes: 256, files: 50_000 };
const HOME = '/submission';
const ASK_TUTOR = 'Give its commands with --commands.';

class Trier {
  recipe?: Recipe;
  private readonly find: typeof findInJail;

  constructor(private readonly job: TrialJob) {
    this.find = job.settings.isContained ? findInJail : findProgram;
  }

  async run(): Promise<Trial> {
    const { path, settings, workshop, hidden } = this.job;
    if (settings.isContained) {
      const options = `size=${WORKSHOP.megabytes}m,nr_inodes=${WORKSHOP.files}`;
      await runTool(['mount', '-t', 'tmpfs', '-o', options, 'workshop', workshop]);
    }
    const folder = await unpack(path, workshop);
    const { run, input = USUAL_INPUT, startInput } = await this.prepare(folder);
    const options: CheckOptions = {
      ...settings,
      command: [run],
      folder,
      input,
      startInput,
      // As a person would run it. Behind a pipe, most programs hold their output back.
      usesTerminal: hasTerminal(this.find),
      cases: CASES,
      jobs: USUAL_JOBS,
      // Other submissions have the other cores.
      cores: 1,
      sandbox: settings.isContained
        ? await openSandbox({ folder, home: HOME, hidden }, [run])
        : undefined,
    };
    const { cases, screen } = await checkClient(options);
    const rerun = rerunOf(['battleship'], options, settings.isContained);
    return { cases: cases.map((one) => caseReport(one, rerun)), screen: legible(screen) };
  }

  /** Settles the commands, and builds. */
  private async prepare(folder: string): Promise<Recipe & { run: string }> {
    const { override, settings, hidden } = this.job;
    const guess = guessRecipe(folder);
    if (!guess && !override.run && !override.build) {
      throw new SetupError(`It has no Java, Python, Node, Ruby, C or C++ program. ${ASK_TUTOR}`);
    }
    const line = override.build ?? guess?.build;
    const passedOver = override.run ? [] : guess?.passedOver;
    const recipe = {
      ...override,
      language: guess?.language,
      passedOver,
      build: line,
      run: override.run ?? guess?.run,
    };
    this.recipe = recipe;
    const tools = [line, recipe.run].flatMap((one) => (one && programOf([one], folder)) ?? []);
    const missing = tools.find((tool) => !tool.includes('/') && !this.find(tool, folder));
    if (missing) throw new SetupError(missingTool(missing));

    const contain = (words: readonly string[]): string[] =>
      inJail({ folder, home: HOME, access: 'write', hidden }, words);
    const made = line && (await build(line, folder, settings.isContained ? contain : undefined));
    const run = recipe.run ?? made;
    if (!run) throw new SetupError(`Its build made no program. ${ASK_TUTOR}`);
    return (this.recipe = { ...recipe, run });
  }
}

/** Whatever is wrong with the submission is part of the result. */
export async function tryOut(job: TrialJob): Promise<Trial> {
  const trier = new Trier(job);
  const result = await trier.run().catch((error: unknown): Trial => {
    if (error instanceof BuildFailure)
      return { failure: error.message, screen: legible(error.log.split('\n')) };
    if (error instanceof SetupError) return { failure: error.message };
    const { syscall, code = '' } = error as NodeJS.ErrnoException;
    return {
      failure: syscall
        ? `It cannot be read or unpacked: ${causeOf(code)}.`
        : `The checker failed: ${describeError(error)}`,
    };
  });
  return { recipe: trier.recipe, ...result };
}
