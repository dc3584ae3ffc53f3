import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Case, CaseName } from './cases.js';
import { findEntry, USUAL_MANNERS, type Conversation, type Manners } from './conversation.js';
import { Gate } from './gate.js';
import { gistOf } from './gist.js';
import { greet, showsClash, type Greeting } from './greeting.js';
import { examine } from './judge/examine.js';
import type { Findings } from './judge/findings.js';
import { DRAWS_TO_CONVICT, drawsOf, type Runs } from './judge/verdicts.js';
import { needsAnnouncement, PLANS, type Plan } from './plans.js';
import {
  hasTerminal,
  Runner,
  type ClientOptions,
  type RunRequest,
  type Sandbox,
} from './runner.js';

export interface SuiteOptions extends ClientOptions {
  readonly cases: readonly Case[];
  /** The most clients that run at once. */
  readonly jobs: number;
  /** How many cores this check can count on. The default is all. */
  readonly cores?: number;
  readonly deadlineMs?: number;
  /** Aborts at the deadline, if that was set before this check began. */
  readonly deadline?: AbortSignal;
  readonly sandbox?: Sandbox;
  readonly onProgress?: (casesDone: number) => void;
}

export interface SuiteResult {
  readonly runs: Runs;
  /** The cases whose runs the deadline cut short, each with the last of those. */
  readonly overdue: ReadonlyMap<CaseName, Conversation>;
}

/** A client that aims for itself may win a game that it was meant to lose. */
const MAX_RUNS_A_CASE = 12;
const MAX_RUNS_ALONE = 3;
/** Programs that seed their generator with the time draw alike within one second. */
const RESEED_MS = 1100;
const MAX_START_GAP_MS = 2000;
/** Only a client that answers an announcement can show these. */
const AS_PLAYER_2: readonly CaseName[] = ['joins', 'waitsFirst', 'strayDatagrams'];
/** On a network of its own, chance has no part in these, and each takes windows to show. */
const CERTAIN: readonly (CaseName | undefined)[] = [
  'announces',
  'announcesAgain',
  'joinsLate',
  'destination',
];

/** A run that broke off before the client's first message may have met a port that was taken. */
function isDoubtful({ obstacle, conversation }: Findings): boolean {
  const wasNeverRun = obstacle === 'sharesPort' && conversation.entries.length === 1;
  const isCertain = conversation.given !== undefined && CERTAIN.includes(obstacle);
  return (
    obstacle !== undefined && !wasNeverRun && !isCertain && !findEntry(conversation, 'received')
  );
}

function wasCutShort({ conversation }: Findings, signal: AbortSignal): boolean {
  return signal.aborted && findEntry(conversation, 'left') !== undefined;
}

/** Whether a run went wrong once the checker had said that a ship sank. */
function trippedOnSinking({ conversation, obstacle, faults }: Findings): boolean {
  const hasSunk = conversation.entries.some(
    (entry) => entry.kind === 'sent' && /^(SUNK|GAME OVER):/.test(entry.text),
  );
  return hasSunk && (obstacle !== undefined || faults.has('exitAfterWin'));
}

/** A greeting that led to no game, as a plain run: what stopped it would stop any other. */
function unprovoked({ conversation }: Findings): Findings {
  return examine({ ...conversation, plan: { ...conversation.plan, provocation: undefined } });
}

export function deadlineIn(ms?: number): AbortSignal {
  return ms ? AbortSignal.timeout(ms) : new AbortController().signal;
}

/** Runs a client once or more for each case. */
class Suite {
  private readonly gate: Gate;
  private readonly runner: Runner;
  private readonly deadline: AbortSignal;
  private readonly sound: Findings[] = [];
  /** The obstacles that a client met even with the machine to itself. */
  private readonly confirmed = new Set<CaseName | undefined>();
  private readonly overdue = new Map<CaseName, Conversation>();
  private shipFirst?: Promise<string[]>;

  constructor(private readonly options: SuiteOptions) {
    const { jobs, sandbox, deadlineMs } = options;
    this.gate = new Gate(jobs);
    this.runner = new Runner(options, sandbox);
    this.deadline = options.deadline ?? deadlineIn(deadlineMs);
    setMaxListeners(0, this.deadline);
  }

  async run(): Promise<SuiteResult> {
    const { cases, sandbox, cores = availableParallelism(), onProgress } = this.options;
    const greeting = await greet((one) => this.runOnce(one), sandbox !== undefined, this.deadline);
    const startUpMs = findEntry(greeting.invited.conversation, 'listening')?.atMs ?? 0;
    this.runner.startGapMs = Math.min(MAX_START_GAP_MS, startUpMs / cores);
    if (sandbox && greeting.invited.obstacle === 'joins') this.confirmed.add('joins');

    const runs = new Map<CaseName, Findings[]>();
    // The cases that wait out a window start first.
    const waits = ({ plan }: Case): number => Number(needsAnnouncement(plan));
    await Promise.all(
      cases
        .toSorted((a, b) => waits(b) - waits(a))
        .map(async (one) => {
          runs.set(one.name, await this.runCase(one, greeting));
          onProgress?.(runs.size);
        }),
    );
    return { runs, overdue: this.overdue };
  }

