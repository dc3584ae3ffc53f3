import { realpathSync } from 'node:fs';
import { findProgram } from '../client/command.js';
import type { Sandbox } from '../runner.js';
import { inJail, isSmall, isWithin, RUN_LIMITS, SYSTEM_PATH, type Jail } from './jail.js';
import { openLan } from './lan.js';
import { runTool } from './tools.js';

/** The file that a jailed program would start by this name. A link out of the jail leads nowhere. */
export function findInJail(program: string, folder: string): string | undefined {
  if (program === 'node') return process.execPath;
  const file = findProgram(program, folder, SYSTEM_PATH);
  return program.includes('/') || (file && isWithin(realpathSync(file), '/usr')) ? file : undefined;
}

/** A sandbox for the runs of one client. This process must have been started `IN_NAMESPACES`. */
export async function openSandbox(place: Omit<Jail, 'access'>): Promise<Sandbox> {
  // A client that is met on loopback may still send to 255.255.255.255, which needs a route.
  await runTool(['ip', '-batch', '-'], 'link set lo up\nroute add default dev lo');
  const jail: Jail = { ...place, access: isSmall(place.folder) ? 'copy' : 'read' };
  return {
    openSite: openLan,
    contain: (words, host) => inJail(jail, words, host),
    findProgram: findInJail,
    limits: RUN_LIMITS,
  };
}
