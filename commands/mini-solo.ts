import { createActor } from 'xstate';
import type { Random } from '../game/random.js';
import { seatOn } from '../io/network/mini-services.js';
import { nodeNetwork } from '../io/network/node.js';
import { miniComputer } from '../machines/mini/computer.js';
import { miniMachine } from '../machines/mini/machine.js';
import { GRACE_MS } from '../machines/referee/lobby.js';
import { LOOPBACK, type Endpoint } from '../machines/services.js';
import { CommandError } from './arguments.js';
import { startReferee } from './start-referee.js';
import type { Watchers } from './watchers.js';

export interface SoloTable {
  readonly referee: Endpoint;
  readonly close: () => void;
}

/** A referee on loopback, and a computer that joins it after the player, who so fires first. */
export function openSoloTable(random: Random, inspect: Watchers['inspect']): Promise<SoloTable> {
  const network = nodeNetwork();
  const machine = miniMachine.provide({
    actors: { seat: seatOn(network), lines: miniComputer(random) },
  });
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
      computer = createActor(machine, { id: 'computer', input: { referee, room: '' }, inspect });
      resolve({ referee, close });
    });
    lobby.subscribe(({ context }) => {
      if (context.failure) reject(new CommandError(context.failure.reason));
    });
  });
}
