// A seat's token on disk: `<key>.<pid>.json` in the user's state folder, holding a `KeptSeat`.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../machines/failure.js';
import type { SeatKey } from '../../machines/client/token-store.js';
import type { KeptToken } from '../app/store.js';
import { isRunning, startOf } from '../processes/running.js';
import { removeLeftovers, withLock, writeWhole } from './drafts.js';
import { userFolders } from './folders.js';

const VERSION = 1;
/** Longer than the longest grace time. */
const STALE_MS = 14 * 24 * 3_600_000;

interface KeptSeat {
  readonly version: number;
  readonly token: string;
  /** The process that started the client: as a rule, one terminal's shell. */
  readonly parent: number;
  /** When the client's process started, where the system tells. */
  readonly start?: string;
}

/** Nothing, for a file that is damaged, of a later version, or just taken by another client. */
function readSeat(path: string): KeptSeat | undefined {
  try {
    if (Date.now() - statSync(path).mtimeMs > STALE_MS) rmSync(path);
    const seat = JSON.parse(readFileSync(path, 'utf8')) as KeptSeat;
    return seat.version === VERSION && /^[!-~]{1,1000}$/.exec(seat.token)?.[0] === seat.token
      ? seat
      : undefined;
  } catch {
    return undefined;
  }
}

function writeSeat(path: string, token: string): void {
  const seat = { version: VERSION, token, parent: process.ppid, start: startOf(process.pid) };
  writeWhole(path, `${JSON.stringify(seat)}\n`, 0o600);
}

/** Takes over the file of a client that has died, and returns its token. */
function claim(folder: string, key: string, mine: string): string | null {
  removeLeftovers(folder, (name) => name.endsWith('.json'));
  const orphans = readdirSync(folder).flatMap((name) => {
    const [, itsKey, pid] = /^(\w+)\.(\d+)\.json$/.exec(name) ?? [];
    const path = join(folder, name);
    const seat = pid ? readSeat(path) : undefined;
    return seat && itsKey === key && !isRunning(Number(pid), seat.start) ? { ...seat, path } : [];
  });
  const isFromHere = ({ parent }: KeptSeat): number => Number(parent === process.ppid);
  const [seat] = orphans.sort((a, b) => isFromHere(b) - isFromHere(a));
  if (!seat) return null;
  renameSync(seat.path, mine);
  writeSeat(mine, seat.token);
  return seat.token;
}

/**
 * Only a run with the same `command` and referee gets a seat back. A folder that cannot be used
 * costs a call of `failed`, and never the game.
 */
export function claimSeat(
  { command, host, port }: SeatKey,
  failed: (folder: string, code: string) => void,
): KeptToken {
  const folder = join(userFolders().state, 'seats');
  function inFolder<Value>(run: () => Value): Value | null {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return run();
    } catch (error) {
      failed(folder, codeOf(error));
      return null;
    }
  }

  const key = createHash('sha256')
    .update(JSON.stringify([command, host, port]))
    .digest('hex');
  const mine = join(folder, `${key}.${process.pid}.json`);
  return {
    // Two clients that start together must not take the same seat.
    token: inFolder(() => withLock(join(folder, `${key}.json`), () => claim(folder, key, mine))),
    keep: (token) =>
      void inFolder(() => {
        if (token === null) rmSync(mine, { force: true });
        else writeSeat(mine, token);
      }),
  };
}
