// The referee that `lounge` and `play --serve` start. It is a process of its own, and may outlive ours.
import { fromCallback } from 'xstate';
import type { Occupancy } from '../../machines/app/lounge/caretaker.js';
import type { RefereeEvent, ServerService } from '../../machines/app/services.js';
import { reachableHost } from '../network/interfaces.js';
import type { RefereeProcess } from '../processes/referee-process.js';
import type { Watchers } from './surroundings.js';

/** It sorts before any other, so a host goes back to their own lounge even if the LAN has an older. */
const FIRST_RANK = '';

export interface Staying extends Occupancy {
  readonly port: number;
  readonly pid: number;
}

export interface Servers {
  readonly service: ServerService;
  /** After the application has ended: those that stay. The others' ports are free by then. */
  farewell(): Promise<Staying[]>;
}

export function servers(watchers?: Watchers): Servers {
  const leaving: Promise<RefereeProcess | undefined>[] = [];
  const service: ServerService = fromCallback(({ input: settings, receive, sendBack }) => {
    const report: (event: RefereeEvent) => void = sendBack;
    const opened = import('../processes/referee-process.js').then(({ openRefereeProcess }) =>
      openRefereeProcess(settings, watchers?.adopt),
    );
    void opened.then((server) => {
      if (!server) return;
      if ('code' in server) report({ type: 'failed', failure: server });
      else {
        const { port, door, settings: actual } = server;
        const address = { host: reachableHost(actual.at.host), port };
        const rank = server.hasStayed ? FIRST_RANK : server.rank;
        report({ type: 'refereeOpened', address, rank, door, wire: { server: actual } });
        server.onTrouble((troubled) => report({ type: 'doorTroubled', door: troubled }));
      }
    });
    async function openDoor(): Promise<void> {
      const door = await ((await opened) as RefereeProcess).openDoor();
      report(
        door.ok
          ? { type: 'doorOpened', door: door.value }
          : { type: 'doorFailed', reason: door.reason },
      );
    }
    receive(() => void openDoor());
    return () =>
      void leaving.push(
        opened.then(async (server) =>
          !server || 'code' in server || !(await server.leave()) ? undefined : server,
        ),
      );
  });

  async function farewell(): Promise<Staying[]> {
    const staying: Staying[] = [];
    // Each visit from the menu has come back to the same process.
    const stayed = (await Promise.all(leaving)).filter((server) => server !== undefined);
    for (const server of new Map(stayed.map((one) => [one.pid, one])).values()) {
      const occupancy = await server.leave();
      if (occupancy) staying.push({ ...occupancy, port: server.port, pid: server.pid });
    }
    return staying;
  }
  return { service, farewell };
}
