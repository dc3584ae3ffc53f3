import { required } from '../../game/result.js';
import { serveJobs } from '../../io/processes/workers.js';
import { allModels } from './models.js';
import { PRODUCT } from './programs.js';
import { reportOf } from './report.js';
import { explore } from './search.js';

export interface Finding {
  readonly report: string;
  readonly hasFailed: boolean;
}

serveJobs((index: number): Finding => {
  const model = required(allModels(PRODUCT)[index]);
  const verdict = explore(model);
  return { report: reportOf(model, verdict), hasFailed: verdict.failure !== undefined };
});
