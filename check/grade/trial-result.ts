// What came of building and checking one submission.
import type { CaseReport } from '../report/formats.js';
import type { Override } from './intake/overrides.js';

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
  /** What the client showed, or the first errors of a build that failed. */
  readonly screen?: readonly string[];
  /** What had to be done to get it running. */
  readonly notes?: readonly string[];
  readonly lacksReadme?: boolean;
  /** The cases whose verdicts hang on something that a person must decide. */
  readonly doubt?: { readonly reason: string; readonly ids: readonly number[] };
}
