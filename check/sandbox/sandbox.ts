import { lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { findProgram, isFile } from '../client/command.js';
import { isWithin, orElse } from '../platform.js';
import type { Sandbox } from '../runner.js';
import { inJail, RUN_LIMITS, SCRATCH_MB, type Jail } from './jail.js';
import { expectPorts, openLan } from './lan.js';
import { SYSTEM, toolchains } from './toolchains.js';
import { runTool } from './tools.js';

/** A larger folder is not copied for each run, and so is read-only. */
const MAX_COPIED = { bytes: (SCRATCH_MB / 2) * 2 ** 20, files: 2000 };
const SOURCE = /\.(java|py|[cm]?[jt]s|rb|c|cc|cpp|h|hpp|go|rs|cs|properties|conf|ini)$/;
const MAX_SOURCE_BYTES = 200_000;

type Place = Omit<Jail, 'access'>;

/** What is in a folder, from the top down. It stops once there is too much to copy. */
function survey({ folder, hidden = [] }: Place): { paths: string[]; isSmall: boolean } {
  const paths = [folder];
  let bytes = 0;
  for (const path of paths) {
    const stats = lstatSync(path);
    bytes += stats.size;
    if (paths.length > MAX_COPIED.files || bytes > MAX_COPIED.bytes)
      return { paths, isSmall: false };
    if (!stats.isDirectory() || (path !== folder && hidden.includes(path))) continue;
    for (const name of orElse(() => readdirSync(path), [])) paths.push(join(path, name));
  }
  return { paths, isSmall: true };
}

/** The numbers that could be ports, in a client's command and its source. */
function portsNamedIn(command: readonly string[], paths: readonly string[]): number[] {
  const read = (path: string): string => {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MAX_SOURCE_BYTES ? readFileSync(path, 'latin1') : '';
  };
  const sources = paths.filter((path) => SOURCE.test(path) && !path.includes('/node_modules/'));
  return [...command, ...sources.map((path) => orElse(() => read(path), ''))]
    .flatMap((text) => text.match(/\b\d{4,5}\b/g) ?? [])
    .map(Number)
    .filter((port) => port > 1024 && port < 2 ** 16);
}

/** The file that a jailed program would start by this name. A link out of the jail leads nowhere. */
export function findInJail(program: string, folder: string): string | undefined {
  const { path, shown } = toolchains();
  const isInSight = (file: string): boolean =>
    // A file that the command names outside the folder is brought in.
    (program.includes('/') && !isWithin(file, folder)) ||
    [...SYSTEM, ...shown, folder].some((top) => isWithin(realpathSync(file), top));
  return path.flatMap((place) => findProgram(program, folder, place) ?? []).find(isInSight);
}

/** Such a folder cannot be a contained program's own, since it would see all of it. */
export function holdsPrivateFiles(folder: string): boolean {
  return [homedir(), tmpdir()].some((path) => isWithin(path, folder));
}

/** The files that a command names, and that a jail in `folder` would not otherwise have. */
export function filesNamedBy(command: readonly string[], folder: string): string[] {
  return command
    .flatMap((word) => [word, ...word.split(/\s+/)])
    .map((word) => resolve(folder, word))
    .filter((path) => isFile(path) && !isWithin(path, folder) && !isWithin(path, '/usr'));
}

export function jailAt(place: Place, { isSmall } = survey(place)): Jail {
  return { ...place, access: isSmall ? 'copy' : 'read' };
}

/** A sandbox for the runs of one client. This process must have been started `IN_NAMESPACES`. */
export async function openSandbox(place: Place, command: readonly string[]): Promise<Sandbox> {
  // A client that is met on loopback may still send to 255.255.255.255, which needs a route.
  await runTool(['ip', '-batch', '-'], 'link set lo up\nroute replace default dev lo');
  const contents = survey(place);
  expectPorts(portsNamedIn(command, [...(place.shown ?? []), ...contents.paths]));
  const jail = jailAt(place, contents);
  return {
    openSite: openLan,
    contain: (words, host) => inJail(jail, words, host),
    findProgram: findInJail,
    limits: RUN_LIMITS,
  };
}
