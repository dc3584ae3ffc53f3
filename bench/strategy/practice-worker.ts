import { serveJobs } from '../../io/workers.js';
import { practise } from './practice.js';

serveJobs(practise);
