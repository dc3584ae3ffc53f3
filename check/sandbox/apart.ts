// Runs a job in a process of its own: in new namespaces, where it is to have a sandbox.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { required } from '../../game/result.js';
import { describeError } from '../../machines/failure.js';
import { stopAllClients } from '../client/process.js';
import { SPAWN_OPTIONS } from '../platform.js';
import { lastLines } from '../report/hints.js';
import { SetupError } from '../setup-error.js';
import { inheritedFiles } from './jail.js';
import { toolchains, type Toolchains } from './toolchains.js';
import { IN_NAMESPACES, TOOL_PATH } from './tools.js';

type Message<Value> = { done: number } | { value: Value } | { error: string };

export interface ApartOptions {
  readonly isContained: boolean;
  /** Ends the job, with all that it started. The promise then rejects. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number) => void;
}

/** A job that is too busy to notice that it is dismissed is killed. */
const EXIT_WITHIN_MS = 10_000;
const KEPT_COMPLAINT_CHARACTERS = 2000;

/** `script` must call `serve`. Whichever way this process ends, the other ends too. */
export async function runApart<Value>(
  script: URL,
  job: object,
  options: ApartOptions,
): Promise<Value> {
  const { isContained, signal, onProgress } = options;
  const words = [...(isContained ? IN_NAMESPACES : []), process.execPath, fileURLToPath(script)];
  const child = spawn(required(words[0]), words.slice(1), {
    ...SPAWN_OPTIONS,
    // The environment may hold secrets, and bubblewrap's own process is in a client's sight.
    env: isContained ? { PATH: TOOL_PATH } : process.env,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let complaint = '';
  child.stderr?.on(
    'data',
    (text) => (complaint = (complaint + String(text)).slice(-KEPT_COMPLAINT_CHARACTERS)),
  );
  const dismiss = (): void => {
    if (child.connected) child.disconnect();
    setTimeout(() => child.kill('SIGKILL'), EXIT_WITHIN_MS).unref();
  };
  let last: Message<Value> | undefined;
  child.on('message', (message: Message<Value>) => {
    last = message;
    if ('done' in message) onProgress?.(message.done);
    else dismiss();
  });
  child.send({ job, tools: isContained ? toolchains() : undefined }, () => undefined);
  signal?.addEventListener('abort', dismiss);
  await once(child, 'exit').finally(() => signal?.removeEventListener('abort', dismiss));
  if (last && 'value' in last) return last.value;
  const cause = lastLines(complaint, 1)[0] ?? 'it was ended';
  throw new SetupError(
    last && 'error' in last ? last.error : `The checker stopped: ${describeError(cause)}.`,
  );
}

/** Does the job that `runApart` sends. */
export function serve(
  work: (job: never, onProgress: (done: number) => void) => Promise<unknown>,
): void {
  const tell = (message: Message<unknown>): void =>
    void process.send?.(message, undefined, {}, () => undefined);
  for (const descriptor of inheritedFiles()) closeSync(descriptor);
  process.on('exit', stopAllClients);
  process.on('disconnect', () => process.exit());
  process.on('SIGTERM', () => process.exit());
  process.once('message', ({ job, tools }: { job: never; tools?: Toolchains }) => {
    if (tools) toolchains(tools);
    work(job, (done) => tell({ done })).then(
      (value) => tell({ value }),
      (error: unknown) =>
        tell({ error: error instanceof SetupError ? error.message : describeError(error) }),
    );
  });
}
