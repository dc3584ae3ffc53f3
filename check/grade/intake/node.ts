// How a program for Node is built and run.
import { posix } from 'node:path';
import { orElse, pathWord } from '../../platform.js';
import type { Machine, Source, Steps } from './steps.js';

interface Manifest {
  readonly scripts?: { readonly start?: unknown };
  readonly dependencies?: object;
}

const MAX_NAMED_PACKAGES = 5;

export function node(
  main: Source,
  sources: readonly Source[],
  files: readonly Source[],
  { holds }: Machine,
): Steps {
  const text = files.find(({ path }) => path === 'package.json')?.text ?? '{}';
  const manifest = orElse(() => ({ ...(JSON.parse(text) as Manifest) }), {});
  const lacking = Object.keys(manifest.dependencies ?? {}).filter(
    (name) =>
      !holds(`node_modules/${name}`) &&
      sources.some((source) => ["'", '"'].some((mark) => source.text.includes(mark + name + mark))),
  );
  if (lacking.length > 0) {
    const named = lacking.slice(0, MAX_NAMED_PACKAGES).join(', ');
    const more = lacking.length > MAX_NAMED_PACKAGES ? ' and more' : '';
    return {
      obstacle: `It needs npm packages that it does not include (${named}${more}), and a build has no network to fetch them from. Hand it in with its node_modules.`,
    };
  }
  const script = /^node\s+(\S+)/.exec(String(manifest.scripts?.start))?.[1];
  const started = script && posix.normalize(script);
  if (sources.some(({ path }) => path === started))
    return { run: `node ${pathWord(started ?? '')}` };
  if (!/ts$/i.test(main.path)) return { run: `node ${pathWord(main.path)}` };

  const own = 'node_modules/typescript/bin/tsc';
  const compiler = holds(own) ? `node ${own}` : 'tsc';
  return {
    build: holds('tsconfig.json') ? compiler : `${compiler} ${pathWord(main.path)}`,
    run: `node ${pathWord(started ?? main.path.replace(/ts$/i, 'js'))}`,
  };
}
