// What Linux tells about sockets and processes. Elsewhere the lists are empty.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { HAS_PROC } from './platform.js';

export interface SocketRow {
  readonly port: number;
  readonly remotePort: number;
  readonly isListening: boolean;
  readonly unreadBytes: number;
  readonly inode: string;
}

/** Processes come and go while we read, and others' are closed to us. */
function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

async function readSockets(protocol: 'tcp' | 'udp'): Promise<SocketRow[]> {
  const tables = await Promise.all(
    ['', '6'].map((family) => readFile(`/proc/net/${protocol}${family}`, 'latin1').catch(() => '')),
  );
  const hex = (pair = ''): number => parseInt(pair.split(':')[1] ?? '', 16);
  return tables
    .flatMap((table) => table.split('\n').slice(1, -1))
    .map((line) => {
      const [, local, remote, state, queues, , , , , inode = ''] = line.trim().split(/\s+/);
      return {
        port: hex(local),
        remotePort: hex(remote),
        isListening: state === '0A',
        unreadBytes: hex(queues),
        inode,
      };
    });
}

const BATCH_MS = 20;
const batches = new Map<string, Promise<SocketRow[]>>();

/** The machine's sockets, a moment from now. Reading them is slow, so callers share a reading. */
export function sockets(protocol: 'tcp' | 'udp'): Promise<SocketRow[]> {
  const batch =
    batches.get(protocol) ??
    sleep(BATCH_MS).then(() => {
      batches.delete(protocol);
      return readSockets(protocol);
    });
  batches.set(protocol, batch);
  return batch;
}

interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  readonly startTicks: number;
}

function readProcess(pid: number): ProcessRow[] {
  const stat = orElse(() => readFileSync(`/proc/${pid}/stat`, 'latin1'), '');
  // The program's name comes first, in brackets, and may hold anything.
  const [state, parent, , session, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || state === 'Z') return [];
  return [{ pid, parent: Number(parent), session: Number(session), startTicks: Number(rest[15]) }];
}

/** The processes that adopt the orphans of ours: the first process, and our own forebears. */
function adopters(): number[] {
  const pids = [1];
  for (let pid = process.ppid; pid > 1; pid = readProcess(pid)[0]?.parent ?? 1) pids.push(pid);
  return pids;
}

/**
 * Returns a function that lists the living processes that `leader` started, and itself. A daemon
 * has left both its parent and its session, and is known by `mark` in its environment.
 */
export function watchFamily(leader: number, mark: string): () => number[] {
  if (!HAS_PROC) return () => [];
  const born = readProcess(leader)[0]?.startTicks ?? readProcess(process.pid)[0]?.startTicks ?? 0;
  return () => {
    const young = orElse(() => readdirSync('/proc'), [])
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => readProcess(Number(name)))
      .filter(({ startTicks }) => startTicks >= born);
    const fosterParents = adopters();
    const isMarkedOrphan = ({ pid, parent }: ProcessRow): boolean =>
      fosterParents.includes(parent) &&
      orElse(() => readFileSync(`/proc/${pid}/environ`).includes(mark), false);
    const family = new Set(young.filter((row) => row.session === leader || isMarkedOrphan(row)));
    // A set's loop also visits what is added on the way.
    for (const { pid } of family) {
      for (const row of young) if (row.parent === pid) family.add(row);
    }
    return [...family].map(({ pid }) => pid);
  };
}

/** The inodes of the sockets that these processes hold. */
export function socketsHeldBy(pids: readonly number[]): Set<string> {
  const links = pids.flatMap((pid) =>
    orElse(() => readdirSync(`/proc/${pid}/fd`), []).map((fd) =>
      orElse(() => readlinkSync(`/proc/${pid}/fd/${fd}`), ''),
    ),
  );
  return new Set(links.flatMap((link) => /^socket:\[(\d+)\]$/.exec(link)?.[1] ?? []));
}
