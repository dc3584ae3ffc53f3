#!/usr/bin/env node
import { main } from './commands/main.js';
import { run } from './commands/referee.js';

await main(run);
