// The flags of `battleship-referee`, and of the commands that start one.
import type { OwnReferee } from '../../machines/app/plan.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { EVERY_ADDRESS } from '../../machines/services.js';
import { REFEREE_PORT } from '../../protocol/refereed.js';
import {
  parseDurationMs,
  parseMoveTimeMs,
  parsePort,
  parseRules,
  refuseExtra,
  type Flags,
} from './arguments.js';

export const REFEREE_OPTIONS = {
  rules: { type: 'string' },
  host: { type: 'string' },
  grace: { type: 'string' },
  'move-time': { type: 'string' },
  'no-advertise': { type: 'boolean' },
} as const;

export const REFEREE_USAGE = `\
  --host ADDRESS     the address to listen on (all of this machine's)
  --grace SECONDS    how long a dropped player has to resume (30)
  --move-time SECONDS  forfeit a player who takes longer to place or fire
  --no-advertise     do not tell the LAN of this referee`;

export function parseReferee(
  flags: Flags<typeof REFEREE_OPTIONS>,
  [port, ...extra]: readonly string[],
  usual: Pick<OwnReferee, 'rules' | 'forever'>,
): OwnReferee {
  refuseExtra(extra);
  const { host = EVERY_ADDRESS, rules, grace, 'move-time': moveTime } = flags;
  return {
    at: { host, port: parsePort(port ?? `${REFEREE_PORT}`, 0) },
    forever: usual.forever,
    rules: rules === undefined ? usual.rules : parseRules(rules),
    graceMs: grace === undefined ? GRACE_MS : parseDurationMs('--grace', grace, 'allowed'),
    moveTimeMs: moveTime === undefined ? undefined : parseMoveTimeMs(moveTime),
    advertises: !flags['no-advertise'],
    fixedFlags: [...Object.keys(REFEREE_OPTIONS), ...('inspect' in flags ? ['inspect'] : [])],
  };
}
