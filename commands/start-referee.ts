import { createActor, type Actor } from 'xstate';
import { batchedWrites } from '../io/network/batched-writes.js';
import { refereeOn } from '../io/network/switchboard.js';
import type { News } from '../machines/referee/events.js';
import type { LobbyInput, lobbyMachine } from '../machines/referee/lobby.js';
import type { Watchers } from './watchers.js';

const SECRET_BYTES = 16;

function newSecret(): string {
  return Buffer.from(crypto.getRandomValues(new Uint8Array(SECRET_BYTES))).toString('hex');
}

export function startReferee(
  input: LobbyInput,
  { network, inspect }: Pick<Watchers, 'network' | 'inspect'>,
  log: (news: News) => void,
): Actor<typeof lobbyMachine> {
  const machine = refereeOn({
    network: batchedWrites(network),
    newSecret,
    log,
    actorOptions: { inspect },
  });
  const lobby = createActor(machine, { id: 'lobby', input, inspect });
  lobby.on('news', ({ news }) => log(news));
  return lobby.start();
}
