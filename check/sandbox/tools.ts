// The programs that the sandbox is made of.
import { execFile } from 'node:child_process';
import { printable } from '../../game/text.js';
import { findProgram } from '../client/command.js';
import { IS_LINUX } from '../platform.js';
import { SetupError } from '../setup-error.js';

const PACKAGES = {
  bwrap: 'bubblewrap',
  ip: 'iproute2',
  unshare: 'util-linux',
  nsenter: 'util-linux',
  prlimit: 'util-linux',
  mount: 'mount',
};
const TOOL_TIMEOUT_MS = 60_000;

/** An ordinary user's path often lacks the folder that `ip` is in. */
export const TOOL_PATH = `${process.env.PATH ?? ''}:/usr/sbin:/sbin`;

/** Starts a program as root of new user, network, mount and process namespaces. All ends with it. */
export const IN_NAMESPACES =
  'unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc'.split(' ');

export function runTool([program = '', ...args]: readonly string[], input = ''): Promise<void> {
  return new Promise((resolve, reject) => {
    const options = { env: { PATH: TOOL_PATH }, timeout: TOOL_TIMEOUT_MS };
    const child = execFile(program, args, options, (error, _, stderr) => {
      const cause = printable((stderr || (error?.message ?? '')).trim().split('\n')[0] ?? '');
      if (error)
        reject(new SetupError(`The sandbox cannot be set up: ${cause.replace(/\.$/, '')}.`));
      else resolve();
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Throws, with the cause, unless a sandbox can be made on this machine. */
export async function assertSandboxWorks(): Promise<void> {
  if (!IS_LINUX) throw new SetupError('The sandbox needs Linux.');
  for (const [program, name] of Object.entries(PACKAGES)) {
    if (findProgram(program, '.', TOOL_PATH)) continue;
    throw new SetupError(
      `The sandbox needs the program "${program}": install the package ${name}.`,
    );
  }
  const trial = [
    'ip link add name a type veth peer name b',
    'bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true',
  ];
  await runTool([...IN_NAMESPACES, 'sh', '-c', trial.join(' && ')]);
}
