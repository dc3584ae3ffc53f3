import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { printable, quote } from '../../../game/text.js';
import { causeOf } from '../../../machines/failure.js';
import { SetupError } from '../../setup-error.js';

/** For a submission and all the ZIPs inside it together. */
export const UNPACK_LIMITS = { megabytes: 100, files: 10_000, depth: 3 };

export const SOURCE = /\.(java|py|[cm]?js|rb|c|cc|cpp|cxx)$/i;
/** What a student's computer adds, and no program needs. */
const LITTER = /(^|\/)(__MACOSX|\.git|\.?venv|__pycache__|\.DS_Store|Thumbs\.db|\._[^/]*)(\/|$)/;
const UTF8_NAMES = 0x800;
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };

function refuse(fault: string): never {
  throw new SetupError(`Refused: ${fault}.`);
}

/** The paths of the plain files in a folder. A link is never followed: it could lead anywhere. */
export function filesIn(folder: string, most = UNPACK_LIMITS.files): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const inner of folders) {
    for (const entry of readdirSync(join(folder, inner), { withFileTypes: true })) {
      const path = inner + entry.name;
      if (LITTER.test(path)) continue;
      if (entry.isDirectory()) folders.push(`${path}/`);
      if (entry.isFile()) files.push(path);
    }
    if (files.length + folders.length > most) refuse(`it has more than ${most} files`);
  }
  return files.sort();
}

/** Writes a submission's files, and counts them against the limits first. */
class Unpacker {
  private files = 0;
  private bytes = 0;

  copy(source: string, target: string): void {
    for (const file of filesIn(source)) {
      const { size, mode } = statSync(join(source, file));
      this.count(size);
      this.place(join(target, file), mode, (path) => copyFileSync(join(source, file), path));
    }
  }

  async unzip(archive: string, target: string): Promise<void> {
    let zip: ZipFile | undefined;
    try {
      zip = await yauzl.openPromise(archive, { decodeStrings: false, autoClose: false });
      for await (const entry of zip.eachEntry()) await this.extract(zip, entry, target);
    } catch (error) {
      if (error instanceof SetupError) throw error;
      const { syscall, code = '', message } = error as NodeJS.ErrnoException;
      const fault = syscall
        ? `cannot be unpacked: ${causeOf(code)}`
        : `is damaged, or is no ZIP file (${printable(message.replace(/\. .*|\.$/, ''))})`;
      refuse(`${quote(basename(archive))} ${fault}`);
    } finally {
      zip?.close();
    }
  }

  private async extract(zip: ZipFile, entry: Entry, target: string): Promise<void> {
    // macOS writes UTF-8 names without saying so. This also turns backslashes into slashes.
    const name = yauzl.getFileNameLowLevel(UTF8_NAMES, entry.fileNameRaw, entry.extraFields, false);
    if (yauzl.validateFileName(name)) refuse(`its file ${quote(name)} escapes its folder`);
    const mode = entry.externalFileAttributes >>> 16;
    const isWanted =
      !name.endsWith('/') && !LITTER.test(name) && (mode & FILE_TYPE.mask) !== FILE_TYPE.link;
    if (!isWanted) return;
    if (entry.isEncrypted()) refuse('it is locked with a password');
    // yauzl stops an entry that is longer than it claims.
    this.count(entry.uncompressedSize);
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error(`${quote(name)} fails its checksum`);
    this.place(join(target, name), mode, (path) => writeFileSync(path, bytes));
  }

  private count(bytes: number): void {
    const { megabytes, files } = UNPACK_LIMITS;
    if (++this.files > files) refuse(`it has more than ${files} files`);
    if ((this.bytes += bytes) > megabytes * 2 ** 20)
      refuse(`it unpacks to more than ${megabytes} MB`);
  }

  private place(path: string, mode: number, write: (path: string) => void): void {
    mkdirSync(dirname(path), { recursive: true });
    write(path);
    chmodSync(path, mode & 0o100 ? 0o755 : 0o644);
  }
}

/** Goes down through folders that hold nothing but one other folder, unless that is a Python package. */
function rootOf(folder: string): string {
  const [only, ...others] = readdirSync(folder, { withFileTypes: true });
  if (!only?.isDirectory() || others.length > 0) return folder;
  const inner = join(folder, only.name);
  return existsSync(join(inner, '__init__.py')) ? folder : rootOf(inner);
}

/** Puts a copy of a ZIP's or a folder's files into the empty folder `target`, and gives their root. */
export async function unpack(source: string, target: string): Promise<string> {
  const unpacker = new Unpacker();
  const stats = statSync(source);
  if (stats.isDirectory()) unpacker.copy(source, target);
  else if (stats.isFile() && /\.zip$/i.test(source)) await unpacker.unzip(source, target);
  else refuse('it is no ZIP file. Unpack it into a folder');

  for (let depth = 1; ; depth++) {
    const files = filesIn(target, Infinity);
    const zips = files.filter((file) => /\.zip$/i.test(file)).map((file) => join(target, file));
    // Beside source, a ZIP is an old version or the assignment's own.
    if (zips.length === 0 || files.some((file) => SOURCE.test(file))) return rootOf(target);
    if (depth > UNPACK_LIMITS.depth) refuse(`it has ZIPs more than ${UNPACK_LIMITS.depth} deep`);
    for (const zip of zips) {
      // With its ending only cut off, "...zip" would name the folder above.
      await unpacker.unzip(zip, zip.replace(/\.zip$/i, '-zip'));
      rmSync(zip);
    }
  }
}
