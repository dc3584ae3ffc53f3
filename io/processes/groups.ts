// The process groups of bots, none of which may outlive this program.
import { spawn, type ChildProcess } from 'node:child_process';

/** Each line of its input lists the living groups. The input ends when this program dies. */
const WATCHDOG = 'while read line; do groups=$line; done; kill -s KILL -- $groups';

const groups = new Set<number>();
let watchdog: ChildProcess | undefined;

export function killGroup(pid: number): void {
  try {
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** After `kill -9` no code of ours runs, so another process must end the bots. Windows has no `sh`. */
function startWatchdog(): ChildProcess {
  const child = spawn('/bin/sh', ['-c', WATCHDOG], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.on('error', () => undefined).unref();
  child.stdin.on('error', () => undefined);
  process.once('exit', () => {
    groups.forEach(killGroup);
    child.kill('SIGKILL');
  });
  return child;
}

/** Tells of a group that has started or ended. Those that are alive die with this program. */
export function noteGroup(pid: number, isAlive: boolean): void {
  if (isAlive) groups.add(pid);
  else groups.delete(pid);
  watchdog ??= startWatchdog();
  watchdog.stdin?.write(`${Array.from(groups, (group) => -group).join(' ')}\n`);
}
