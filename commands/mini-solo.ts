import { createActor } from 'xstate';
import type { Captain } from '../game/captain.js';
import { miniServices } from '../io/network/mini-services.js';
import { nodeNetwork } from '../io/network/node.js';
import { miniMachine } from '../machines/mini/machine.js';
import { GRACE_MS } from '../machines/referee/lobby-setup.js';
import { LOOPBACK, type Endpoint } from '../machines/services.js';
import { Stop } from './arguments.js';
import { startReferee } from './start-referee.js';
import type { Watchers } from './watchers.js';

export interface SoloTable {
  readonly referee: Endpoint;
  readonly close: () => void;
}

/** A referee on loopback, and a computer that joins it after the player, who so fires first. */
export function openSoloTable(captain: Captain, inspect: Watchers['inspect']): Promise<SoloTable> {
  const network = nodeNetwork();
  const machine = miniMachine.provide(miniServices(network, captain));
  const input = { at: { host: LOOPBACK, port: 0 }, forever: false, graceMs: GRACE_MS };

  return new Promise((resolve, reject) => {
    let computer: { start(): void; stop(): void } | undefined;
    const close = (): void => {
      computer?.stop();
      lobby.send({ type: 'halt' });
    };
    const lobby = startReferee(input, { network, inspect }, (news) => {
      if (news.kind === 'seated') computer?.start();
      if (news.kind !== 'listening') return;
      const referee = { host: news.host, port: news.port };
      computer = createActor(machine, {
        id: 'computer',
        input: { referee, room: '', pings: false },
        inspect,
      });
      resolve({ referee, close });
    });
    lobby.subscribe(({ context }) => {
      if (context.failure) reject(new Stop(context.failure.reason));
    });
  });
}
