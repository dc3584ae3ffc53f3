// Plays the trials and then the games, on all cores.
import type { Contest } from '../../game/contest.js';
import { UNSTARTED } from '../../io/processes/bot.js';
import { tuneCollectorForMatches } from '../../io/processes/collector.js';
import { noteGroup } from '../../io/processes/groups.js';
import { runOnAllCores } from '../../io/processes/workers.js';
import { Stop } from '../shared/arguments.js';
import { cannotStart } from '../shared/bot-command.js';
import { Display } from './display.js';
import { lossesIn } from './entrants.js';
import type { ContestFolder } from './folder.js';
import { namedOf, type Request } from './options.js';
import { saveGame, setEarlierRunAside } from './saved-games.js';
import { pairingsOf, trialsOf } from './schedule.js';
import { whyUnstarted } from './unstartable.js';
import type { GameNews, Pairing, PairingNews } from './worker.js';

const WORKER = new URL('worker.js', import.meta.url);
const REFRESH_MS = { standings: 1000, page: 10_000 };
/** In a large contest, refreshing takes at most this share of the time. */
const REFRESH_SHARE = 0.05;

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
  tuneCollectorForMatches();
  const { signal } = stop;
  const display = new Display(terms.entries.map(namedOf), contest);
  function orStop(work: () => void): void {
    try {
      if (!signal.aborted) work();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      stop.abort(error);
    }
  }

  const trials = new Set(trialsOf(terms, contest));
  const timers: (() => void)[] = [];
  let [trialsLeft, onTrialsOver] = [trials.size, (): void => undefined];
  const trialsOver = new Promise<void>((resolve) => (onTrialsOver = resolve));
  // Nothing moves or is written until the entrants are known to start.
  function startGames(): void {
    if (save !== undefined) setEarlierRunAside(save, folder?.savedFiles);
    folder?.begin();
    display.startGames(terms.games);
    timers.push(
      repeat(REFRESH_MS.standings, () => display.refresh()),
      repeat(REFRESH_MS.page, () => orStop(() => folder?.writePage())),
    );
    onTrialsOver();
  }

  /** For each entrant that cannot be started, its fault as the trial gave it, and with its cause. */
  const unstarted = new Map<number, { fault: string; explained: string }>();
  function explain(entrant: number, fault?: string): string | undefined {
    const known = unstarted.get(entrant);
    return known && known.fault === fault ? known.explained : fault;
  }

  function onTrial(trial: Pairing, { result }: GameNews): void {
    const [[entrant], [entry], { fault, evidence }] = [trial.pair, trial.sides, result];
    const cause = fault && whyUnstarted(entry, fault, evidence?.log ?? []);
    // One student's broken bot must not stop a class.
    if (cause && entry.name === undefined) throw cannotStart(entry.command, cause);
    if (cause) unstarted.set(entrant, { fault, explained: `${UNSTARTED}: ${cause}` });
    display.game(trial, [{ ...result, fault: explain(entrant, fault) }], 'failed its trial game');
    if (fault === undefined) contest.passTrial(entrant);
    if (--trialsLeft === 0) startGames();
  }
  function onGame(pairing: Pairing, { result: played, saved }: GameNews): void {
    if (!contest.awaits(played)) return;
    // Here, and not in its thread, so that Ctrl-C cannot come between saving it and counting it.
    if (save !== undefined && saved) saveGame(save, saved, played.number);
    const result = {
      ...played,
      fault: explain(played.loser, played.fault),
      winnerFault: explain(played.winner, played.winnerFault),
    };
    contest.add(result);
    folder?.keep(result);
    const losses = lossesIn(result);
    display.game(pairing, losses, 'forfeited a game');
    for (const { loser } of losses) if (contest.isWithdrawn(loser)) display.withdrawal(loser);
  }
  function onNews(news: PairingNews, job: Pairing): void {
    if (news.kind === 'game') orStop(() => (trials.has(job) ? onTrial : onGame)(job, news));
    else if (news.kind === 'group') noteGroup(news.pid, news.isAlive);
    else if (news.kind === 'hint') display.hint(news.entrant, news.line);
    else if (!signal.aborted) display.log(job, news.entrant, news.line);
  }
  async function mayGoOn(job: Pairing): Promise<boolean> {
    if (trials.has(job)) return true;
    await trialsOver;
    return contest.gamesLeft(job.pair) > 0;
  }

  if (trials.size > 2) display.say(`The ${trials.size} bots play a trial game each.`);
  if (trials.size === 0) orStop(startGames);
  const keeping = { keepsEvidence: folder !== undefined, keepsRecords: save !== undefined };
  const pairings = pairingsOf(terms, contest).map((one) => ({ ...one, ...keeping }));
  // The same threads play both, because a thread takes as long to start as ten games.
  const jobs = signal.aborted ? [] : [...trials, ...pairings];
  const needed = Math.min(threads, Math.max(trials.size, pairings.length));
  const onDone = (_: unknown, job: Pairing): void => orStop(() => display.showLog(job));
  try {
    await runOnAllCores(WORKER, jobs, onDone, { threads: needed, onNews, mayGoOn, signal });
  } finally {
    timers.forEach((cancel) => cancel());
  }
  if (timers.length === 0 && signal.reason instanceof Stop) throw signal.reason;
  display.close();
}
