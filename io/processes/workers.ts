import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

export interface PoolOptions<Job> {
  /** One for each core by default. */
  readonly threads?: number;
  /** Hears what a job reports before its result. */
  readonly onNews?: (news: never, job: Job) => void;
  /** Answers a job that asks whether to go on, once all its news has been heard. */
  readonly mayGoOn?: (job: Job) => boolean | Promise<boolean>;
  /** Ends every thread. No further result comes. */
  readonly signal?: AbortSignal;
}

/**
 * Spreads `jobs` over threads. `script` must call {@link serveJobs}.
 * `onResult` hears each result as it comes, in no fixed order.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its script
export async function runOnAllCores<Job, Outcome>(
  script: URL,
  jobs: readonly Job[],
  onResult: (outcome: Outcome, job: Job) => void,
  { threads = availableParallelism(), onNews, mayGoOn, signal }: PoolOptions<Job> = {},
): Promise<void> {
  const queue = jobs.values();
  const workers = Array.from({ length: Math.min(threads, jobs.length) }, () => new Worker(script));
  const keepBusy = async (worker: Worker): Promise<void> => {
    for (const job of queue) {
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        worker.removeAllListeners('error').removeAllListeners('message').once('error', reject);
        worker.on('message', (message: { outcome: Outcome } | { news: never } | 'mayGoOn') => {
          if (message === 'mayGoOn')
            Promise.resolve(mayGoOn?.(job) ?? true).then(
              (answer) => worker.postMessage({ answer }),
              reject,
            );
          else if ('news' in message) onNews?.(message.news, job);
          else resolve(message.outcome);
        });
        worker.postMessage({ job });
      });
      onResult(outcome, job);
    }
  };
  try {
    await Promise.race([
      Promise.all(workers.map(keepBusy)),
      ...(signal ? [once(signal, 'abort')] : []),
    ]);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

type Work = (
  job: never,
  report: (news: unknown) => void,
  mayGoOn: () => Promise<boolean>,
) => unknown;

/** In a worker's script: does each job that {@link runOnAllCores} sends. */
export function serveJobs(work: Work): void {
  let onAnswer: ((answer: boolean) => void) | undefined;
  const report = (news: unknown): void => parentPort?.postMessage({ news });
  const mayGoOn = (): Promise<boolean> =>
    new Promise((resolve) => {
      onAnswer = resolve;
      parentPort?.postMessage('mayGoOn');
    });
  parentPort?.on('message', (message: { job: never } | { answer: boolean }) => {
    if ('answer' in message) onAnswer?.(message.answer);
    else
      void Promise.resolve(work(message.job, report, mayGoOn)).then((outcome) =>
        parentPort?.postMessage({ outcome }),
      );
  });
}
