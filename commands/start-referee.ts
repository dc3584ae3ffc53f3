import { createActor, type Actor } from 'xstate';
import { batchedWrites } from '../io/network/batched-writes.js';
import { lobbyServices } from '../io/network/referee-services.js';
import type { News } from '../machines/referee/events.js';
import { lobbyMachine, type LobbyInput } from '../machines/referee/lobby.js';
import type { Watchers } from './watchers.js';

export function startReferee(
  input: LobbyInput,
  { network, inspect }: Pick<Watchers, 'network' | 'inspect'>,
  log: (news: News) => void,
): Actor<typeof lobbyMachine> {
  const machine = lobbyMachine.provide(lobbyServices(batchedWrites(network), { log, inspect }));
  const lobby = createActor(machine, { id: 'lobby', input, inspect });
  lobby.on('news', ({ news }) => log(news));
  return lobby.start();
}
