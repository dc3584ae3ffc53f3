// A file is written as a draft beside it, `<name>.<pid>.tmp`, and renamed when it is whole.
import { opendirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../machines/failure.js';
import { isRunning } from '../processes/running.js';

/** A lock is held for one small write, so an older one was left by a kill. */
const LOCK_MS = 1000;
const RETRY_MS = 2;
const LOCK = '.lock.tmp';

/** Blocks the whole thread. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** One at a time, so that a large folder takes no memory. */
export function* namesIn(folder: string): Generator<string> {
  const entries = opendirSync(folder, { bufferSize: 1024 });
  try {
    for (let entry = entries.readSync(); entry; entry = entries.readSync()) yield entry.name;
  } finally {
    entries.closeSync();
  }
}

/** A kill or a full disk leaves the old file or the new one, and never a part. */
export function writeWhole(path: string, text: string | Buffer, mode?: number): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

function isStale(lock: string): boolean {
  const stats = statSync(lock, { throwIfNoEntry: false });
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > LOCK_MS;
}

/** No other process runs this for the same `path` meanwhile. */
export function withLock<Value>(path: string, run: () => Value): Value {
  const lock = path + LOCK;
  for (;;) {
    try {
      writeFileSync(lock, '', { flag: 'wx' });
      break;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      if (isStale(lock)) rmSync(lock, { force: true });
      else pause(RETRY_MS);
    }
  }
  try {
    return run();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** Removes the drafts and locks that killed programs left of the files whose names `isOurs` takes. */
export function removeLeftovers(folder: string, isOurs: (name: string) => boolean): void {
  try {
    for (const name of namesIn(folder)) {
      const [, target, owner] = /^(.+)\.(\d+|lock)\.tmp$/.exec(name) ?? [];
      if (target === undefined || !isOurs(target)) continue;
      const path = join(folder, name);
      if (owner === 'lock' ? isStale(path) : !isRunning(Number(owner)))
        rmSync(path, { force: true });
    }
  } catch {
    // They do no harm, and whoever next uses the folder reports what is wrong with it.
  }
}
