// All that the checker does differently from one operating system to another.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const IS_LINUX = process.platform === 'linux';
export const IS_WINDOWS = process.platform === 'win32';

export const HAS_PROC = IS_LINUX && existsSync('/proc/net/tcp');

/** Only Linux is sure to have broadcast, and more than one address, on loopback. */
export const LOOPBACK = {
  canBroadcast: IS_LINUX,
  broadcast: IS_LINUX ? '127.255.255.255' : '127.0.0.1',
  /** Some clients know their own announcement by its address, so ours comes from another. */
  sender: IS_LINUX ? '127.0.0.2' : '127.0.0.1',
  /** Every address, where a broadcast may arrive under any. */
  ear: IS_LINUX ? '0.0.0.0' : '127.0.0.1',
  local: '127.0.0.1',
};

/** Of all of 127.0.0.0/8, macOS has only 127.0.0.1. */
export function isMissingAddress(address: string): boolean {
  return process.platform === 'darwin' && address.startsWith('127.') && address !== LOOPBACK.local;
}

/** Detached, a client leads a process group. On Windows it would get a console instead. */
export const SPAWN_OPTIONS = { detached: !IS_WINDOWS, windowsHide: true };

/** Ends a client with its process group or, on Windows, its descendants. */
export function killTree(pid: number, hasExited: boolean): void {
  if (!IS_WINDOWS) kill(-pid);
  // Once a client has exited, its number may be another program's.
  if (!IS_WINDOWS || hasExited) return;
  // By its whole path, since Windows would look in the client's folder first.
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', `${pid}`, '/t', '/f'], { stdio: 'ignore', windowsHide: true });
}

export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** For what the system may refuse to tell: processes come and go, and others' files are closed. */
export function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

export function isWithin(path: string, folder: string): boolean {
  return join(path, '/').startsWith(join(folder, '/'));
}

/** The words that run a command line. Windows has no `sh`, so there it is only split. */
export function lineAsWords(line: string): string[] {
  if (!IS_WINDOWS) return ['sh', '-c', line];
  return (line.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

/** Quotes a word for a POSIX shell or, on Windows, for PowerShell. */
export function shellWord(word: string): string {
  if ((IS_WINDOWS ? /^[\w:./\\-]+$/ : /^[\w@%+=:,./-]+$/).test(word)) return word;
  // PowerShell takes curly quotes for straight ones.
  return `'${IS_WINDOWS ? word.replace(/['\u2018-\u201b]/g, '$&$&') : word.replaceAll("'", "'\\''")}'`;
}

/** A path as such a word. One that starts with a dash would be read as an option. */
export function pathWord(path: string): string {
  return shellWord(/^[-@]/.test(path) ? `./${path}` : path);
}
