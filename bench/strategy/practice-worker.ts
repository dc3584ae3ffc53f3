import { serveJobs } from '../../io/processes/workers.js';
import { practise } from './practice.js';

serveJobs(practise);
