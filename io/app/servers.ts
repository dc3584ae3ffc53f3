// The referee that `lounge` and `play --serve` start. It is a process of its own, and may outlive ours.
import { fromCallback } from 'xstate';
import type { Occupancy } from '../../machines/app/lounge/caretaker.js';
import type { RefereeEvent, ServerService } from '../../machines/app/services.js';
import { reachableHost } from '../network/interfaces.js';
import type { RefereeProcess } from '../processes/referee-process.js';
import type { Store } from './store.js';
import type { Watchers } from './surroundings.js';

export interface Staying extends Occupancy {
  readonly port: number;
  readonly pid: number;
}

export interface Servers {
  readonly service: ServerService;
  /** After the application has ended: those that stay. The others' ports are free by then. */
  farewell(): Promise<Staying[]>;
}

export function servers(store: Store, watchers?: Watchers): Servers {
  const leaving: Promise<RefereeProcess | undefined>[] = [];
  const service: ServerService = fromCallback(({ input: settings, receive, sendBack }) => {
    const report: (event: RefereeEvent) => void = sendBack;
    const opened = import('../processes/referee-process.js').then(({ openRefereeProcess }) =>
      openRefereeProcess(settings, store, watchers?.adopt),
    );
    void opened.then((server) => {
      if (!server) return;
      if ('code' in server) report({ type: 'failed', failure: server });
      else {
        const { port, rank, door } = server;
        const address = { host: reachableHost(settings.at.host), port };
        report({ type: 'refereeOpened', address, rank, door });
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
