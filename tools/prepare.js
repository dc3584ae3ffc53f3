// Runs before the build, so it is not TypeScript. It makes a global install work from source.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: gitUrl } = process.env;

// npm 10 and 11 would report success, and leave a link to a temporary clone that it then deletes.
if (gitUrl && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error('A global install from a git URL needs the option --install-links.');
  process.exit(1);
}

// A global install leaves out the compiler.
if (!existsSync('node_modules/typescript')) {
  execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' });
}
