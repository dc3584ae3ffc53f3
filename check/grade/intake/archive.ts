// Writes out the files of an archive or a folder, within limits, and never outside the target.
import { isUtf8 } from 'node:buffer';
import {
  chmodSync,
  copyFileSync,
  createWriteStream,
  mkdirSync,
  readdirSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
// Node 21 and 22.1 have no `zlib.crc32`.
import crc32 from 'crc-32';
import { extract as extractTar, list as listTar, type ReadEntry } from 'tar';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { printable, quote } from '../../../game/text.js';
import { causeOf } from '../../../machines/failure.js';
import { SetupError } from '../../setup-error.js';

export interface Limits {
  readonly megabytes: number;
  readonly files: number;
}

/** For a submission and all the archives inside it together. */
export const UNPACK_LIMITS = { megabytes: 100, files: 10_000, depth: 3 };

/** The kinds that can be opened. */
export const ARCHIVE = /\.(zip|tar|tgz|tar\.gz)$/i;
const ZIP = /\.zip$/i;
/** What a student's computer adds, and no program needs. */
const LITTER = /(^|\/)(__MACOSX|\.git|\.?venv|__pycache__|\.DS_Store|Thumbs\.db|\._[^/]*)(\/|$)/;
const UTF8_NAMES = 0x800;
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };
const METHODS: Readonly<Record<number, string>> = {
  9: 'Deflate64',
  12: 'BZip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

export function refuse(fault: string): never {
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

/** macOS writes UTF-8 names without saying so, and Windows CP437. Backslashes become slashes. */
function nameOf({ fileNameRaw, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? UTF8_NAMES : 0;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

async function eachInZip(
  archive: string,
  take: (name: string, entry: Entry, zip: ZipFile) => unknown,
): Promise<void> {
  const zip = await yauzl.openPromise(archive, { decodeStrings: false, autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      if (!name.endsWith('/') && !LITTER.test(name)) await take(name, entry, zip);
    }
  } finally {
    zip.close();
  }
}

function isWantedInTar({ type, path }: ReadEntry): boolean {
  return /^(Old|Contiguous)?File$/.test(type) && !LITTER.test(path);
}

/** The paths of the files in an archive or a folder. */
export async function namesIn(source: string): Promise<string[]> {
  if (statSync(source).isDirectory()) return filesIn(source, Infinity);
  const names: string[] = [];
  if (ZIP.test(source)) await eachInZip(source, (name) => names.push(name));
  else {
    const onReadEntry = (entry: ReadEntry): void => {
      if (isWantedInTar(entry)) names.push(entry.path.replace(/^\.\//, ''));
    };
    await listTar({ file: source, strict: true, onReadEntry });
  }
  return names;
}

const modeFor = (mode: number): number => (mode & 0o100 ? 0o755 : 0o644);

/** Counts each file against the limits before it is written. */
export class Unpacker {
  private files = 0;
  private bytes = 0;

  constructor(private readonly limits: Limits) {}

  /** Copies a file or a folder. */
  copy(source: string, target: string): void {
    for (const file of statSync(source).isDirectory() ? filesIn(source) : ['']) {
      const [from, to] = [join(source, file), join(target, file)];
      const { size, mode } = statSync(from);
      this.admit(file, size);
      mkdirSync(dirname(to), { recursive: true });
      copyFileSync(from, to);
      chmodSync(to, modeFor(mode));
    }
  }

  /** `name` is what the archive is called, if its file has another name. */
  async open(archive: string, target: string, name = basename(archive)): Promise<void> {
    try {
      mkdirSync(target, { recursive: true });
      if (!ZIP.test(name)) this.untar(archive, target);
      else await eachInZip(archive, (...entry) => this.unzip(target, ...entry));
    } catch (error) {
      if (error instanceof SetupError) throw error;
      const { syscall, code = '', message } = error as NodeJS.ErrnoException;
      const kind = ZIP.test(name) ? 'ZIP' : 'tar';
      const fault = syscall
        ? `cannot be unpacked: ${causeOf(code)}`
        : `is damaged, or is no ${kind} file (${printable(message.replace(/\. .*|\.$/, ''))})`;
      refuse(`${quote(name)} ${fault}`);
    }
  }

  private async unzip(target: string, name: string, entry: Entry, zip: ZipFile): Promise<void> {
    const mode = entry.externalFileAttributes >>> 16;
    if ((mode & FILE_TYPE.mask) === FILE_TYPE.link) return;
    // yauzl stops an entry that is longer than it claims.
    this.admit(name, entry.uncompressedSize);
    if (entry.isEncrypted()) refuse('it is locked with a password');
    if (!entry.canDecodeFileData()) {
      const method = METHODS[entry.compressionMethod] ?? `method ${entry.compressionMethod}`;
      refuse(
        `its file ${quote(name)} is compressed with ${method}, which cannot be read here. Pack it again as an ordinary ZIP`,
      );
    }
    const path = join(target, name);
    mkdirSync(dirname(path), { recursive: true });
    let checksum = 0;
    const stream = await zip.openReadStreamPromise(entry);
    const written = pipeline(stream, createWriteStream(path, { mode: modeFor(mode) }));
    stream.on('data', (chunk: Buffer) => (checksum = crc32.buf(chunk, checksum)));
    await written;
    if (checksum >>> 0 !== entry.crc32) throw new Error(`${quote(name)} fails its checksum`);
  }

  private untar(archive: string, target: string): void {
    const filter = (path: string, found: unknown): boolean => {
      const entry = found as ReadEntry;
      if (!isWantedInTar(entry)) return false;
      this.admit(path, entry.size);
      entry.mode = modeFor(entry.mode ?? 0);
      return true;
    };
    extractTar({
      file: archive,
      cwd: target,
      sync: true,
      strict: true,
      preserveOwner: false,
      filter,
    });
  }

  private admit(name: string, bytes: number): void {
    const { megabytes, files } = this.limits;
    if (/^\/|^[a-z]:\/|(^|\/)\.\.(\/|$)/i.test(name))
      refuse(`its file ${quote(name)} escapes its folder`);
    if (++this.files > files) refuse(`it has more than ${files} files`);
    if ((this.bytes += bytes) > megabytes * 2 ** 20)
      refuse(`it unpacks to more than ${megabytes} MB`);
  }
}
