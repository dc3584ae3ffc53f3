import { setFlagsFromString } from 'node:v8';
import { toPromise } from 'xstate';
import { addressesOf } from '../io/network/interfaces.js';
import { batchedLog } from '../io/terminal/log.js';
import { GRACE_MS } from '../machines/referee/lobby-setup.js';
import { EVERY_ADDRESS } from '../machines/services.js';
import { invitationLine, logLine } from '../render/referee-log.js';
import { REFEREE_PORT } from './addresses.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  EXIT,
  parseArguments,
  parseDurationMs,
  parsePort,
  refuseExtra,
  Stop,
} from './arguments.js';
import { exitSoon, onStopSignal } from './signals.js';
import { startReferee } from './start-referee.js';
import { openWatchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  host: { type: 'string' },
  forever: { type: 'boolean' },
  grace: { type: 'string' },
} as const;

const USAGE = `\
Usage:
  battleship-referee [port]   referee mini games (${REFEREE_PORT}; 0 takes any free port)

Options:
  --host ADDRESS     the address to listen on (all of this machine's)
  --forever          pair players by room, and do not halt after one game
  --grace SECONDS    how long a dropped player has to resume (${GRACE_MS / 1000})
${COMMON_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals.slice(1));
  const input = {
    at: {
      host: values.host ?? EVERY_ADDRESS,
      port: parsePort(positionals[0] ?? `${REFEREE_PORT}`, 0),
    },
    forever: values.forever ?? false,
    graceMs:
      values.grace === undefined ? GRACE_MS : parseDurationMs('--grace', values.grace, 'allowed'),
  };

  // By default the heap may grow to four times what is live before it is collected.
  setFlagsFromString('--heap-growing-percent=220');
  // Games go on when the reader of the log has left.
  process.stdout.removeAllListeners('error').on('error', () => undefined);
  const log = batchedLog(process.stdout);
  const watchers = await openWatchers('referee', values, log);
  const lobby = startReferee(input, watchers, (news) => {
    log(logLine(news));
    if (news.kind !== 'listening') return;
    for (const host of addressesOf(news.host)) log(invitationLine(host, news.port));
  });
  // Never cancelled, so that a second Ctrl-C cannot cut the goodbyes short.
  onStopSignal(() => lobby.send({ type: 'halt' }));
  const failure = await toPromise(lobby);
  watchers.close();
  exitSoon();
  if (failure) throw new Stop(failure.reason);
  return EXIT.ok;
}
