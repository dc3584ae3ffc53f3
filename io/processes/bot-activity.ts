// What a silent bot is doing, as far as Linux tells. That is how a missing flush is told from a slow bot.
import { readdirSync, readFileSync } from 'node:fs';

/** `waiting` is for more input, which will not come before it answers. An event loop is `unknown`. */
export type Activity = 'waiting' | 'busy' | 'unknown';

/** A bot with more is not looked into. */
const MAX_THREADS = 256;

/** A thread that is `idle` waits only for another thread or process of the bot. */
function threadActivity(read: (name: string) => string): Activity | 'idle' {
  if (read('stat').split(') ').at(-1)?.startsWith('S') === false) return 'busy';
  // The function of the kernel in which it sleeps.
  const sleepsIn = read('wchan');
  if (sleepsIn.includes('nanosleep')) return 'busy';
  if (/do_wait|futex/.test(sleepsIn) || read('comm') === 'bwrap\n') return 'idle';
  if (!/unix_stream|pipe_read/.test(sleepsIn)) return 'unknown';
  const [, descriptor] = read('syscall').split(' ');
  return descriptor === '0x0' ? 'waiting' : 'unknown';
}

/** Of this process and its descendants together. */
export function activityOf(leader: number): Activity {
  const [pids, threads] = [[`${leader}`], [] as (Activity | 'idle')[]];
  try {
    for (const pid of pids) {
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        const read = (name: string): string =>
          readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'latin1');
        if (threads.push(threadActivity(read)) > MAX_THREADS) return 'unknown';
        pids.push(...(read('children').match(/\d+/g) ?? []));
      }
    }
  } catch {
    return 'unknown';
  }
  return (
    (['busy', 'unknown', 'waiting'] as const).find((one) => threads.includes(one)) ?? 'unknown'
  );
}
