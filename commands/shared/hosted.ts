// `battleship-referee --hosted`: the process that `lounge` and `play --serve` start. It keeps no log.
import { toPromise, type Actor } from 'xstate';
import { accept, type Result } from '../../game/result.js';
import { patientClock } from '../../io/clock.js';
import { advertService, LOUNGE_RANK } from '../../io/network/dns-sd.js';
import { nodeNetwork } from '../../io/network/node.js';
import { startReferee } from '../../io/network/referee.js';
import { attendHosts, type InspectionReader, type Launch } from '../../io/processes/host-link.js';
import { exitSoon, onStopSignal } from '../../io/processes/signals.js';
import type { SshInvitation, OwnReferee, SshSettings } from '../../machines/app/plan.js';
import type { lobbyMachine } from '../../machines/referee/lobby.js';
import type { Endpoint } from '../../machines/services.js';
import { SSH_PORT } from '../../machines/ssh/limits.js';
import { EXIT } from './arguments.js';
import { openDoorTo } from './ssh-door.js';

function tellHost(launch: Launch): void {
  console.log(JSON.stringify({ launch }));
}

async function serveHosts(
  lobby: Actor<typeof lobbyMachine>,
  { ssh }: OwnReferee,
  game: Endpoint,
  newReader?: InspectionReader,
): Promise<void> {
  const open = (settings: SshSettings): Promise<Result<SshInvitation>> =>
    openDoorTo(lobby, game, settings, () => undefined);
  const first = ssh && (await open(ssh));
  if (first?.ok === false) {
    tellHost({ failure: first });
    lobby.send({ type: 'halt' });
    return;
  }

  let door = first?.value;
  let opening: Promise<unknown> = Promise.resolve();
  /** For a host who asks later. Any port will do, because their screen shows which. */
  async function openUnlessOpen(): Promise<Result<SshInvitation>> {
    if (door) return accept(door);
    const usual = await open({ at: { host: game.host, port: SSH_PORT } });
    const isBusy = !usual.ok && usual.code === 'PORT_FAILED';
    const opened = !isBusy ? usual : await open({ at: { host: game.host, port: 0 } });
    if (opened.ok) door = opened.value;
    return opened;
  }
  const linkPort = await attendHosts(lobby, {
    greeting: () => ({ port: game.port, pid: process.pid, rank: LOUNGE_RANK, door }),
    // One request after the other, so that two cannot open two ports.
    openDoor() {
      const next = opening.then(openUnlessOpen);
      opening = next;
      return next;
    },
    newReader,
  });
  tellHost({ linkPort });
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
