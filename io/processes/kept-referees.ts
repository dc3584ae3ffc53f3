// How a host finds its way back to the referees that it has started: one `<pid>.json` for each, in
// the user's state folder. A folder that cannot be used costs only that way back.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { tryTo } from '../../game/result.js';
import { writeWhole } from '../files/drafts.js';
import { userFolders } from '../files/folders.js';
import { isRunning, startOf } from './running.js';

const VERSION = 1;

/** A referee's flags, each with its value. A switch has an empty one. */
export type RefereeFlags = Readonly<Record<string, string | undefined>>;

export interface KeptReferee {
  readonly pid: number;
  readonly linkPort: number;
  /** The one that was asked for, and the one that it got. */
  readonly wantedPort: number;
  readonly port: number;
  readonly sshPort?: number;
  readonly flags: RefereeFlags;
}

interface Stored extends KeptReferee {
  readonly version: number;
  readonly start?: string;
  /** The program that is in it as its host. It may have been killed. */
  readonly host?: { readonly pid: number; readonly start?: string };
}

function folder(): string {
  return join(userFolders().state, 'lounges');
}

/** `isHosted` says whether this program is its host, or has left it. */
export function keepReferee(referee: KeptReferee, isHosted: boolean): void {
  const host = isHosted ? { pid: process.pid, start: startOf(process.pid) } : undefined;
  const stored: Stored = { ...referee, version: VERSION, start: startOf(referee.pid), host };
  tryTo(() => {
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    writeWhole(join(folder(), `${referee.pid}.json`), `${JSON.stringify(stored)}\n`, 0o600);
  });
}

export function forgetReferee({ pid }: KeptReferee): void {
  tryTo(() => rmSync(join(folder(), `${pid}.json`), { force: true }));
}

function readStored(name: string): Stored | undefined {
  const stored = JSON.parse(readFileSync(join(folder(), name), 'utf8')) as Stored;
  const isWhole = stored.linkPort > 0 && typeof stored.flags.host === 'string';
  return stored.version === VERSION && isWhole ? stored : undefined;
}

/** Those that run on with no host. Those that have ended are forgotten. */
export function stayedReferees(): KeptReferee[] {
  const stayed: KeptReferee[] = [];
  for (const name of tryTo(() => readdirSync(folder())) ?? []) {
    const stored = name.endsWith('.json') && tryTo(() => readStored(name));
    if (!stored) continue;
    if (!isRunning(stored.pid, stored.start)) forgetReferee(stored);
    else if (!isRunning(stored.host?.pid ?? 0, stored.host?.start)) stayed.push(stored);
  }
  return stayed;
}
