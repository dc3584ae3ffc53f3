import { readdirSync, readFileSync } from 'node:fs';

/** This module runs from dist/tools/. */
export const PROJECT_ROOT = new URL('../../', import.meta.url);

export const DIAGRAM_FOLDER = 'docs/machines/';

/** A file of the project, by its path. */
export function readSource(path: string): string {
  return readFileSync(new URL(path, PROJECT_ROOT), 'utf8');
}

/** The paths of the TypeScript modules in a folder of the project. */
export function modulesIn(folder: string): string[] {
  return readdirSync(new URL(folder, PROJECT_ROOT), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
    .map((name) => `${folder}/${name}`)
    .sort();
}

/** All that these modules export, as pairs of name and value. */
export async function exportsOf(paths: readonly string[]): Promise<[string, unknown][]> {
  const modules = paths.map(
    (path) => import(`../${path.replace(/\.ts$/, '.js')}`) as Promise<object>,
  );
  return (await Promise.all(modules)).flatMap((module) => Object.entries(module));
}
