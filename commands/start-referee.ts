import { createActor, type Actor } from 'xstate';
import type { Rules } from '../game/rules.js';
import { patientClock } from '../io/clock.js';
import { acceptsFirst } from '../io/network/accepts-first.js';
import { batchedWrites } from '../io/network/batched-writes.js';
import { advertService } from '../io/network/dns-sd.js';
import { lobbyServices } from '../io/network/referee-services.js';
import type { News } from '../machines/referee/events.js';
import type { LobbyInput } from '../machines/referee/lobby-context.js';
import { GRACE_MS } from '../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import { parseDurationMs, parseRules } from './arguments.js';
import type { Watchers } from './watchers.js';

export interface RefereeSettings extends LobbyInput {
  readonly rules: Rules;
  readonly advertises: boolean;
}

export function parseSettings(
  values: { rules?: string; grace?: string; 'move-time'?: string; 'no-advertise'?: boolean },
  usual: Pick<RefereeSettings, 'at' | 'forever' | 'rules'>,
): RefereeSettings {
  const { rules, grace, 'move-time': moveTime } = values;
  return {
    ...usual,
    rules: rules === undefined ? usual.rules : parseRules(rules),
    graceMs: grace === undefined ? GRACE_MS : parseDurationMs('--grace', grace, 'allowed'),
    moveTimeMs:
      moveTime === undefined ? undefined : parseDurationMs('--move-time', moveTime, 'refused'),
    advertises: !values['no-advertise'],
  };
}

export function startReferee(
  { advertises, ...input }: RefereeSettings,
  { network, inspect }: Pick<Watchers, 'network' | 'inspect'>,
  log: (news: News) => void,
): Actor<typeof lobbyMachine> {
  const { actors } = lobbyServices(batchedWrites(acceptsFirst(network)), { log, inspect });
  const machine = lobbyMachine.provide({
    actors: advertises ? { ...actors, advert: advertService } : actors,
  });
  const lobby = createActor(machine, { id: 'lobby', input, inspect, clock: patientClock });
  lobby.on('news', ({ news }) => log(news));
  return lobby.start();
}