  private async runCase({ name, plan }: Case, greeting: Greeting): Promise<Findings[]> {
    const { invited, hosted, hasMet } = greeting;
    if (wasCutShort(invited, this.deadline)) {
      this.overdue.set(name, invited.conversation);
      return [];
    }
    if (!hasMet && !needsAnnouncement(plan)) return [unprovoked(invited)];
    if (plan === PLANS.greeting)
      return [invited.obstacle === 'joins' ? unprovoked(invited) : invited];
    if (!hasMet && hosted?.obstacle === 'announces') return [unprovoked(hosted)];

    const { way } = greeting.manners;
    const isProper =
      needsAnnouncement(plan) ||
      name === 'joins' ||
      (way.meeting === 'join' && AS_PLAYER_2.includes(name));
    if (!isProper) return this.repeat(name, { ...plan, meeting: way.meeting }, greeting.manners);
    return this.repeat(name, plan, { ...greeting.manners, way: USUAL_MANNERS.way });
  }

  /** Runs a plan until its case is decided. */
  private async repeat(name: CaseName, plan: Plan, manners: Manners): Promise<Findings[]> {
    const runs: Findings[] = [];
    for (;;) {
      const request = { plan, manners, signal: this.deadline };
      const run = await this.unbuffered(request, await this.runFairly(request, runs));
      if (wasCutShort(run, this.deadline)) {
        this.overdue.set(name, run.conversation);
        return runs;
      }
      if (trippedOnSinking(run) && !manners.shipFirst) {
        const shipFirst = await (this.shipFirst ??= this.learnOrder(request));
        if (shipFirst.length > 0) return this.repeat(name, plan, { ...manners, shipFirst });
      }
      runs.push(run);
      const draws = drawsOf(name, runs);
      const isDecided = run.shown.has(name) || run.faults.has(name) || new Set(draws).size > 1;
      const isStuck = run.obstacle !== undefined && !run.draws.has(name);
      if (isDecided || isStuck) return runs;
      if (draws.length === DRAWS_TO_CONVICT || runs.length === MAX_RUNS_A_CASE) return runs;
      if (draws.length > 1) await sleep(RESEED_MS);
    }
  }

  /** The answers in which the client puts the ship first. It has lost for that, and is answered alike. */
  private async learnOrder(request: RunRequest): Promise<string[]> {
    const plan = { ...PLANS.checkerWins, meeting: request.plan.meeting };
    const { conversation } = await this.runFairly({ ...request, plan }, []);
    return conversation.entries.flatMap((entry) => {
      const gist = entry.kind === 'received' ? gistOf(entry.text) : undefined;
      return gist?.isShipFirst ? [gist.type] : [];
    });
  }

  /** Behind a pipe, many programs hold their output back. A player would see it, so look again. */
  private async unbuffered(request: RunRequest, piped: Findings): Promise<Findings> {
    const { usesTerminal, sandbox } = this.options;
    const isPoor = piped.faults.has('showsGrids') || piped.faults.has('narrates');
    if (!isPoor || usesTerminal || !hasTerminal(sandbox?.findProgram)) return piped;
    const run = await this.gate.together(() => this.runOnce({ ...request, usesTerminal: true }));
    return run.shown.has('showsGrids') ? run : piped;
  }

  /** A run whose outcome owes nothing to the others beside it, and is not one of `earlier`. */
  private async runFairly(request: RunRequest, earlier: readonly Findings[]): Promise<Findings> {
    const { plan } = request;
    const first = await this.gate.together(() => this.runOnce(request));
    const isForeseen = plan.provocation === 'noStartInput' && this.options.startInput !== undefined;
    if (!isDoubtful(first) || isForeseen) return first;
    // With a network of its own, a run needs no solitude. It may still have met a busy moment.
    if (first.conversation.given) return this.gate.together(() => this.runAgain(request, first));
    const twin = (): Findings | undefined =>
      this.sound.find(
        (run) => isDeepStrictEqual(run.conversation.plan, plan) && !earlier.includes(run),
      );
    return twin() ?? this.gate.alone(async () => twin() ?? this.runAgain(request, first));
  }

  private async runAgain(request: RunRequest, first: Findings): Promise<Findings> {
    // That it answers no broadcast says nothing about an invitation that is sent straight to it.
    const isNew = first.obstacle === 'joins' && request.manners.way.isDirect;
    if (this.confirmed.has(first.obstacle) && !isNew) return first;
    for (let tries = 1; ; tries++) {
      // A client in a container listens through a process that is not its own.
      const run = await this.runOnce({ ...request, trustsPort: tries === MAX_RUNS_ALONE });
      if (!isDoubtful(run)) return run;
      if (showsClash(run) && tries < MAX_RUNS_ALONE) continue;
      this.confirmed.add(run.obstacle);
      return run;
    }
  }

  private async runOnce(request: RunRequest): Promise<Findings> {
    const run = examine(await this.runner.converse(request));
    if (!isDoubtful(run) && !wasCutShort(run, request.signal)) this.sound.push(run);
    return run;
  }
}

/** Plays all the runs that the cases need. */
export function runCases(options: SuiteOptions): Promise<SuiteResult> {
  return new Suite(options).run();
}
