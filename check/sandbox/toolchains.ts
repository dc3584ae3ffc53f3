// The compilers and interpreters on the tutor's PATH, and the folders that they need to run.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isFile } from '../client/command.js';
import { isWithin, orElse } from '../platform.js';

export interface Toolchains {
  /** The folders of a contained program's PATH. */
  readonly path: readonly string[];
  /** What it is shown beside the system's own folders. */
  readonly shown: readonly string[];
}

export const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
const TOOLS = [
  ...['node', 'python3', 'python', 'ruby', 'java', 'javac', 'mono', 'mcs', 'dotnet'],
  ...['gcc', 'g++', 'cc', 'clang', 'make', 'cmake', 'go', 'rustc'],
];

/** A version manager puts a stand-in on the PATH. Only the program itself knows where it is. */
const WHERE_IS: Readonly<Record<string, string>> = {
  node: '"$0" -p process.execPath',
  python3: '"$0" -I -c "import sys; print(sys.executable)"',
  ruby: '"$0" -e "puts RbConfig.ruby"',
  java: `"$0" -XshowSettings:properties -version 2>&1 | sed -n 's|^ *java.home = \\(.*\\)|\\1/bin/java|p'`,
  rustc: 'echo "$("$0" --print sysroot)/bin/rustc"',
};
const ASK_TIMEOUT_MS = 20_000;

/** The parts of an installation that hold programs. Its settings may hold a password. */
const PARTS = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include', 'share/terminfo', 'pyvenv.cfg'],
  ...['conf', 'jmods', 'jre', 'release', 'etc/mono'],
];
const PARTS_OF_ONE: Readonly<Record<string, readonly string[]>> = {
  dotnet: ['host', 'packs', 'sdk', 'sdk-manifests', 'shared'],
  go: ['go.env', 'pkg/tool', 'pkg/include', 'src'],
};
/** As in x86_64-conda-linux-gnu, where a compiler keeps its system's headers. */
const TARGET = /-linux-gnu$/;

const isSystem = (path: string): boolean => SYSTEM.some((top) => isWithin(path, top));

/** The program that `file` stands for, unless it is a stand-in for none. */
function behind(file: string): string | undefined {
  const question = WHERE_IS[basename(file)];
  if (!question) return basename(dirname(file)) === 'shims' ? undefined : file;
  // Not in the current folder, where a student's file could choose what is run.
  const options = { cwd: '/', timeout: ASK_TIMEOUT_MS, encoding: 'utf8', stdio: 'pipe' } as const;
  const answer = orElse(() => execFileSync('/bin/sh', ['-c', question, file], options).trim(), '');
  return isFile(answer) ? answer : undefined;
}

function partsOf(prefix: string, tool: string): string[] {
  // These hold a person's own files too.
  if (isWithin(homedir(), prefix) || prefix === join(homedir(), '.local')) return [];
  const targets = orElse(() => readdirSync(prefix), []).filter((name) => TARGET.test(name));
  return [...PARTS, ...(PARTS_OF_ONE[tool] ?? []), ...targets]
    .map((part) => join(prefix, part))
    .filter((path) => existsSync(path));
}

/** The environment of conda or of Python that a folder lies in. */
function environmentOf(folder: string): string | undefined {
  if (['conda-meta', 'pyvenv.cfg'].some((name) => existsSync(join(folder, name)))) return folder;
  return folder === dirname(folder) ? undefined : environmentOf(dirname(folder));
}

function installationOf(file: string): Toolchains {
  const [tool, bin, real] = [basename(file), realpathSync(dirname(file)), realpathSync(file)];
  const folder = dirname(real);
  const prefix = basename(folder) === 'bin' ? dirname(folder) : tool === 'dotnet' && folder;
  const own = isSystem(real) ? [] : [real, ...(prefix ? partsOf(prefix, tool) : [])];
  // An environment's programs are often links, and find its libraries by where they were started.
  const environment = environmentOf(bin);
  return environment
    ? { path: [bin], shown: [...own, ...partsOf(environment, '')] }
    : { path: isSystem(real) ? [] : [folder], shown: own };
}

/** Looks along `path` as a shell would. Our own Node stands in if it has none. */
export function findToolchains(path = process.env.PATH ?? ''): Toolchains {
  const wanted = new Set(TOOLS);
  const found = [...path.split(delimiter).filter(isAbsolute), ...SYSTEM_PATH].flatMap((folder) => {
    const files = [...wanted]
      .map((tool) => join(folder, tool))
      .filter(isFile)
      .flatMap((file) => {
        const program = isSystem(realpathSync(file)) && isSystem(file) ? file : behind(file);
        if (program) wanted.delete(basename(file));
        return program ?? [];
      });
    return [...files.map(installationOf), { path: isSystem(folder) ? [folder] : [], shown: [] }];
  });
  if (wanted.has('node')) found.push(installationOf(process.execPath));
  const shown = [...new Set(found.flatMap((one) => one.shown))];
  return {
    path: [...new Set(found.flatMap((one) => one.path))],
    shown: shown.filter((one) => !shown.some((other) => other !== one && isWithin(one, other))),
  };
}

let known: Toolchains | undefined;

/** They are looked for once. A worker lacks the tutor's environment, and so is `told`. */
export function toolchains(told?: Toolchains): Toolchains {
  return (known ??= told ?? findToolchains());
}
