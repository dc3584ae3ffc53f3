// Runs the charts of machines/ssh/ on a real port. Only a referee with SSH loads this, and ssh2 with it.
import { create as createDomain } from 'node:domain';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { createActor, fromCallback, toPromise, type Actor } from 'xstate';
import { accept, refuse, required, type Result } from '../../game/result.js';
import type { SshInvitation, SshSettings, Trouble } from '../../machines/app/plan.js';
import { codeOf, describeError } from '../../machines/failure.js';
import type { ConnectionId, Endpoint, PortService } from '../../machines/services.js';
import { doorMachine, type PasswordFileService } from '../../machines/ssh/door.js';
import {
  guestMachine,
  type DoorQuestion,
  type GuestEvent,
  type SshService,
} from '../../machines/ssh/guest.js';
import { stopChildrenOf } from '../../machines/xstate-internals.js';
import { farewellOf } from '../../render/ssh.js';
import type { Clock } from '../clock.js';
import { addressesOf } from '../network/interfaces.js';
import { SshConnection, type Credentials } from './connection.js';
import { hostKey, openPasswordFile } from './credentials.js';
import { GuestBook } from './guest-book.js';
import { Processor } from './processor.js';
import { visitService, wayBackOf } from './visit.js';

export interface DoorSurroundings {
  /** The referee's game port, where each guest's application connects like any other client. */
  readonly lounge: Endpoint;
  readonly clock: Clock;
  readonly onTrouble: (trouble: Trouble) => void;
}

export interface OpenDoor extends SshInvitation {
  /** Resolves once every guest has been told, and has their terminal back. */
  readonly close: () => Promise<void>;
}

type Send = (event: GuestEvent) => void;

function sshService(connection: SshConnection): SshService {
  return fromCallback(({ receive }) => {
    receive((command) => {
      if (command.type !== 'farewell') {
        connection[command.type]();
        return;
      }
      const shell = required(connection.shell);
      const wayBack = shell.identity.token ? wayBackOf(connection, shell) : undefined;
      const { text, status } = farewellOf(command, wayBack);
      connection.write(`${text}\n`);
      connection.exit(status);
    });
    connection.start();
    return () => connection.socket.destroy();
  });
}

/**
 * Starts the chart of one connection. All its sockets, timers and promises are in a domain, so that
 * whatever they throw ends this guest's visit, and not the process.
 */
function startGuest(
  socket: Socket,
  credentials: Credentials,
  { lounge, clock, onTrouble, processor }: DoorSurroundings & { processor: Processor },
  tellDoor: (event: { type: 'left' } | DoorQuestion) => void,
): Send {
  const domain = createDomain();
  const send: Send = (event) =>
    domain.run(() => actor.getSnapshot().status === 'active' && actor.send(event));
  function onFault(error: unknown): void {
    onTrouble({ kind: 'fault', detail: describeError(error) });
    send({ type: 'dismiss', why: 'fault' });
  }
  const connection = new SshConnection(socket, credentials, send);
  const actors = {
    ssh: sshService(connection),
    visit: visitService(connection, { lounge, book: credentials.book, processor, clock, onFault }),
  };
  const actor = createActor(guestMachine.provide({ actors }), { clock });
  actor.on('question', ({ question }) => tellDoor(question));
  actor.subscribe({
    complete: () => tellDoor({ type: 'left' }),
    error(error) {
      onFault(error);
      stopChildrenOf(actor);
      tellDoor({ type: 'left' });
    },
  });
  domain.on('error', onFault).add(socket);
  domain.run(() => actor.start());
  return send;
}

function startDoor(
  at: Endpoint,
  credentials: Credentials,
  surroundings: DoorSurroundings,
): Actor<typeof doorMachine> {
  const guests = new Map<ConnectionId, Send>();
  const shared = { ...surroundings, processor: new Processor() };
  let lastId = 0;
  function onConnection(socket: Socket): void {
    const connection = ++lastId;
    const send = startGuest(socket, credentials, shared, (event) => {
      if (event.type === 'left') guests.delete(connection);
      if (door.getSnapshot().status === 'active') door.send({ ...event, connection });
    });
    guests.set(connection, send);
    door.send({ type: 'accepted', connection, host: socket.remoteAddress ?? '' });
  }
  const port: PortService = fromCallback(({ input, sendBack }) => {
    const server = createServer({ noDelay: true }, onConnection);
    // Once it listens, an error is about one arrival, and not about the port.
    server.on('error', (error) => {
      if (!server.listening) sendBack({ type: 'portFailed', code: codeOf(error) });
    });
    server.listen(input, () =>
      sendBack({ type: 'portOpened', port: (server.address() as AddressInfo).port }),
    );
    return () => server.close();
  });
  const passwordFile: PasswordFileService = fromCallback(({ sendBack }) =>
    sendBack({ type: 'fileRead', fault: required(credentials.password).fault() }),
  );
  const door = createActor(doorMachine.provide({ actors: { port, passwordFile } }), {
    input: { at, hasPassword: credentials.password !== undefined },
    clock: surroundings.clock,
  });
  door.on('order', ({ connection, order }) => guests.get(connection)?.(order));
  door.on('trouble', ({ trouble }) => surroundings.onTrouble(trouble));
  return door.start();
}

export async function openDoor(
  { at, passwordFile }: SshSettings,
  surroundings: DoorSurroundings,
): Promise<Result<OpenDoor>> {
  const password = passwordFile === undefined ? undefined : openPasswordFile(passwordFile);
  if (password?.ok === false) return password;
  const key = hostKey();
  if (!key.ok) return key;

  const credentials = { key: key.value, password: password?.value, book: new GuestBook() };
  const door = startDoor(at, credentials, surroundings);
  const closed = toPromise(door);
  const opened = new Promise<{ port: number }>((resolve) => door.on('opened', resolve));
  const news = required(await Promise.race([opened, closed]));
  if ('code' in news) return refuse(news.code, news.reason);
  return accept({
    addresses: addressesOf(at.host),
    port: news.port,
    fingerprint: key.value.fingerprint,
    hasPassword: password !== undefined,
    async close() {
      door.send({ type: 'halt' });
      await closed;
    },
  });
}
