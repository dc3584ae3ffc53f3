// What a contained program can see and use.
import { readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Limits } from '../client/family.js';
import { isWithin, orElse } from '../platform.js';
import { SYSTEM, toolchains } from './toolchains.js';

export const RUN_LIMITS: Limits = { memoryMb: 512, tasks: 256 };
export const SCRATCH_MB = 64;

/** All that compilers, interpreters and the C library need of /etc. */
const SETTINGS =
  /^(alternatives|ld\.so\.cache|java|python|mono$|terminfo|localtime|protocols|services|os-release)/;

const ENVIRONMENT = {
  HOME: '/tmp',
  LANG: 'C.UTF-8',
  USER: 'student',
  LOGNAME: 'student',
  // .NET would otherwise map a file larger than any that a jail may have.
  DOTNET_EnableWriteXorExecute: '0',
};

/**
 * Runs outside, in namespaces of its own, and does what bubblewrap's --size and --disable-userns do
 * from 0.8 on. bubblewrap takes both of the user namespaces that are allowed, which leaves the
 * program none in which to mount a disk. The disks are put over /sys, which no jail is shown.
 */
const OVERTURE = `set -e
echo 2 >/proc/sys/user/max_user_namespaces
mount -n -t tmpfs disks /sys
mkdir /sys/home /sys/shm /sys/tmp
for disk in /sys/*; do mount -n -t tmpfs -o size=${SCRATCH_MB}m,mode=755,nosuid,nodev disk $disk; done
exec "$@"`;

/** The jail's own versions of these are written by its prelude. */
const OWN_SETTINGS = ['hosts', 'nsswitch.conf', 'passwd', 'group'];

/** Runs inside, before the program. A client may look up its own address, or who its user is. */
const PRELUDE = `printf '127.0.0.1 localhost\\n%s client\\n' "$1" >/tmp/.hosts
echo 'hosts: files' >/tmp/.nsswitch.conf
echo 'student:x:1000:1000:Student:/tmp:/bin/sh' >/tmp/.passwd
echo 'student:x:1000:' >/tmp/.group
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
  /** Folders that it must not see, even if they lie in its own or among the system's. */
  readonly hidden?: readonly string[];
}

const scratch = (disk: string, path: string): string[] => ['--bind', `/sys/${disk}`, path];
const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];
const blank = (path: string): string[] => ['--tmpfs', path, '--remount-ro', path];

/** The real paths of the `hidden` folders that lie below one of `tops`, and in no other of them. */
function hiddenIn(tops: readonly string[], hidden: readonly string[]): string[] {
  const paths = hidden
    .map((path) => orElse(() => realpathSync(`${path}/`), ''))
    .filter((path) => path && tops.some((top) => isWithin(dirname(path), top)));
  return [...new Set(paths)].filter((path) => !paths.some((top) => isWithin(dirname(path), top)));
}

/** Node hands on the descriptors that it inherited, and with them whatever the tutor's shell had open. */
export function inheritedFiles(): number[] {
  const CLOSES_ON_EXEC = 0o2000000;
  const descriptors = orElse(() => readdirSync('/proc/self/fd'), []).map(Number);
  return descriptors.filter((descriptor) => {
    const info = orElse(() => readFileSync(`/proc/self/fdinfo/${descriptor}`, 'latin1'), '');
    const flags = /^flags:\s*(\d+)/m.exec(info)?.[1];
    return descriptor > 2 && flags && !(parseInt(flags, 8) & CLOSES_ON_EXEC);
  });
}

function systemMounts(hidden: readonly string[]): string[] {
  const settings = readdirSync('/etc').filter((name) => SETTINGS.test(name));
  const { shown } = toolchains();
  return [
    ...SYSTEM.flatMap((path) =>
      orElse(() => ['--symlink', readlinkSync(path), path], readOnly(path)),
    ),
    ...settings.flatMap((name) => readOnly(`/etc/${name}`)),
    ...OWN_SETTINGS.flatMap((name) => ['--symlink', `/tmp/.${name}`, `/etc/${name}`]),
    ...[
      '--proc',
      '/proc',
      '--dev',
      '/dev',
      ...scratch('shm', '/dev/shm'),
      ...scratch('tmp', '/tmp'),
    ],
    ...shown.flatMap(readOnly),
    ...hiddenIn([...SYSTEM, ...shown], hidden).flatMap(blank),
  ];
}

/**
 * The words that run `words` in a jail. With a `host`, it stays on the network that it is started
 * on, where it has that address. Without one, it has no network.
 */
export function inJail(jail: Jail, words: readonly string[], host?: string): string[] {
  const { folder, home, access, shown = [], hidden = [] } = jail;
  const own = {
    copy: ['--ro-bind', folder, '/original', ...scratch('home', home)],
    read: ['--ro-bind', folder, home],
    write: ['--bind', folder, home],
  };
  const mountedAt = access === 'copy' ? '/original' : home;
  const env = { ...ENVIRONMENT, PATH: toolchains().path.join(':') };
  return [
    ...['unshare', '--map-root-user', '--mount', 'sh', '-c', OVERTURE, 'sh'],
    ...['prlimit', '--core=0', `--fsize=${SCRATCH_MB * 2 ** 20}`, '--nofile=1024'],
    ...['bwrap', '--unshare-all', ...(host ? ['--share-net'] : []), '--die-with-parent'],
    ...['--unshare-user', '--uid', '1000', '--gid', '1000', '--cap-drop', 'ALL'],
    ...['--hostname', 'client'],
    ...systemMounts(hidden),
    ...own[access],
    ...hiddenIn([folder], hidden).flatMap((path) => blank(join(mountedAt, relative(folder, path)))),
    ...shown.flatMap(readOnly),
    // These two are in memory, and have no size.
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', home],
    ...['/usr/bin/env', '-i', ...Object.entries(env).map((pair) => pair.join('='))],
    // This holds a fork bomb back until it is noticed. Set in here, it counts this jail alone.
    ...['prlimit', `--nproc=${4 * RUN_LIMITS.tasks}`],
    ...['sh', '-c', PRELUDE, 'sh', host ?? '127.0.1.1', ...words],
  ];
}
