import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { orElse } from '../../platform.js';
import { keyOf } from '../table.js';
import { filesIn } from './unpack.js';

export interface Submission {
  readonly name: string;
  readonly path: string;
}

const ARCHIVE = /\.(zip|rar|7z|tar|t?gz|bz2|xz)$/i;
/** What the results' folder holds beside the submissions' own. */
const TAKEN = ['marks.csv', 'index.html'];

/** Each archive or folder is a submission. `ignored` names the other files. */
export function listSubmissions(folder: string): { submissions: Submission[]; ignored: string[] } {
  const isFolder = (file: string): boolean =>
    orElse(() => statSync(join(folder, file)).isDirectory(), false);
  const files = readdirSync(folder)
    .filter((file) => !/^(\.|__MACOSX$)/.test(file))
    .sort();
  const taken = new Set(TAKEN);
  // Folders choose first, so that beside its own unpacked copy a ZIP keeps its ending.
  const submissions = [
    ...files.filter(isFolder),
    ...files.filter((file) => !isFolder(file) && ARCHIVE.test(file)),
  ].map((file) => {
    let name = isFolder(file) ? file : file.replace(/\.zip$/i, '');
    for (let copy = 1; taken.has(keyOf(name)); copy++)
      name = copy === 1 ? file : `${file} (${copy})`;
    taken.add(keyOf(name));
    return { name, path: join(folder, file) };
  });
  return {
    submissions: submissions.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    ignored: files.filter((file) => !isFolder(file) && !ARCHIVE.test(file)),
  };
}

/** Changes whenever the submission's files do. It rejects for one that cannot be read. */
export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  const stats = statSync(path);
  for (const file of stats.isDirectory() ? filesIn(path) : stats.isFile() ? [''] : []) {
    const { size, mode } = statSync(join(path, file));
    hash.update(JSON.stringify([file, size, mode & 0o100]));
    await pipeline(createReadStream(join(path, file)), hash, { end: false });
  }
  return hash.digest('hex');
}
