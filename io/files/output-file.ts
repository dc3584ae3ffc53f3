// The one rule for every option that names an output: it may replace an earlier output of its own
// kind or an empty file, and write to a pipe or a device. It never touches any other file.
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { codeOf } from '../../machines/failure.js';
import { removeLeftovers, writeWhole } from './drafts.js';

export interface OutputKind {
  /** As in "a trace". */
  readonly name: string;
  /** How every release has begun such a file, within its first kilobyte. */
  readonly start: RegExp;
}

const START_BYTES = 1024;
/** A file may be writable where no new one can take its place, as when it alone is mounted. */
const NOT_REPLACEABLE = ['EACCES', 'EBUSY', 'EPERM', 'EROFS'];

function startOf(path: string): string {
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(START_BYTES)];
  const length = readSync(file, start);
  closeSync(file);
  return new TextDecoder().decode(start.subarray(0, length));
}

/** Whether an output of this kind may go there. It may throw. */
export function mayReplace(path: string, kind: OutputKind): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return !stats?.isFile() || stats.size === 0 || kind.start.test(startOf(path));
}

/** For `/dev/stdout` and the like, wherever the shell has sent it. */
export function ownStreamAt(path: string): NodeJS.WriteStream | undefined {
  const stats = path.startsWith('/dev/') ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return [process.stdout, process.stderr].find(({ fd }) => {
    const { dev, ino } = fstatSync(fd);
    return dev === stats?.dev && ino === stats.ino;
  });
}

/**
 * The file that a report would replace, through any links; nothing for a pipe or a device. It throws
 * if that could not be written, and leaves all as it was.
 */
export function fileAt(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile() && !stats.isDirectory()) {
    // To open a named pipe and close it would end its reader's input.
    accessSync(path, constants.W_OK);
    return undefined;
  }
  closeSync(openSync(path, 'a'));
  const file = realpathSync(path);
  if (!stats) rmSync(file);
  return file;
}

/** Whole or not at all, with the mode of the file that it replaces. */
export function replaceFile(file: string, text: string): void {
  removeLeftovers(dirname(file), (name) => name === basename(file));
  const mode = existsSync(file) ? statSync(file).mode : undefined;
  try {
    writeWhole(file, text, mode);
    if (mode !== undefined) chmodSync(file, mode);
  } catch (error) {
    if (!NOT_REPLACEABLE.includes(codeOf(error))) throw error;
    writeFileSync(file, text);
  }
}
