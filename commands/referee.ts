import { setFlagsFromString } from 'node:v8';
import { toPromise } from 'xstate';
import { MINI } from '../game/rules.js';
import { addressesOf } from '../io/network/interfaces.js';
import { batchedLog } from '../io/terminal/log.js';
import type { Trouble } from '../machines/app/plan.js';
import type { Failure } from '../machines/failure.js';
import type { Endpoint } from '../machines/services.js';
import { REFEREE_PORT } from '../protocol/refereed.js';
import { invitationLine, logLine } from '../render/referee-log.js';
import { doorTexts, troubleText } from '../render/ssh.js';
import { COMMON_OPTIONS, COMMON_USAGE, EXIT, parseArguments, Stop } from './shared/arguments.js';
import { tuneCollectorForMatches } from '../io/processes/collector.js';
import { exitSoon, onStopSignal } from '../io/processes/signals.js';
import { advertService } from '../io/network/dns-sd.js';
import { startReferee } from '../io/network/referee.js';
import { patientClock } from '../io/clock.js';
import { parseReferee, REFEREE_OPTIONS, REFEREE_USAGE } from './shared/referee-flags.js';
import { openDoorTo } from './shared/ssh-door.js';
import { SSH_OPTIONS, SSH_USAGE, withSsh } from './shared/ssh-flags.js';
import { openWatchers } from './shared/watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  ...REFEREE_OPTIONS,
  ...SSH_OPTIONS,
  forever: { type: 'boolean' },
  hosted: { type: 'boolean' },
} as const;

const USAGE = `\
Usage:
  battleship-referee [port]   referee games (${REFEREE_PORT}; 0 takes any free port)

Options:
  --rules RULES      mini, classic or salvo (mini)
  --forever          have a lounge, pair players by room, and go on after a game
${REFEREE_USAGE}
${SSH_USAGE}
${COMMON_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const usual = { rules: MINI, forever: values.forever ?? values.hosted ?? false };
  const settings = withSsh(parseReferee(values, positionals, usual), values);

  // By default the heap may grow to four times what is live before it is collected.
  setFlagsFromString('--heap-growing-percent=50');
  tuneCollectorForMatches();
  // Games go on when the reader of the log has left.
  process.stdout.removeAllListeners('error').on('error', () => undefined);
  if (values.hosted)
    return (await import('./shared/hosted.js')).runHosted(settings, values.inspect);
  const log = batchedLog(process.stdout);
  const watchers = await openWatchers('referee', values, log);
  const surroundings = { ...watchers, clock: patientClock, advert: advertService };
  let doorFailure: Failure | undefined;
  /** Nobody is invited until every port is open. */
  async function invite(news: Endpoint, listening: string): Promise<void> {
    const onTrouble = (trouble: Trouble): void => log(troubleText(trouble));
    const door = settings.ssh && (await openDoorTo(lobby, news, settings.ssh, onTrouble));
    if (door?.ok === false) {
      doorFailure = door;
      lobby.send({ type: 'halt' });
      return;
    }
    log(listening);
    for (const host of addressesOf(news.host)) {
      log(invitationLine(settings.rules, host, news.port));
      if (settings.forever) log(`For the lounge: battleship lounge ${host} ${news.port}`);
    }
    if (door) doorTexts(door.value).forEach((line) => log(line));
  }
  const lobby = startReferee(settings, surroundings, (news) => {
    if (news.kind === 'listening') void invite(news, logLine(news));
    else if (!doorFailure) log(logLine(news));
  });
  // Never cancelled, so that a second Ctrl-C cannot cut the goodbyes short.
  onStopSignal(() => lobby.send({ type: 'halt' }));
  const failure = (await toPromise(lobby)) ?? doorFailure;
  watchers.close();
  exitSoon();
  if (failure) throw new Stop(failure.reason);
  return EXIT.ok;
}
