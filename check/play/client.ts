import type { ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import { required } from '../../game/result.js';
import { quote } from '../../game/text.js';
import type { Happening } from '../conversation.js';
import { kill, killTree, SPAWN_OPTIONS } from './platform.js';
import { SetupError } from './setup-error.js';
import { socketsHeldBy, watchFamily } from './system.js';

/** The client under test, as a process. */
export interface Client {
  /** Rejects if it never started, which Windows tells only afterwards. */
  readonly exit: Promise<Happening>;
  readonly type: (text: string) => void;
  /** The end of what it has printed. */
  readonly output: () => string;
  /** The inodes of its sockets. */
  readonly sockets: () => Set<string>;
  /** Ends it, with all that it started. */
  readonly stop: () => void;
}

const KEPT_OUTPUT_CHARACTERS = 2000;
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

/** Fills `{address}` and `{port}` in, or appends the two if the command has neither. */
export function fillCommand(command: readonly string[], address: string, port: number): string[] {
  if (!command.some((word) => /\{(address|port)\}/.test(word))) {
    return [...command, address, String(port)];
  }
  return command.map((word) =>
    word.replaceAll('{address}', address).replaceAll('{port}', `${port}`),
  );
}

function keepEnd(stream: Readable): () => string {
  let kept = '';
  let total = 0;
  stream.setEncoding('utf8').on('data', (text: string) => {
    kept = (kept + text).slice(-KEPT_OUTPUT_CHARACTERS);
    total += text.length;
    if (total < FLOOD_CHARACTERS) return;
    stream.pause();
    setTimeout(() => stream.resume(), FLOOD_PAUSE_MS).unref();
  });
  return () => kept;
}

function startFailure(program: string, error: unknown): SetupError {
  const { code, message } = error as NodeJS.ErrnoException;
  const reasons: Record<string, string> = { ENOENT: 'no such program', EACCES: 'not executable' };
  return new SetupError(
    `Cannot start ${quote(program)}: ${code ? (reasons[code] ?? code) : message}.`,
  );
}

export async function startClient([program = '', ...args]: readonly string[]): Promise<Client> {
  const mark = randomUUID();
  const env = { ...process.env, BATTLESHIP_CHECK_RUN: mark };
  let child: Child;
  try {
    // On Windows a .cmd runs only through cmd.exe. cross-spawn quotes each word so that it stays text.
    child = spawn(program, args, { env, ...SPAWN_OPTIONS }) as Child;
    await once(child, 'spawn');
  } catch (error) {
    throw startFailure(program, error);
  }

  const pid = required(child.pid);
  const family = watchFamily(pid, mark);
  const stop = (): void => {
    if (!running.delete(stop)) return;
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
  const printed = keepEnd(child.stdout);
  const complained = keepEnd(child.stderr);
  return {
    exit: new Promise((resolve, reject) => {
      child.on('error', (error) => reject(startFailure(program, error)));
      // An exit can be seen before the last words, which tell a taken port from a fault. The first
      // immediate ends this turn of the event loop, and the second follows a fresh read of the pipes.
      child.once('exit', (code, signal) => {
        setImmediate(() => setImmediate(resolve, { kind: 'exited', code, signal }));
      });
    }),
    type: (text) => void child.stdin.write(text),
    output: () => [printed().trimEnd(), complained().trimEnd()].filter(Boolean).join('\n'),
    sockets: () => socketsHeldBy(family()),
    stop,
  };
}
