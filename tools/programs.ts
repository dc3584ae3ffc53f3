// The bundles that commands/launch.ts runs, each with V8's compiled code for it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import type { Program } from '../commands/launch.js';
import { required } from '../game/result.js';
import { PROJECT_ROOT } from './sources.js';

const PROGRAMS: readonly Program[] = ['battleship', 'mini', 'referee'];
const FOLDER = new URL('dist/bundles/', PROJECT_ROOT);

async function bundleOf(program: Program): Promise<string> {
  const { outputFiles } = await build({
    stdin: {
      contents: `import { main } from './main.js'; import { run } from './${program}.js'; main(run);`,
      resolveDir: fileURLToPath(new URL('dist/commands/', PROJECT_ROOT)),
    },
    external: ['bonjour-service', '*/inspector.js'],
    define: { 'import.meta.url': 'launcherUrl' },
    // A script of `node:vm` cannot import, so what is left outside is required.
    supported: { 'dynamic-import': false },
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'cjs',
    write: false,
  });
  return `(function (require, launcherUrl) {${required(outputFiles[0]).text}})`;
}

/** With every function, which V8 would otherwise compile only when it is first called. */
function compiled(source: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  // The result is accepted only under the flags that are set when it is made.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

mkdirSync(FOLDER, { recursive: true });
for (const program of PROGRAMS) {
  const source = await bundleOf(program);
  writeFileSync(new URL(`${program}.js`, FOLDER), source);
  writeFileSync(new URL(`${program}.v8`, FOLDER), compiled(source));
}
