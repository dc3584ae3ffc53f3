// The checker, inside the namespaces that `check --sandbox` makes for it.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkClient, type CheckOptions } from '../../check/check.js';
import { CASES } from '../../check/cases.js';
import { isFile } from '../../check/client/command.js';
import { serve } from '../../check/sandbox/apart.js';
import { isWithin } from '../../check/platform.js';
import { openSandbox } from '../../check/sandbox/sandbox.js';

serve(async (options: CheckOptions, onProgress) => {
  const folder = realpathSync('.');
  const named = options.command.flatMap((word) => [word, ...word.split(/\s+/)]);
  const shown = named
    .map((word) => resolve(word))
    .filter((path) => isFile(path) && !isWithin(path, folder) && !isWithin(path, '/usr'));
  const sandbox = await openSandbox({ folder, home: folder, shown }, options.command);
  // The plans are told apart by identity, which they lost on the way here.
  const cases = CASES.filter(({ id }) => options.cases.some((one) => one.id === id));
  return checkClient({ ...options, cases, sandbox, onProgress });
});
