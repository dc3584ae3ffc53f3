// Installs programs such as node@24 or npm@12 into FOLDER/node_modules/.bin, apart from the project:
//   node test/install/fetch-tools.js FOLDER PACKAGE...
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, ...packages] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
// The package `node` gets its binary in an install script, which npm 12 runs only if allowed.
writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { node: true } }));
execFileSync('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...packages], {
  cwd: folder,
  stdio: 'inherit',
});
