#!/usr/bin/env node
import { main } from './commands/main.js';
import { run } from './commands/battleship.js';

await main(run);
