import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { required } from '../game/result.js';
import type { Case, CaseName } from './cases.js';
import { findEntry, type Conversation, type Manners } from './conversation.js';
import { Gate } from './gate.js';
import { examine } from './judge/examine.js';
import type { Findings } from './judge/findings.js';
import {
  DRAWS_TO_CONVICT,
  drawsOf,
  durationOf,
  judge,
  type Judged,
  type Runs,
} from './judge/verdicts.js';
import { needsAnnouncement, PLANS, type Plan } from './plans.js';
import { fillCommand, startClient } from './play/client.js';
import { bindUdp, closeUdp, reserveUdpPort } from './play/network.js';
import { HAS_PROC, LOOPBACK } from './play/platform.js';
import { play } from './play/run.js';
import { spellCell } from './spelling.js';

export interface SuiteOptions {
  readonly command: readonly string[];
  readonly cases: readonly Case[];
  readonly listenMs: number;
  readonly startUpMs: number;
  readonly patienceMs: number;
  /** The pattern by which cells are typed. */
  readonly input: string;
  /** The most clients that run at once. */
  readonly jobs: number;
  readonly onProgress?: (casesDone: number) => void;
}

const LINE_ENDS = ['\n', '', '\r\n', '\0'];
/** A client that aims for itself may win a game that it was meant to lose. */
const MAX_RUNS_A_CASE = 12;
const MAX_RUNS_ALONE = 3;
/** Programs that seed their generator with the time draw alike within one second. */
const RESEED_MS = 1100;
const MAX_START_GAP_MS = 2000;

/** A run that broke off before the client's first message may have met a port that was taken. */
function isDoubtful({ obstacle, conversation }: Findings): boolean {
  const wasNeverRun = obstacle === 'sharesPort' && conversation.entries.length === 1;
  return obstacle !== undefined && !wasNeverRun && !findEntry(conversation, 'received');
}

function showsClash({ conversation }: Findings): boolean {
  const complaint = /EADDRINUSE|address (already )?in use/i;
  return findEntry(conversation, 'portTaken') !== undefined || complaint.test(conversation.output);
}

/** Runs a client once or more for each case. */
class Suite {
  private manners: Manners = { lineEnd: '\n', readsStream: true, sharesPort: true };
  private readonly gate: Gate;
  private readonly sound: Findings[] = [];
  /** The obstacles that a client met even with the machine to itself. */
  private readonly confirmed = new Set<CaseName | undefined>();
  private startGapMs = 0;
  private nextStartMs = 0;

  constructor(private readonly options: SuiteOptions) {
    this.gate = new Gate(options.jobs);
  }

  async run(): Promise<Runs> {
    const { cases, onProgress } = this.options;
    const greeting = await this.greet();
    const runs = new Map<CaseName, Findings[]>();
    // The cases that wait out a window come first in the list, and so start first.
    await Promise.all(
      cases.map(async (one) => {
        runs.set(one.name, one.plan === PLANS.greeting ? [greeting] : await this.runCase(one));
        onProgress?.(runs.size);
      }),
    );
    return runs;
  }

  /** Learns the client's manners from the start of a game, trying each line end until one works. */
  private async greet(): Promise<Findings> {
    const tries: Findings[] = [];
    for (const lineEnd of LINE_ENDS) {
      this.manners = { ...this.manners, lineEnd };
      let greeting = await this.runOnce(PLANS.greeting);
      if (showsClash(greeting)) greeting = await this.runOnce(PLANS.greeting);
      tries.push(greeting);
      const { conversation, shown } = greeting;
      const isHopeless =
        !findEntry(conversation, 'connected') || findEntry(conversation, 'flooded');
      if (isHopeless || shown.has('answers')) break;
    }
    const greeting = required(tries.at(-1));
    const { conversation } = greeting;
    const bound = findEntry(conversation, 'bound');
    const kinds = conversation.entries.map(({ kind }) => kind);
    this.manners = {
      lineEnd: greeting.shown.has('answers') ? conversation.lineEnd : '\n',
      readsStream: greeting.shown.has('keepsTurn') && kinds.at(-2) === 'received',
      sharesPort: bound?.isShared ?? true,
    };
    // Started all at once, slow starters would run out of time.
    this.startGapMs = Math.min(MAX_START_GAP_MS, (bound?.atMs ?? 0) / availableParallelism());
    return greeting;
  }

