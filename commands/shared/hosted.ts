// `battleship-referee --hosted`: the process that `lounge` and `play --serve` start. It keeps no log.
import { EventEmitter } from 'node:events';
import { toPromise, type Actor } from 'xstate';
import { accept, required, type Result } from '../../game/result.js';
import { patientClock } from '../../io/clock.js';
import { advertService, LOUNGE_RANK } from '../../io/network/dns-sd.js';
import { nodeNetwork } from '../../io/network/node.js';
import { startReferee } from '../../io/network/referee.js';
import {
  attendHosts,
  type HostedDoor,
  type InspectionReader,
  type Launch,
} from '../../io/processes/host-link.js';
import { exitSoon, onStopSignal } from '../../io/processes/signals.js';
import type { SshInvitation, OwnReferee, SshSettings, Trouble } from '../../machines/app/plan.js';
import type { lobbyMachine } from '../../machines/referee/lobby.js';
import type { Endpoint } from '../../machines/services.js';
import { SSH_PORT } from '../../machines/ssh/limits.js';
import { EXIT } from './arguments.js';
import { openDoorTo } from './ssh-door.js';

function tellHost(launch: Launch): void {
  console.log(JSON.stringify({ launch }));
}

/** It opens at most one port, and sums its troubles up for the host. */
class Door extends EventEmitter<{ trouble: [] }> implements HostedDoor {
  invitation: SshInvitation | undefined;
  #lastRequest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly lobby: Actor<typeof lobbyMachine>,
    private readonly game: Endpoint,
  ) {
    super();
  }

  async openAt(settings: SshSettings): Promise<Result<SshInvitation>> {
    const opened = await openDoorTo(this.lobby, this.game, settings, (one) => this.#note(one));
    if (opened.ok) this.invitation = opened.value;
    return opened;
  }

  /** One request after the other, so that two cannot open two ports. */
  open(): Promise<Result<SshInvitation>> {
    const request = this.#lastRequest.then(() => this.#openAnywhere());
    this.#lastRequest = request;
    return request;
  }

  /** Any port will do, because the host's screen shows which. */
  async #openAnywhere(): Promise<Result<SshInvitation>> {
    if (this.invitation) return accept(this.invitation);
    const { host } = this.game;
    const usual = await this.openAt({ at: { host, port: SSH_PORT } });
    const isBusy = !usual.ok && usual.code === 'PORT_FAILED';
    return isBusy ? this.openAt({ at: { host, port: 0 } }) : usual;
  }

  #note(trouble: Trouble): void {
    const { troubles = [], ...invitation } = required(this.invitation);
    const earlier = troubles.find(({ kind }) => kind === trouble.kind);
    const latest = { ...trouble, count: (earlier?.count ?? 0) + 1 };
    const others = troubles.filter((one) => one !== earlier);
    this.invitation = { ...invitation, troubles: trouble.isOver ? others : [...others, latest] };
    this.emit('trouble');
  }
}

async function serveHosts(
  lobby: Actor<typeof lobbyMachine>,
  { ssh }: OwnReferee,
  game: Endpoint,
  newReader?: InspectionReader,
): Promise<void> {
  const door = new Door(lobby, game);
  const opened = ssh && (await door.openAt(ssh));
  if (opened?.ok === false) {
    tellHost({ failure: opened });
    lobby.send({ type: 'halt' });
    return;
  }
  const greeting = { port: game.port, pid: process.pid, rank: LOUNGE_RANK };
  tellHost({ linkPort: await attendHosts(lobby, { greeting, door, newReader }) });
}

export async function runHosted(settings: OwnReferee, inspects = false): Promise<number> {
  const inspector = inspects
    ? (await import('../../inspect/inspector.js')).startRemoteInspector()
    : undefined;
  const surroundings = {
    network: nodeNetwork(),
    clock: patientClock,
    advert: advertService,
    inspect: inspector?.inspect,
  };
  const lobby = startReferee(settings, surroundings, (news) => {
    if (news.kind === 'listening') void serveHosts(lobby, settings, news, inspector?.newReader);
  });
  onStopSignal(() => lobby.send({ type: 'halt' }));
  const failure = await toPromise(lobby);
  if (failure) tellHost({ failure });
  exitSoon();
  return failure ? EXIT.failure : EXIT.ok;
}
