// uvu's `test`, for a file that needs other programs. Without one, test/run.js reports each test as not run.
import { spawnSync } from 'node:child_process';
import { test } from 'uvu';

const ADVICE = {
  tmux: 'Install it with `apt install tmux` or `brew install tmux`.',
  ssh: 'Install it with `apt install openssh-client`.',
};

export function testNeeding(...programs) {
  const missing = programs.find((program) => spawnSync(program, ['-V']).error);
  function leaveOut(name) {
    console.log(`Not run: ${name}`);
    console.log(`Needs: ${missing}. ${ADVICE[missing]}`);
  }
  return missing ? Object.assign(leaveOut, test) : test;
}
