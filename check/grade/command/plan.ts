import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { quote } from '../../../game/text.js';
import { isWithin } from '../../platform.js';
import { assertSandboxWorks } from '../../sandbox/tools.js';
import { SetupError, setupFailure } from '../../setup-error.js';
import type { ClassOptions } from '../class.js';
import { ARCHIVE } from '../intake/archive.js';
import { itemAt } from '../intake/download.js';
import { withOwnNames } from '../intake/names.js';
import { readOverrides } from '../intake/overrides.js';
import { listSubmissions, submissionOf } from '../intake/submissions.js';
import { readRubric } from '../rubric.js';
import { matchClass, readGradebook, type Gradebook } from '../sheets/gradebook.js';
import type { GradeRequest } from './options.js';

export interface Plan extends Omit<ClassOptions, 'signal' | 'onGraded' | 'warn'> {
  readonly gradebook?: Gradebook;
}

/** Where a path leads, even if its end does not exist yet. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}

async function readClass(
  { source, one }: GradeRequest,
  staging: string,
): ReturnType<typeof listSubmissions> {
  try {
    const item = itemAt(realpathSync(source));
    if (one) return { submissions: withOwnNames([submissionOf(item)]), ignored: [] };
    if (item.isFolder || ARCHIVE.test(item.name)) return await listSubmissions(item.path, staging);
  } catch (error) {
    throw error instanceof SetupError ? error : setupFailure(`read ${quote(source)}`, error);
  }
  throw new SetupError(
    `${quote(source)} is neither a folder nor a ZIP. For one project, use --one.`,
  );
}

/** Finds all that is wrong with a request before anything is written. `staging` is an empty folder. */
export async function plan(request: GradeRequest, staging: string): Promise<Plan> {
  const { settings, jobs, column } = request;
  const rubric = readRubric(request.rubric);
  const gradebook = request.gradebook ? readGradebook(request.gradebook, column) : undefined;
  const { submissions, ignored } = await readClass(request, staging);
  const [source, out] = [
    realPath(request.source),
    realPath(request.out ?? join(staging, 'results')),
  ];
  if (submissions.length === 0)
    throw new SetupError(`${quote(request.source)} holds no submission.`);
  if (isWithin(out, source) || submissions.some(({ name }) => isWithin(source, join(out, name)))) {
    throw new SetupError(
      'The folder of submissions is never changed, so --out must lie outside it.',
    );
  }
  const matched = gradebook ? matchClass(gradebook, submissions) : submissions;
  const overrides = request.commands
    ? readOverrides(request.commands, submissions, console.error)
    : new Map();
  if (settings.isContained) {
    await assertSandboxWorks().catch((error: unknown) => {
      throw new SetupError(
        `${(error as Error).message} With --no-sandbox, the submissions run with your own rights.`,
      );
    });
  }
  const own = [request.commands, request.rubric, request.gradebook].map(
    (path) => path && realPath(path),
  );
  for (const path of ignored.filter((one) => !own.includes(one))) {
    console.error(`${quote(basename(path))} is no student's work, and is left out.`);
  }
  const folders = [itemAt(source).isFolder ? source : dirname(source), staging];
  return {
    folders,
    out,
    submissions: matched,
    overrides,
    rubric,
    gradebook,
    settings,
    jobs,
    copiesFiles: !request.one,
  };
}
