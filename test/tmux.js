// uvu's `test`, for a file that needs tmux. Without it, test/run.js reports each test as not run.
import { spawnSync } from 'node:child_process';
import { test as uvuTest } from 'uvu';

function leaveOut(name) {
  console.log(`Not run: ${name}`);
  console.log('Needs: tmux. Install it with `apt install tmux` or `brew install tmux`.');
}

export const test = spawnSync('tmux', ['-V']).error ? Object.assign(leaveOut, uvuTest) : uvuTest;
