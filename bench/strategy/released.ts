// `adaptive` as it was released, built in memory from the repository's history.
import { execFileSync } from 'node:child_process';
import { posix } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { Stop } from '../../commands/shared/arguments.js';
import type { Opponent } from './opponents.js';

const RELEASE = '968c6cf';

function releasedSource(path: string): string {
  return execFileSync('git', ['show', `${RELEASE}:${path}`], {
    cwd: import.meta.dirname,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

const fromHistory: Plugin = {
  name: 'history',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ importer, path }) => ({
      namespace: 'history',
      path: posix.join(posix.dirname(importer), path).replace(/\.js$/, '.ts'),
    }));
    bundler.onLoad({ filter: /./ }, ({ path }) => ({
      contents: releasedSource(path),
      loader: 'ts',
    }));
  },
};

export async function releasedAdaptive(): Promise<Opponent> {
  const { outputFiles } = await build({
    entryPoints: ['game/adaptive/captain.ts'],
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
    plugins: [fromHistory],
  }).catch(() => {
    throw new Stop(`The released adaptive needs git, and a clone that has commit ${RELEASE}.`);
  });
  const code = outputFiles.map(({ text }) => text).join('');
  const released = (await import(`data:text/javascript,${encodeURIComponent(code)}`)) as {
    adaptiveCaptain: Opponent;
  };
  return released.adaptiveCaptain;
}
