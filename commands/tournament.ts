import { existsSync } from 'node:fs';
import { assertSandboxWorks } from '../check/sandbox/tools.js';
import { SetupError } from '../check/setup-error.js';
import { Contest } from '../game/contest.js';
import { legibleLine } from '../game/text.js';
import { exitCodeFor, onStopSignal, type StopSignal } from '../io/processes/signals.js';
import { printMessage, printReport } from '../io/terminal/print.js';
import { jsonOf, tournamentLines } from '../render/tournament.js';
import { EXIT, Stop } from './shared/arguments.js';
import { openReport } from './shared/outputs.js';
import { compete } from './tournament/compete.js';
import { ContestFolder } from './tournament/folder.js';
import { REPLAY_HINT } from './tournament/lineup.js';
import { namedOf, parseRequest, standingsOf, type Request } from './tournament/options.js';
import { withJails } from './tournament/sandbox.js';
import { makeFolder } from './tournament/saved-games.js';

const RESULTS = {
  name: 'the results of a tournament',
  start: /^\{\s*"rules":\s*"\w+",\s*"games":\s*\d+,\s*"seed":\s*\d+,\s*"entrants":/,
};

async function hold(request: Request, stop: AbortController): Promise<number> {
  const { out, save } = request;
  if (request.terms.isContained) await assertSandboxWorks();
  const folder = out === undefined ? undefined : new ContestFolder(out, request);
  // The results may go into a new folder, and no game is played until they are known to have a place.
  if (save !== undefined) makeFolder(save);
  const json = request.json === undefined ? undefined : openReport(request.json, RESULTS);
  let terms = folder?.terms ?? request.terms;
  if (terms.isContained) {
    const outputs = [out ?? [], save ?? []].flat();
    terms = { ...terms, entries: withJails(terms.entries, outputs) };
  }
  const contest = new Contest(terms.entries.map(namedOf), terms);
  for (const line of folder?.recall(contest) ?? []) printMessage(line);
  const wasComplete = contest.progress.left === 0;

  await compete({ ...request, terms }, contest, stop, folder);
  const reason = stop.signal.reason as Stop | StopSignal | undefined;
  const standings = standingsOf(terms, contest);
  printReport(tournamentLines(standings, process.stdout.columns).join('\n'));
  try {
    // Results that a finished run has written must go on agreeing with its folder.
    const keepsOld = folder?.hasBegun === false && existsSync(request.json ?? '');
    if (!keepsOld) json?.write(jsonOf(standings));
  } finally {
    if (folder?.hasBegun && !(reason instanceof Stop)) folder.writePage(standings);
  }
  if (reason instanceof Stop) throw reason;
  if (folder?.hasBegun) {
    const command = request.replays.length > 0 ? 'command without --replay' : 'command';
    const advice = standings.isComplete ? '' : ` The same ${command} carries on.`;
    printMessage(`The page is ${legibleLine(folder.page)}.${advice}`);
  } else if (folder) {
    const advice = request.replays.length > 0 ? ' To carry on, give --replay again.' : '';
    printMessage(
      `No game was played, so nothing has changed in ${legibleLine(folder.path)}.${advice}`,
    );
  }
  // Last, because an old verdict is easily taken for one on today's bot.
  if (wasComplete) printMessage(`All these games were played earlier. ${REPLAY_HINT}`);
  return reason ? exitCodeFor(reason) : EXIT.ok;
}

export async function run(args: string[]): Promise<number> {
  const stop = new AbortController();
  try {
    const request = parseRequest(args);
    const release = onStopSignal((signal) => stop.abort(signal));
    return await hold(request, stop).finally(release);
  } catch (error) {
    throw error instanceof SetupError ? new Stop(error.message, EXIT.usage) : error;
  }
}
