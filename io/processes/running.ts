import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { codeOf } from '../../machines/failure.js';

/** What Linux tells of a process. Other systems tell nothing. */
function procFile(pid: number, name: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return undefined;
  }
}

/** When it started, in ticks since boot. That tells it from a later process with the same id. */
export function startOf(pid: number): string | undefined {
  // This is field 22. Field 2 is the name, in brackets, which may itself hold spaces and brackets.
  return procFile(pid, 'stat')?.split(') ').at(-1)?.split(' ')[19];
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/**
 * Whether another of our programs, which had this id and perhaps this start, still runs. Ids are
 * used again, so a process that is not Node, or that started at another time, does not count.
 */
export function isRunning(pid: number, start?: string): boolean {
  if (pid <= 0 || pid === process.pid || !exists(pid)) return false;
  const commandLine = procFile(pid, 'cmdline');
  if (commandLine === undefined) return true;
  const program = basename(commandLine.split('\0')[0] ?? '');
  const isNode = program.startsWith('node') || program === basename(process.argv0);
  return isNode && (start === undefined || start === startOf(pid));
}
