// Runs inside the benchmark's terminal. It times an empty Node, then starts the program there.
import { spawnSync } from 'node:child_process';

const startedAt = process.hrtime.bigint();
spawnSync(process.execPath, ['-e', ''], { stdio: 'inherit' });
console.log(`baseline ${process.hrtime.bigint() - startedAt} start ${process.hrtime.bigint()}`);
spawnSync(process.execPath, process.argv.slice(2), { stdio: 'inherit' });
