// From what a student handed in to one folder of source.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../../game/text.js';
import { ARCHIVE, filesIn, refuse, Unpacker, UNPACK_LIMITS } from './archive.js';

/** A file or a folder of a submission. A folder with no name is the whole of it. */
export interface Part {
  readonly path: string;
  readonly name: string;
}

export const SOURCE = /\.(java|py|[cm]?[jt]s|rb|c|cc|cpp|cxx|cs)$/i;
export const OTHER_ARCHIVE = /\.(rar|7z|gz|bz2|xz)$/i;

/** Goes down through folders that hold nothing but one other folder, unless that is a Python package. */
function rootOf(folder: string): string {
  const [only, ...others] = readdirSync(folder, { withFileTypes: true });
  if (!only?.isDirectory() || others.length > 0) return folder;
  const inner = join(folder, only.name);
  return existsSync(join(inner, '__init__.py')) ? folder : rootOf(inner);
}

/** With its ending only cut off, "...zip" would name the folder above. */
const folderFor = (archive: string): string => archive.replace(/\.(\w+)$/, '-$1');

/** Puts a copy of a submission's files into the empty folder `target`, and gives their root. */
export async function unpack(parts: readonly Part[], target: string): Promise<string> {
  const unpacker = new Unpacker(UNPACK_LIMITS);
  const archives = parts.filter(({ path, name }) => ARCHIVE.test(name) && statSync(path).isFile());
  for (const { path, name } of archives) {
    await unpacker.open(path, archives.length === 1 ? target : join(target, folderFor(name)), name);
  }
  // Files that were handed in beside an archive belong among its own.
  const root = rootOf(target);
  for (const { path, name } of parts.filter((part) => !archives.includes(part))) {
    unpacker.copy(path, join(root, name));
  }

  for (let depth = 1; ; depth++) {
    const files = filesIn(target, Infinity);
    // Beside source, an archive is an old version or the assignment's own.
    if (files.some((file) => SOURCE.test(file))) return rootOf(target);
    const inner = files.filter((file) => ARCHIVE.test(file)).map((file) => join(target, file));
    if (inner.length === 0) {
      const unread = files.find((file) => OTHER_ARCHIVE.test(file));
      if (unread) refuse(`${quote(unread)} is neither a ZIP nor a .tar.gz. Pack it again as one`);
      return rootOf(target);
    }
    if (depth > UNPACK_LIMITS.depth)
      refuse(`it has archives more than ${UNPACK_LIMITS.depth} deep`);
    for (const archive of inner) {
      await unpacker.open(archive, folderFor(archive));
      rmSync(archive);
    }
  }
}
