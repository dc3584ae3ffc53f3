import { CLASSIC } from '../../game/rules.js';
import { randomFleet } from '../../game/ship.js';
import { STRATEGIES, type Level } from '../../game/strategies/levels.js';
import { playBatch, type Batch } from '../../game/strategies/tally.js';
import { serveJobs } from '../../io/processes/workers.js';

export interface ArenaJob extends Batch {
  readonly level: Level;
}

serveJobs((job: ArenaJob) =>
  playBatch(
    job,
    STRATEGIES[job.level],
    (random) => randomFleet(CLASSIC, random),
    () => performance.now(),
  ),
);
