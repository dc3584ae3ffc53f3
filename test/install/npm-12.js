import { testNpm } from './every-way.js';

// npm 12 does not run on Node 20.
testNpm(12, 'node@24');
