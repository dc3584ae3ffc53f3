#!/usr/bin/env node
import { main } from './commands/main.js';
import { run } from './commands/mini.js';

await main(run);
