// The real OpenSSH client, with nothing of the user's own configuration.
import { writeFileSync } from 'node:fs';
import { follow, scratchFile } from './programs.js';

const ASKPASS = scratchFile('askpass');
writeFileSync(ASKPASS, '#!/bin/sh\necho "$PASSWORD"\n', { mode: 0o755 });

export const SSH_OPTIONS = [
  ...['-F', '/dev/null'],
  ...[
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'IdentityAgent=none',
    'PubkeyAuthentication=no',
    'LogLevel=INFO',
    'EscapeChar=none',
    'SendEnv=LANG NO_COLOR',
  ].flatMap((option) => ['-o', option]),
];

/** `flags` may end with a command. `input` is all of its input. */
export function ssh(port, user, flags = '-T', { input, env } = {}) {
  const args = [...SSH_OPTIONS, '-p', port, '-l', user, '127.0.0.1', ...flags.split(' ')];
  const asking = { SSH_ASKPASS: ASKPASS, SSH_ASKPASS_REQUIRE: 'force' };
  const usual = { ...asking, TERM: 'xterm-256color', LANG: 'C.UTF-8', NO_COLOR: '' };
  return follow(['ssh', ...args], input, { ...usual, ...env });
}
