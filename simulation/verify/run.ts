// npm run verify
import { EXIT } from '../../commands/shared/arguments.js';
import { runOnAllCores } from '../../io/processes/workers.js';
import { allModels } from './models.js';
import { PRODUCT } from './programs.js';
import { ABSTRACTIONS } from './report.js';
import type { Finding } from './worker.js';

const jobs = [...allModels(PRODUCT).keys()];
let failed = 0;
console.log(`${ABSTRACTIONS}\n`);
await runOnAllCores(new URL('worker.js', import.meta.url), jobs, (finding: Finding) => {
  console.log(`${finding.report}\n`);
  if (finding.hasFailed) failed++;
});
console.log(`${jobs.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? EXIT.failure : EXIT.ok;