  private async runCase({ name, plan }: Case): Promise<Findings[]> {
    const runs: Findings[] = [];
    for (;;) {
      const run = await this.runFairly(plan, runs);
      runs.push(run);
      const draws = drawsOf(name, runs);
      const isDecided = run.shown.has(name) || run.faults.has(name) || new Set(draws).size > 1;
      const isStuck = run.obstacle !== undefined && !run.draws.has(name);
      if (isDecided || isStuck) return runs;
      if (draws.length === DRAWS_TO_CONVICT || runs.length === MAX_RUNS_A_CASE) return runs;
      if (draws.length > 1) await sleep(RESEED_MS);
    }
  }

  /** A run whose outcome owes nothing to the others beside it, and is not one of `earlier`. */
  private async runFairly(plan: Plan, earlier: readonly Findings[]): Promise<Findings> {
    const first = await this.gate.together(() => this.runOnce(plan));
    if (!isDoubtful(first)) return first;
    const twin = (): Findings | undefined =>
      this.sound.find((run) => run.conversation.plan === plan && !earlier.includes(run));
    return twin() ?? this.gate.alone(async () => twin() ?? this.runAlone(plan, first));
  }

  private async runAlone(plan: Plan, first: Findings): Promise<Findings> {
    if (this.confirmed.has(first.obstacle)) return first;
    for (let tries = 1; ; tries++) {
      // A client in a container listens through a process that is not its own.
      const run = await this.runOnce(plan, tries === MAX_RUNS_ALONE);
      if (!isDoubtful(run)) return run;
      if (showsClash(run) && tries < MAX_RUNS_ALONE) continue;
      this.confirmed.add(run.obstacle);
      return run;
    }
  }

  private async runOnce(plan: Plan, trustsPort = false): Promise<Findings> {
    const run = examine(await this.converse(plan, trustsPort));
    if (!isDoubtful(run)) this.sound.push(run);
    return run;
  }

  private async converse(plan: Plan, trustsPort: boolean): Promise<Conversation> {
    const { command, listenMs, startUpMs, patienceMs, input } = this.options;
    const { manners } = this;
    const canMeetUnheard = plan.meeting === 'invite' || (plan.meeting === 'join' && HAS_PROC);
    if (!manners.sharesPort && !canMeetUnheard) {
      return { plan, listenMs, entries: [{ kind: 'bound', isShared: false, atMs: 0 }], output: '' };
    }
    const waitMs = Math.max(0, this.nextStartMs - performance.now());
    this.nextStartMs = performance.now() + waitMs + this.startGapMs;
    await sleep(waitMs);

    const address = LOOPBACK.broadcast;
    const { port, release } = await reserveUdpPort();
    const wantsEar = needsAnnouncement(plan) && manners.sharesPort;
    const ear = wantsEar ? await bindUdp(port, LOOPBACK.ear, true) : undefined;
    let client;
    try {
      const startedAtMs = performance.now();
      client = await startClient(fillCommand(command, address, port));
      const spell = (cell: string): string => spellCell(input, cell);
      const timing = { startedAtMs, listenMs, startUpMs, patienceMs, thinkingMs: patienceMs };
      return await play({
        address,
        port,
        ear,
        client,
        plan,
        manners,
        spell,
        trustsPort,
        ...timing,
      });
    } finally {
      client?.stop();
      closeUdp(ear);
      release();
    }
  }
}

/** Plays all the runs that the cases need. */
export function runCases(options: SuiteOptions): Promise<Runs> {
  return new Suite(options).run();
}

/** Checks a client. A case that no run could put to the test gets a note that says so. */
export async function checkClient(options: SuiteOptions): Promise<Judged[]> {
  const runs = await runCases(options);
  const judged = judge(runs);
  const unseen = options.cases.filter(({ id }) => !judged.some((one) => one.id === id));
  const notes = unseen
    .map((one): Judged => ({ ...one, verdict: 'note' }))
    .map((one) => ({ ...one, durationMs: durationOf(one, runs) }));
  return [...judged, ...notes].sort((a, b) => a.id - b.id);
}
