// The bundles that commands/shared/launch.ts runs.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Program } from '../commands/shared/launch.js';
import { PROJECT_ROOT } from './sources.js';

const PROGRAMS: readonly Program[] = ['battleship', 'mini', 'referee'];
/** As deep as commands/shared/, so that a path from `import.meta.url` leads to the same file. */
const FOLDER = new URL('dist/commands/bundles/', PROJECT_ROOT);

/** The sources are modules, and so strict. A CommonJS file is strict only if it says so first. */
const PREAMBLE = `'use strict';
const bundleUrl = require('node:url').pathToFileURL(__filename).href;`;

rmSync(FOLDER, { recursive: true, force: true });
for (const program of PROGRAMS) {
  await build({
    stdin: {
      contents: `import { main } from './shared/main.js'; import { run } from './${program}.js'; main(run);`,
      resolveDir: fileURLToPath(new URL('dist/commands/', PROJECT_ROOT)),
    },
    outfile: fileURLToPath(new URL(`${program}.cjs`, FOLDER)),
    external: ['bonjour-service', 'ssh2', '*/inspector.js'],
    banner: { js: PREAMBLE },
    define: { 'import.meta.url': 'bundleUrl' },
    // Node's own modules load faster by `require`.
    supported: { 'dynamic-import': false },
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'cjs',
  });
}
