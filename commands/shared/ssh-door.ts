// The SSH port of a referee that is running. It closes with the lobby.
import { homedir } from 'node:os';
import type { Actor } from 'xstate';
import { accept, refuse, type Result } from '../../game/result.js';
import { patientClock } from '../../io/clock.js';
import { reachableHost } from '../../io/network/interfaces.js';
import type { SshInvitation, SshSettings } from '../../machines/app/plan.js';
import type { lobbyMachine } from '../../machines/referee/lobby.js';
import type { Endpoint } from '../../machines/services.js';

function hasHome(): boolean {
  try {
    return homedir() !== '';
  } catch {
    return false;
  }
}

export async function openDoorTo(
  lobby: Actor<typeof lobbyMachine>,
  { host, port }: Endpoint,
  settings: SshSettings,
  log: (line: string) => void,
): Promise<Result<SshInvitation>> {
  if (!hasHome())
    return refuse(
      'HOST_KEY',
      'SSH needs a home folder for its host key, and this user has none. Set HOME.',
    );
  const { openDoor } = await import('../../io/ssh/door.js');
  const lounge = { host: reachableHost(host), port };
  const opened = await openDoor(settings, { lounge, clock: patientClock, log });
  if (!opened.ok) return opened;
  const { close, ...door } = opened.value;
  lobby.subscribe({ complete: () => void close() });
  return accept(door);
}
