import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

export interface PoolOptions<Job> {
  /** One for each core by default. */
  readonly threads?: number;
  /** Hears what a job reports before its result. */
  readonly onNews?: (news: never, job: Job) => void;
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
  { threads = availableParallelism(), onNews, signal }: PoolOptions<Job> = {},
): Promise<void> {
  const queue = jobs.values();
  const workers = Array.from({ length: Math.min(threads, jobs.length) }, () => new Worker(script));
  const keepBusy = async (worker: Worker): Promise<void> => {
    for (const job of queue) {
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        worker.removeAllListeners('error').removeAllListeners('message').once('error', reject);
        worker.on('message', (message: { outcome: Outcome } | { news: never }) =>
          'news' in message ? onNews?.(message.news, job) : resolve(message.outcome),
        );
        worker.postMessage(job);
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

/** In a worker's script: does each job that {@link runOnAllCores} sends. */
export function serveJobs(work: (job: never, report: (news: unknown) => void) => unknown): void {
  const report = (news: unknown): void => parentPort?.postMessage({ news });
  parentPort?.on('message', (job: unknown) => {
    void Promise.resolve(work(job as never, report)).then((outcome) =>
      parentPort?.postMessage({ outcome }),
    );
  });
}
