// The checker, inside the namespaces that `check --sandbox` makes for it.
import { realpathSync } from 'node:fs';
import { checkClient, type CheckOptions } from '../../check/check.js';
import { CASES } from '../../check/cases.js';
import { serve } from '../../check/sandbox/apart.js';
import { filesNamedBy, openSandbox } from '../../check/sandbox/sandbox.js';

serve(async (options: CheckOptions, onProgress) => {
  const folder = realpathSync('.');
  const shown = filesNamedBy(options.command, folder);
  const sandbox = await openSandbox({ folder, home: folder, shown }, options.command);
  // The plans are told apart by identity, which they lost on the way here.
  const cases = CASES.filter(({ id }) => options.cases.some((one) => one.id === id));
  return checkClient({ ...options, cases, sandbox, onProgress });
});
