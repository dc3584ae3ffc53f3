import { createActor, type Actor, type InspectionEvent } from 'xstate';
import type { OwnReferee } from '../../machines/app/plan.js';
import type { AdvertService, News } from '../../machines/referee/events.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import type { Clock } from '../clock.js';
import { acceptsFirst } from './accepts-first.js';
import { batchedWrites } from './batched-writes.js';
import { lobbyServices } from './referee-services.js';
import type { Network } from './network.js';

export interface RefereeSurroundings {
  readonly network: Network;
  readonly clock: Clock;
  readonly advert?: AdvertService;
  readonly inspect?: (event: InspectionEvent) => void;
}

/** Starts a lobby with its real services. Send it `halt` to stop it. */
export function startReferee(
  { advertises, ...input }: OwnReferee,
  { network, clock, advert, inspect }: RefereeSurroundings,
  log: (news: News) => void,
): Actor<typeof lobbyMachine> {
  const { actors } = lobbyServices(batchedWrites(acceptsFirst(network)), { log, inspect });
  const machine = lobbyMachine.provide({
    actors: advertises && advert ? { ...actors, advert } : actors,
  });
  const lobby = createActor(machine, { id: 'lobby', input, inspect, clock });
  lobby.on('news', ({ news }) => log(news));
  return lobby.start();
}
