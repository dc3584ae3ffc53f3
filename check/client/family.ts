// What Linux tells about a client's processes. Elsewhere the lists are empty.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { HAS_PROC, orElse } from '../platform.js';

interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  readonly threads: number;
  readonly startTicks: number;
}

function readProcess(pid: number): ProcessRow[] {
  const stat = orElse(() => readFileSync(`/proc/${pid}/stat`, 'latin1'), '');
  // The program's name comes first, in brackets, and may hold anything.
  const [state, parent, , session, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || state === 'Z') return [];
  return [
    {
      pid,
      parent: Number(parent),
      session: Number(session),
      threads: Number(rest[13]),
      startTicks: Number(rest[15]),
    },
  ];
}

function readProcesses(): ProcessRow[] {
  return orElse(() => readdirSync('/proc'), [])
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => readProcess(Number(name)));
}

function withDescendants(elders: readonly ProcessRow[], all: readonly ProcessRow[]): ProcessRow[] {
  const family = new Set(elders);
  // A set's loop also visits what is added on the way.
  for (const { pid } of family) {
    for (const row of all) if (row.parent === pid) family.add(row);
  }
  return [...family];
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
    const young = readProcesses().filter(({ startTicks }) => startTicks >= born);
    const fosterParents = adopters();
    const isMarkedOrphan = ({ pid, parent }: ProcessRow): boolean =>
      fosterParents.includes(parent) &&
      orElse(() => readFileSync(`/proc/${pid}/environ`).includes(mark), false);
    const elders = young.filter((row) => row.session === leader || isMarkedOrphan(row));
    return withDescendants(elders, young).map(({ pid }) => pid);
  };
}

/** For a process and its descendants together. */
export interface Limits {
  readonly memoryMb: number;
  /** Processes and threads. */
  readonly tasks: number;
}

const USAGE_EVERY_MS = 250;
const watchers = new Set<(all: readonly ProcessRow[]) => void>();
let ticker: NodeJS.Timeout | undefined;

/** Pages of files, such as shared libraries, are left out: the system can drop those. */
function memoryMbOf({ pid }: ProcessRow): number {
  const status = orElse(() => readFileSync(`/proc/${pid}/status`, 'latin1'), '');
  const sizes = [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm)];
  return sizes.reduce((sum, [, kb]) => sum + Number(kb) / 1024, 0);
}

/**
 * Tells when `leader` and its descendants pass a limit, until the result is called. The system's
 * own limits will not do: they count each process alone, count memory that a JVM only reserves,
 * and let root start any number of processes.
 */
export function watchUsage(
  leader: number,
  { memoryMb, tasks }: Limits,
  exceeded: (what: string) => void,
): () => void {
  const watcher = (all: readonly ProcessRow[]): void => {
    const family = withDescendants(
      all.filter(({ pid }) => pid === leader),
      all,
    );
    const total = (of: (row: ProcessRow) => number): number =>
      family.reduce((sum, row) => sum + of(row), 0);
    if (total(({ threads }) => threads) > tasks) exceeded(`${tasks} processes and threads`);
    else if (total(memoryMbOf) > memoryMb) exceeded(`${memoryMb} MB of memory`);
  };
  watchers.add(watcher);
  ticker ??= setInterval(() => {
    const all = readProcesses();
    for (const watch of watchers) watch(all);
  }, USAGE_EVERY_MS).unref();
  return () => watchers.delete(watcher);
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
