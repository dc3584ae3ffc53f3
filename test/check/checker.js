// The check command as a program of its own: node checker.js <arguments>
import { run } from '../../dist/commands/check.js';
import { main } from '../../dist/commands/main.js';

await main(run);
