// The SSH port of a referee that is running. It closes with the lobby.
import type { Actor } from 'xstate';
import { accept, type Result } from '../../game/result.js';
import { patientClock } from '../../io/clock.js';
import { reachableHost } from '../../io/network/interfaces.js';
import type { SshInvitation, SshSettings, Trouble } from '../../machines/app/plan.js';
import type { lobbyMachine } from '../../machines/referee/lobby.js';
import type { Endpoint } from '../../machines/services.js';

export async function openDoorTo(
  lobby: Actor<typeof lobbyMachine>,
  { host, port }: Endpoint,
  settings: SshSettings,
  onTrouble: (trouble: Trouble) => void,
): Promise<Result<SshInvitation>> {
  const { openDoor } = await import('../../io/ssh/door.js');
  const lounge = { host: reachableHost(host), port };
  const opened = await openDoor(settings, { lounge, clock: patientClock, onTrouble });
  if (!opened.ok) return opened;
  const { close, ...door } = opened.value;
  lobby.subscribe({ complete: () => void close() });
  return accept(door);
}
