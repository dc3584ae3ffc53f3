// Runs the application in this process: on its terminal, its network and its user's files.
import { runApp } from '../../io/app/run.js';
import { servers } from '../../io/app/servers.js';
import { patientClock } from '../../io/clock.js';
import { fileStore } from '../../io/files/file-store.js';
import { browserService } from '../../io/network/dns-sd.js';
import { addressesOf } from '../../io/network/interfaces.js';
import { nodeNetwork } from '../../io/network/node.js';
import { stopCommand, userName } from '../../io/platform.js';
import { exitCodeFor, exitSoon } from '../../io/processes/signals.js';
import { readAhead } from '../../io/terminal/line-input.js';
import { printMessage } from '../../io/terminal/print.js';
import { processTerminal } from '../../io/terminal/process-terminal.js';
import type { Start } from '../../machines/app/plan.js';
import { EVERY_ADDRESS } from '../../machines/services.js';
import { stayingText } from '../../render/lounge/sentences.js';
import { lanWarning } from './addresses.js';
import { EXIT, Stop } from './arguments.js';
import type { GameFlags } from './game-flags.js';
import { openWatchers } from './watchers.js';

/** Returns the exit code. */
export async function startApp(start: Start, flags: GameFlags): Promise<number> {
  const isClassic = start.at === 'game' && start.plan.wire.kind === 'classic';
  const watchers = await openWatchers(isClassic ? 'classic' : 'mini', flags);
  const terminal = processTerminal({ isPlain: flags.plain, isSilent: flags['no-bell'] });
  if (start.at === 'game' && start.plan.computer && !start.plan.autopilot)
    await readAhead(terminal);
  const store = fileStore({ keepsGames: !flags['no-save'] }, (text) => terminal.warn(text));
  const hosted = servers(watchers);
  const lan = { network: nodeNetwork(), browser: browserService, server: hosted.service };
  const { failure, signal } = await runApp(
    { terminal, ...lan, store, clock: patientClock, watchers },
    {
      start,
      addresses: addressesOf(EVERY_ADDRESS),
      lanWarning: lanWarning(),
      userName: userName(),
      isQuiet: flags.quiet,
    },
  );
  // Input that is still being read would keep the process alive.
  terminal.input.destroy();
  for (const staying of await hosted.farewell())
    printMessage(stayingText(staying, staying.port, stopCommand(staying.pid)));
  if (signal) {
    exitSoon();
    return exitCodeFor(signal);
  }
  if (failure) throw new Stop(failure.reason);
  return EXIT.ok;
}
