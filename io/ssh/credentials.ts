// The two files of the SSH port: its own key, and the host's password.
import { createHash, timingSafeEqual } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ssh2 from 'ssh2';
import { accept, refuse, type Result } from '../../game/result.js';
import { legibleLine } from '../../game/text.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import type { Verdict } from '../../machines/ssh/guest.js';
import { withLock, writeWhole } from '../files/drafts.js';
import { userFolders } from '../files/folders.js';

export interface HostKey {
  /** The private key, in OpenSSH's format. */
  readonly text: string;
  /** As `ssh` shows it. */
  readonly fingerprint: string;
}

function sha256(bytes: Buffer | string): Buffer {
  return createHash('sha256').update(bytes).digest();
}

function readOrMakeKey(path: string): string {
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // Two referees that start together must end up with one key.
    withLock(path, () => {
      if (!existsSync(path))
        writeWhole(path, ssh2.utils.generateKeyPairSync('ed25519').private, 0o600);
    });
  }
  const text = readFileSync(path, 'utf8');
  // A copy, as from a backup, may have become readable by others.
  if (statSync(path).mode & 0o077) chmodSync(path, 0o600);
  return text;
}

/** It is made once. A damaged one is never replaced, because every guest's `ssh` would raise an alarm. */
export function hostKey(): Result<HostKey> {
  const path = join(userFolders().data, 'ssh', 'host_key');
  const unusable = (cause: string): Result<never> =>
    refuse('HOST_KEY', `Cannot use the SSH host key ${legibleLine(path)}: ${cause}.`);
  try {
    const text = readOrMakeKey(path);
    const key = ssh2.utils.parseKey(text);
    if (key instanceof Error || !key.isPrivateKey())
      return unusable('it is damaged, or has a passphrase. Move it away, and a new one is made');
    const fingerprint = `SHA256:${sha256(key.getPublicSSH()).toString('base64').replace(/=+$/, '')}`;
    return accept({ text, fingerprint });
  } catch (error) {
    return unusable(causeOf(codeOf(error)));
  }
}

/** The password is the file's first line. Spaces around it do not count, since nobody can see them. */
function readPassword(path: string): Result<string> {
  const unusable = (cause: string): Result<never> =>
    refuse('PASSWORD', `Cannot use the password file ${legibleLine(path)}: ${cause}.`);
  try {
    const [line = ''] = readFileSync(path, 'utf8').split(/[\r\n]/, 1);
    if (line.trim() === '') return unusable('its first line is empty');
    if (/[\0\ufffd]/.test(line)) return unusable('it is not text in UTF-8');
    return accept(line);
  } catch (error) {
    return unusable(causeOf(codeOf(error)));
  }
}

export interface PasswordFile {
  /** Why it cannot be used just now, if it cannot. */
  fault(): string | null;
  judge(guess?: string): Verdict;
}

/**
 * The file is read again for each login, so that a lounge that stays open can get a new password.
 * While it cannot be used, no guess is right: the old password may have been changed for a reason.
 */
export function openPasswordFile(path: string): Result<PasswordFile> {
  const first = readPassword(path);
  if (!first.ok) return first;
  const digest = (text: string): Buffer => sha256(text.trim().normalize());
  // A pipe can be read only once.
  const canChange = statSync(path).isFile();
  const read = (): Result<string> => (canChange ? readPassword(path) : first);
  return accept({
    fault() {
      const password = read();
      return password.ok ? null : password.reason;
    },
    judge(guess) {
      const password = read();
      if (!password.ok) return 'unusable';
      if (guess === undefined) return 'none';
      return timingSafeEqual(digest(guess), digest(password.value)) ? 'right' : 'wrong';
    },
  });
}
