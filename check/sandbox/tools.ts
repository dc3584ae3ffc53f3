// The programs that the sandbox is made of.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { printable } from '../../game/text.js';
import { findProgram } from '../client/command.js';
import { IS_LINUX, orElse } from '../platform.js';
import { SetupError } from '../setup-error.js';
import { inJail } from './jail.js';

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

/** The kernel's settings that can forbid user namespaces, with the values that do and do not. */
const BARS = [
  { name: 'kernel.apparmor_restrict_unprivileged_userns', bad: 1, good: 0, who: 'AppArmor' },
  { name: 'kernel.unprivileged_userns_clone', bad: 0, good: 1, who: 'The kernel' },
  { name: 'user.max_user_namespaces', bad: 0, good: 15_000, who: 'The kernel' },
];

/** Names the setting that keeps a sandbox from being made, if one does, and how to change it. */
export function remedyIn(settings = '/proc/sys'): string | undefined {
  const valueOf = (name: string): number =>
    orElse(() => Number(readFileSync(`${settings}/${name.replace('.', '/')}`, 'latin1')), NaN);
  const bar = BARS.find(({ name, bad }) => valueOf(name) === bad);
  return (
    bar &&
    `${bar.who} forbids the user namespaces that it needs. Allow them until the next restart with "sudo sysctl -w ${bar.name}=${bar.good}".`
  );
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
  const cable = ['sh', '-c', 'ip link add name a type veth peer name b && exec "$@"', 'sh'];
  const escape =
    'if unshare --user true 2>/dev/null; then echo a client could lift its limits >&2; exit 1; fi';
  const jailed = inJail({ folder: '/usr', home: '/trial', access: 'read' }, ['sh', '-c', escape]);
  await runTool([...IN_NAMESPACES, ...cable, ...jailed]).catch((error: unknown) => {
    throw new SetupError([(error as Error).message, remedyIn() ?? []].flat().join(' '));
  });
}
