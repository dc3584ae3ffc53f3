// A referee in the player's own process: for a solo game, or for `play --serve`.
import { createActor, waitFor } from 'xstate';
import type { Captain } from '../game/captain.js';
import type { Rules } from '../game/rules.js';
import { addressesOf } from '../io/network/interfaces.js';
import { miniServices } from '../io/network/mini-services.js';
import { nodeNetwork } from '../io/network/node.js';
import { miniMachine } from '../machines/mini/machine.js';
import type { News } from '../machines/referee/events.js';
import { EVERY_ADDRESS, LOOPBACK, timerMs } from '../machines/services.js';
import { sittingMachine } from '../machines/sitting/machine.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { Stop } from './arguments.js';
import type { Venue } from './sit.js';
import { startReferee, type RefereeSettings } from './start-referee.js';
import type { Watchers } from './watchers.js';

type Inspect = Watchers['inspect'];

export function openReferee(
  settings: RefereeSettings,
  inspect: Inspect,
  log?: (news: News) => void,
): Promise<Required<Omit<Venue, 'rivalFleet'>>> {
  return new Promise((resolve, reject) => {
    const lobby = startReferee(settings, { network: nodeNetwork(), inspect }, (news) => {
      log?.(news);
      if (news.kind !== 'listening') return;
      const { host, port } = news;
      resolve({
        referee: { host: host === EVERY_ADDRESS ? LOOPBACK : host, port },
        addresses: addressesOf(host),
        close: () => lobby.send({ type: 'halt' }),
      });
    });
    lobby.subscribe(({ context }) => {
      if (context.failure) reject(new Stop(context.failure.reason));
    });
  });
}

/**
 * The computer takes up every rematch. It joins after the player, who so fires first, unless the
 * game that is carried on had them the other way round.
 */
export async function openSolo(
  rules: Rules,
  captain: Captain,
  inspect: Inspect,
  unfinished?: RecordedGame,
): Promise<Venue> {
  const at = { host: LOOPBACK, port: 0 };
  const terms = { rules, forever: true, graceMs: timerMs(Infinity), firstGame: unfinished?.game };
  const { referee, close } = await openReferee(
    { at, ...terms, advertises: false },
    inspect,
    ({ kind }) => {
      if (kind === 'seated') computer.start();
    },
  );
  const game = miniMachine.provide(miniServices(nodeNetwork(), captain));
  const machine = sittingMachine.provide({
    actors: { game },
    actions: { debrief: ({ context: { view } }) => view.ending && captain.learn?.(view) },
  });
  const computer = createActor(machine, {
    id: 'computer',
    input: {
      referee,
      game: { room: '', pings: false, rulebook: [rules], carriesOn: unfinished !== undefined },
      games: Number.MAX_SAFE_INTEGER,
      offers: [],
      isAuto: true,
    },
    inspect,
  });
  // Its seat would be held for ever.
  computer.subscribe(({ output }) => output && close());
  if (unfinished?.player === 2)
    await waitFor(computer.start(), ({ context }) => context.token !== null);
  return {
    referee,
    rivalFleet: () => computer.getSnapshot().context.view.mine.fleet,
    close() {
      const { output } = computer.getSnapshot();
      computer.stop();
      close();
      if (output) throw new Stop(output.reason);
    },
  };
}
