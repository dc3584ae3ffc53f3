// A copy of what a student handed in, for the person who has to read it.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Unpacker, UNPACK_LIMITS } from '../intake/archive.js';
import type { Submission } from '../intake/submission.js';
import { unpack } from '../intake/unpack.js';

/**
 * Unpacks it into its folder of the results, and gives the copy's name. Each version has a copy of
 * its own, so none is ever replaced. There is none if it cannot be unpacked: its trial says why.
 */
export async function copyFiles(
  out: string,
  { name, parts, texts = [] }: Submission,
  version: string,
): Promise<string | undefined> {
  const copy = `files-${version}`;
  const [path, draft] = [join(out, name, copy), join(out, name, `.${copy}`)];
  if (existsSync(path)) return copy;
  try {
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    await unpack(parts, draft);
    const unpacker = new Unpacker(UNPACK_LIMITS);
    // As a .txt file, a page that the student typed is shown, and not run.
    for (const text of texts)
      unpacker.copy(text.path, join(draft, text.name.replace(/(\.txt)?$/, '.txt')));
    renameSync(draft, path);
    return copy;
  } catch {
    rmSync(draft, { recursive: true, force: true });
    return undefined;
  }
}
