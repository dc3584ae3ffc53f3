import { testNpm } from './every-way.js';

testNpm(11);
