import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

/**
 * Spreads `jobs` over one thread for each core. `script` must call {@link serveJobs}.
 * `onResult` hears each result as it comes, in no fixed order.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its script
export async function runOnAllCores<Job, Outcome>(
  script: URL,
  jobs: readonly Job[],
  onResult: (outcome: Outcome, job: Job) => void,
): Promise<void> {
  const queue = jobs.values();
  const threads = Math.min(availableParallelism(), jobs.length);
  const workers = Array.from({ length: threads }, () => new Worker(script));
  const keepBusy = async (worker: Worker): Promise<void> => {
    for (const job of queue) {
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        worker.removeAllListeners('error').once('error', reject).once('message', resolve);
        worker.postMessage(job);
      });
      onResult(outcome, job);
    }
  };
  try {
    await Promise.all(workers.map(keepBusy));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** In a worker's script: does each job that {@link runOnAllCores} sends. */
export function serveJobs(work: (job: never) => unknown): void {
  parentPort?.on('message', (job: unknown) => parentPort?.postMessage(work(job as never)));
}
