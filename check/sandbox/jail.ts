// What a contained program can see and use.
import { readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Limits } from '../client/family.js';
import { orElse } from '../platform.js';

export const RUN_LIMITS: Limits = { memoryMb: 512, tasks: 256 };
export const SCRATCH_MB = 64;

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** All that compilers and interpreters need of /etc. */
const SETTINGS = /^(alternatives|ld\.so\.cache|java|python|terminfo|localtime)/;
/** Node may be installed in a home folder, so it is brought in alone. */
const NODE = process.execPath;
export const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin';

/** Runs inside, before the program. A client may look its own address up by its machine's name. */
const PRELUDE = `printf '127.0.0.1 localhost\\n%s client\\n' "$1" >/tmp/.hosts
echo 'hosts: files' >/tmp/.nsswitch.conf
if [ -d /original ]; then cp -a /original/. .; fi
shift; exec "$@"`;

export interface Jail {
  /** The program's folder, and the path that it has inside. */
  readonly folder: string;
  readonly home: string;
  /** `copy`: it gets a copy to spoil. `write`: it changes the folder itself. */
  readonly access: 'copy' | 'read' | 'write';
  /** Other files that it may read. */
  readonly shown?: readonly string[];
  /** Folders that it must not see, even if they lie among the system's. */
  readonly hidden?: readonly string[];
}

export function isWithin(path: string, folder: string): boolean {
  return join(path, '/').startsWith(join(folder, '/'));
}

const scratch = (path: string): string[] => ['--size', `${SCRATCH_MB * 2 ** 20}`, '--tmpfs', path];
const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];

function systemMounts(hidden: readonly string[]): string[] {
  const settings = readdirSync('/etc').filter((name) => SETTINGS.test(name));
  const masked = hidden
    .map((path) => orElse(() => realpathSync(path), ''))
    .filter((path) => SYSTEM.some((top) => isWithin(dirname(path), top)));
  return [
    ...SYSTEM.flatMap((path) =>
      orElse(() => ['--symlink', readlinkSync(path), path], readOnly(path)),
    ),
    ...settings.flatMap((name) => readOnly(`/etc/${name}`)),
    ...masked.flatMap((path) => ['--size', '4096', '--tmpfs', path]),
    ...['hosts', 'nsswitch.conf'].flatMap((name) => ['--symlink', `/tmp/.${name}`, `/etc/${name}`]),
    ...['--proc', '/proc', '--dev', '/dev', ...scratch('/dev/shm'), ...scratch('/tmp')],
    ...['--ro-bind', NODE, '/tools/node'],
  ];
}

/**
 * The words that run `words` in a jail. With a `host`, it stays on the network that it is started
 * on, where it has that address. Without one, it has no network.
 */
export function inJail(jail: Jail, words: readonly string[], host?: string): string[] {
  const { folder, home, access, shown = [], hidden = [] } = jail;
  const own = {
    copy: ['--ro-bind', folder, '/original', ...scratch(home)],
    read: ['--ro-bind', folder, home],
    write: ['--bind', folder, home],
  };
  const env = { PATH: `/tools:${SYSTEM_PATH}`, HOME: '/tmp', LANG: 'C.UTF-8', USER: 'student' };
  return [
    ...['prlimit', '--core=0', `--fsize=${SCRATCH_MB * 2 ** 20}`, '--nofile=1024'],
    ...['bwrap', '--unshare-all', ...(host ? ['--share-net'] : []), '--die-with-parent'],
    ...[
      '--unshare-user',
      '--disable-userns',
      '--uid',
      '1000',
      '--gid',
      '1000',
      '--cap-drop',
      'ALL',
    ],
    ...['--hostname', 'client', '--clearenv'],
    ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair]),
    ...systemMounts(hidden),
    ...own[access],
    ...shown.flatMap(readOnly),
    // These two are in memory, and have no size.
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', home],
    // This holds a fork bomb back until it is noticed. Set in here, it counts this jail alone.
    ...['prlimit', `--nproc=${4 * RUN_LIMITS.tasks}`],
    ...['sh', '-c', PRELUDE, 'sh', host ?? '127.0.1.1', ...words],
  ];
}
