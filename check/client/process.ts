import type { ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import { required } from '../../game/result.js';
import { quote } from '../../game/text.js';
import type { Exit } from '../conversation.js';
import { kill, killTree, SPAWN_OPTIONS } from '../platform.js';
import { SetupError } from '../setup-error.js';
import { socketsHeldBy, watchFamily, watchUsage, type Limits } from './family.js';
import { Keyboard } from './keyboard.js';
import type { Screen } from './screen.js';

/** The client under test, or its build, as a process. */
export interface Client {
  /** Rejects if it never started, which Windows tells only afterwards. */
  readonly exit: Promise<Exit>;
  readonly type: (text: string) => void;
  /** The end of what it has printed. */
  readonly output: () => string;
  readonly screen?: Screen;
  /** The inodes of its sockets. */
  readonly sockets: () => Set<string>;
  /** Ends it, with all that it started. */
  readonly stop: () => void;
}

export interface StartOptions {
  readonly folder?: string;
  readonly limits?: Limits;
  /** Is given all that the client prints. */
  readonly screen?: Screen;
  readonly onOutput?: (text: string) => void;
  /** It runs on a terminal, which must answer its queries. */
  readonly isOnTerminal?: boolean;
}

const KEPT_OUTPUT_CHARACTERS = 4000;
/** A client that has printed this much is read slowly, so that it cannot starve the others. */
const FLOOD_CHARACTERS = 4_000_000;
const FLOOD_PAUSE_MS = 50;
/** A process may fork between our listing and its end. */
const KILL_ROUNDS = 20;

const running = new Set<() => void>();

/** Ends every client. It is synchronous, so that it can run while the checker exits. */
export function stopAllClients(): void {
  for (const stop of running) stop();
}

function keepEnd(stream: Readable, take: (text: string) => void): () => string {
  let kept = '';
  let total = 0;
  stream.setEncoding('utf8').on('data', (text: string) => {
    kept = (kept + text).slice(-KEPT_OUTPUT_CHARACTERS);
    take(text);
    total += text.length;
    if (total < FLOOD_CHARACTERS) return;
    stream.pause();
    setTimeout(() => stream.resume(), FLOOD_PAUSE_MS).unref();
  });
  return () => kept;
}

export function cannotStart(program: string, reason: string): SetupError {
  return new SetupError(`Cannot start ${quote(program)}: ${reason}.`);
}

function startFailure(program: string, error: unknown): SetupError {
  const { code, message } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = { ENOENT: 'no such program', EACCES: 'not executable' };
  return cannotStart(program, code ? (reasons[code] ?? code) : message);
}

export async function startClient(
  [program = '', ...args]: readonly string[],
  { folder, limits, screen, onOutput, isOnTerminal }: StartOptions = {},
): Promise<Client> {
  const mark = randomUUID();
  const env = { ...process.env, BATTLESHIP_CHECK_RUN: mark };
  let child: Child;
  try {
    // On Windows a .cmd runs only through cmd.exe. cross-spawn quotes each word so that it stays text.
    child = spawn(program, args, { env, cwd: folder, ...SPAWN_OPTIONS }) as Child;
    await once(child, 'spawn');
  } catch (error) {
    throw startFailure(program, error);
  }

  const pid = required(child.pid);
  const family = watchFamily(pid, mark);
  let excess: string | undefined;
  const stopWatching =
    limits &&
    watchUsage(pid, limits, (what) => {
      excess = what;
      stop();
    });
  const stop = (): void => {
    if (!running.delete(stop)) return;
    stopWatching?.();
    let members = family();
    killTree(pid, (child.exitCode ?? child.signalCode) !== null);
    child.kill('SIGKILL');
    for (let round = 0; members.length > 0 && round < KILL_ROUNDS; round++) {
      members.forEach(kill);
      members = family().filter((member) => !members.includes(member));
    }
    for (const stream of child.stdio) stream?.destroy();
  };
  running.add(stop);

  // A client may close its input, or never read it.
  child.stdin.on('error', () => undefined);
  const keyboard = new Keyboard(child.stdin, isOnTerminal);
  const take = (text: string): void => {
    screen?.take(text);
    onOutput?.(text);
    keyboard.see(text);
  };
  const printed = keepEnd(child.stdout, take);
  const complained = keepEnd(child.stderr, take);
  return {
    exit: new Promise((resolve, reject) => {
      child.on('error', (error) => reject(startFailure(program, error)));
      // An exit can be seen before the last words, which tell a taken port from a fault. The first
      // immediate ends this turn of the event loop, and the second follows a fresh read of the pipes.
      child.once('exit', (code, signal) => {
        setImmediate(() => setImmediate(resolve, { kind: 'exited', code, signal, excess }));
      });
    }),
    type: (text) => keyboard.type(text),
    output: () => [printed().trimEnd(), complained().trimEnd()].filter(Boolean).join('\n'),
    screen,
    sockets: () => socketsHeldBy(family()),
    stop,
  };
}
