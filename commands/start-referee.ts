import { createActor, type Actor } from 'xstate';
import { patientClock } from '../io/clock.js';
import { acceptsFirst } from '../io/network/accepts-first.js';
import { batchedWrites } from '../io/network/batched-writes.js';
import { lobbyServices } from '../io/network/referee-services.js';
import type { News } from '../machines/referee/events.js';
import type { LobbyInput } from '../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import type { Watchers } from './watchers.js';

export function startReferee(
  input: LobbyInput,
  { network, inspect }: Pick<Watchers, 'network' | 'inspect'>,
  log: (news: News) => void,
): Actor<typeof lobbyMachine> {
  const machine = lobbyMachine.provide(
    lobbyServices(batchedWrites(acceptsFirst(network)), { log, inspect }),
  );
  const lobby = createActor(machine, { id: 'lobby', input, inspect, clock: patientClock });
  lobby.on('news', ({ news }) => log(news));
  return lobby.start();
}
