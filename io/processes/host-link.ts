// How a referee in a process of its own talks to the program that started it, its host.
//
// It is a loopback connection and not a pipe, so that a host that was killed can come back. The
// referee writes one `HostNews` a line, as JSON. The host writes single bytes: `DOOR_REQUEST` asks
// for an SSH port, and any other says that it is leaving.
import { once, type EventEmitter } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { createActor, type Actor } from 'xstate';
import type { Result } from '../../game/result.js';
import {
  caretakerMachine,
  occupancyOf,
  type Occupancy,
} from '../../machines/app/lounge/caretaker.js';
import type { SshInvitation } from '../../machines/app/plan.js';
import type { Failure } from '../../machines/failure.js';
import type { lobbyMachine } from '../../machines/referee/lobby.js';
import { LOOPBACK } from '../../machines/services.js';
import { patientClock } from '../clock.js';

const INSPECTION_MS = 40;
export const DOOR_REQUEST = 's';

export interface Launch {
  readonly linkPort?: number;
  readonly failure?: Failure;
}

export interface Greeting {
  readonly port: number;
  readonly pid: number;
  readonly rank: string;
  readonly door?: SshInvitation;
}

export interface HostNews {
  /** This alone is written on the referee's standard output, where there is no link yet. */
  readonly launch?: Launch;
  readonly greeting?: Greeting;
  /** With `--inspect`: what its machines have done. */
  readonly inspected?: readonly unknown[];
  readonly staying?: Occupancy;
  readonly door?: Result<SshInvitation>;
  readonly troubled?: SshInvitation;
}

/** Each call of what it returns gives all that is new since the last. */
export type InspectionReader = () => () => readonly unknown[];

/** The SSH port, which a host may ask for at any time. It emits `trouble`. */
export interface HostedDoor extends EventEmitter<{ trouble: [] }> {
  readonly invitation?: SshInvitation;
  open(): Promise<Result<SshInvitation>>;
}

export interface HostedReferee {
  readonly greeting: Omit<Greeting, 'door'>;
  readonly door: HostedDoor;
  readonly newReader?: InspectionReader;
}

function send(socket: Socket, news: HostNews): void {
  socket.write(`${JSON.stringify(news)}\n`);
}

/** Keeps the lobby for as long as the caretaker says. Resolves with the port that hosts connect to. */
export async function attendHosts(
  lobby: Actor<typeof lobbyMachine>,
  { greeting, door, newReader }: HostedReferee,
): Promise<number> {
  const caretaker = createActor(caretakerMachine, { clock: patientClock });
  const tell = (type: 'hostCame' | 'hostLost' | 'hostLeaves'): void => {
    if (caretaker.getSnapshot().status === 'active') caretaker.send({ type });
  };
  // None of this keeps the process alive. Its end closes each link, after the game's port.
  const server = createServer((socket) => {
    let isLeaving = false;
    const read = newReader?.();
    const inspection =
      read &&
      setInterval(() => {
        const inspected = socket.writableNeedDrain ? [] : read();
        if (inspected.length > 0) send(socket, { inspected });
      }, INSPECTION_MS).unref();
    const answer = caretaker.on('staying', ({ names, games }) => {
      if (isLeaving) send(socket, { staying: { names, games } });
    });
    function tellTrouble(): void {
      // A host that is suspended reads nothing. Each report has all the earlier ones in its count.
      if (!socket.writableNeedDrain) send(socket, { troubled: door.invitation });
    }
    door.on('trouble', tellTrouble);
    socket.on('drain', tellTrouble);
    socket.unref().on('error', () => undefined);
    socket.setEncoding('latin1').on('data', (bytes: string) => {
      if (bytes.includes(DOOR_REQUEST))
        void door.open().then((opened) => send(socket, { door: opened }));
      if (isLeaving || bytes.replaceAll(DOOR_REQUEST, '') === '') return;
      isLeaving = true;
      tell('hostLeaves');
    });
    socket.once('close', () => {
      clearInterval(inspection);
      answer.unsubscribe();
      door.off('trouble', tellTrouble);
      if (!isLeaving) tell('hostLost');
    });
    tell('hostCame');
    send(socket, { greeting: { ...greeting, door: door.invitation } });
  });
  await once(server.unref().listen(0, LOOPBACK), 'listening');

  caretaker.subscribe({ complete: () => lobby.send({ type: 'halt' }) });
  caretaker.start();
  lobby.subscribe({
    next({ context, status }) {
      if (status === 'active') caretaker.send({ type: 'occupancy', ...occupancyOf(context) });
    },
    complete: () => caretaker.stop(),
  });
  return (server.address() as AddressInfo).port;
}
