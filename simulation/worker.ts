import { serveJobs } from '../io/processes/workers.js';
import { simulateSeeds } from './seed.js';

serveJobs(({ first, count }: { first: number; count: number }) => simulateSeeds(first, count));
