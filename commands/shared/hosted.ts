// `battleship-referee --hosted`: the process that `lounge` and `play --serve` start. It keeps no log.
import { toPromise } from 'xstate';
import { patientClock } from '../../io/clock.js';
import { advertService, LOUNGE_RANK } from '../../io/network/dns-sd.js';
import { nodeNetwork } from '../../io/network/node.js';
import { startReferee } from '../../io/network/referee.js';
import { attendHosts, type Launch } from '../../io/processes/host-link.js';
import { exitSoon, onStopSignal } from '../../io/processes/signals.js';
import type { OwnReferee } from '../../machines/app/plan.js';
import { EXIT } from './arguments.js';

function tellHost(launch: Launch): void {
  console.log(JSON.stringify({ launch }));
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
    if (news.kind !== 'listening') return;
    const greeting = { port: news.port, pid: process.pid, rank: LOUNGE_RANK };
    void attendHosts(lobby, greeting, inspector?.newReader).then((linkPort) =>
      tellHost({ linkPort }),
    );
  });
  onStopSignal(() => lobby.send({ type: 'halt' }));
  const failure = await toPromise(lobby);
  if (failure) tellHost({ failure });
  exitSoon();
  return failure ? EXIT.failure : EXIT.ok;
}
