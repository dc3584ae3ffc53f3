// Plays the trials and then the games, on all cores.
import type { Contest, GameReport } from '../../game/contest.js';
import { killGroup } from '../../io/processes/bot.js';
import { runOnAllCores } from '../../io/processes/workers.js';
import { causeOf } from '../../machines/failure.js';
import { EXIT, Stop } from '../shared/arguments.js';
import { warnAtExit } from '../shared/main.js';
import { Display } from './display.js';
import type { Evidence } from './entrants.js';
import type { ContestFolder } from './folder.js';
import { namedOf, type Request } from './options.js';
import { setEarlierRunAside } from './saved-games.js';
import { pairingsOf, trialsOf } from './schedule.js';
import { startError } from './unstartable.js';
import type { Pairing, PairingNews } from './worker.js';

const WORKER = new URL('worker.js', import.meta.url);
const REFRESH_MS = { standings: 1000, page: 10_000 };
/** In a large contest, refreshing takes at most this share of the time. */
const REFRESH_SHARE = 0.05;

type OnGame = (pairing: Pairing, report: GameReport, evidence?: Evidence) => void;

/** Returns how to cancel it. */
function repeat(gapMs: number, work: () => void): () => void {
  let timer = setTimeout(function again() {
    const startMs = performance.now();
    work();
    timer = setTimeout(again, Math.max(gapMs, (performance.now() - startMs) / REFRESH_SHARE));
  }, gapMs);
  return () => clearTimeout(timer);
}

/** What ends the games early is the reason of `stop`: a signal's name, or a `Stop`. */
export async function compete(
  { terms, threads, save }: Request,
  contest: Contest,
  stop: AbortController,
  folder?: ContestFolder,
): Promise<void> {
  const { signal } = stop;
  const display = new Display(terms.entries.map(namedOf), contest);
  const groups = new Set<number>();
  process.once('exit', () => groups.forEach(killGroup));
  function orStop(work: () => void): void {
    try {
      if (!signal.aborted) work();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      stop.abort(error);
    }
  }

  async function play(
    jobs: Pairing[],
    onGame: OnGame,
    mayGoOn?: (job: Pairing) => boolean,
  ): Promise<void> {
    function onNews(news: PairingNews, job: Pairing): void {
      if (news.kind === 'game') orStop(() => onGame(job, news.report, news.evidence));
      else if (news.kind === 'group') groups[news.isAlive ? 'add' : 'delete'](news.pid);
      else if (news.kind === 'unsaved')
        warnAtExit(`Warning: not every game was saved: ${causeOf(news.code)}.`);
      else if (news.kind === 'hint') display.hint(news.entrant, news.line);
      else display.log(job, news.entrant, news.line);
    }
    if (signal.aborted) return;
    const onDone = (_: unknown, job: Pairing): void => orStop(() => display.showLog(job));
    await runOnAllCores(WORKER, jobs, onDone, { threads, onNews, mayGoOn, signal });
  }

  const onTrial: OnGame = (trial, report, evidence) => {
    const [[entrant], [{ name, command }], { fault }] = [trial.pair, trial.sides, report];
    // One student's broken bot must not stop a class.
    const error = fault && name === undefined && startError(command, fault, evidence?.log ?? []);
    if (error) throw new Stop(error, EXIT.usage);
    display.game(trial, report, 'failed its trial game', evidence);
    if (fault === undefined) contest.passTrial(entrant);
  };
  const onGame: OnGame = (pairing, report, evidence) => {
    if (!contest.awaits(report)) return;
    contest.add(report);
    folder?.keep(report, evidence);
    display.game(pairing, report, 'forfeited a game', evidence);
    if (contest.isWithdrawn(report.loser)) display.withdrawal(report.loser);
  };

  const trials = trialsOf(terms, contest);
  if (trials.length > 2) display.say(`The ${trials.length} bots play a trial game each.`);
  await play(trials, onTrial);
  if (signal.reason instanceof Stop) throw signal.reason;
  // Nothing moves or is written until the entrants are known to start.
  if (save !== undefined && !signal.aborted)
    setEarlierRunAside(save, folder?.savedBefore ? contest : undefined);
  orStop(() => folder?.begin());

  display.startGames();
  const timers = [
    repeat(REFRESH_MS.standings, () => display.refresh()),
    repeat(REFRESH_MS.page, () => orStop(() => folder?.writePage())),
  ];
  const keepsEvidence = folder !== undefined;
  const pairings = pairingsOf(terms, contest).map((one) => ({ ...one, keepsEvidence, save }));
  await play(pairings, onGame, ({ pair }) => contest.gamesLeft(pair) > 0).finally(() => {
    timers.forEach((cancel) => cancel());
    display.close();
  });
}
