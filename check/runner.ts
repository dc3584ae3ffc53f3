import { setTimeout as sleep } from 'node:timers/promises';
import { clientWords, findProgram, inTerminal } from './client/command.js';
import type { Limits } from './client/family.js';
import { startClient } from './client/process.js';
import { Screen } from './client/screen.js';
import { spellCell, spellLines } from './client/spelling.js';
import type { Conversation, Manners } from './conversation.js';
import { needsAnnouncement, type Plan } from './plans.js';
import { HAS_PROC, IS_LINUX } from './platform.js';
import { play } from './play/run.js';
import { openLoopback, type Needs, type Site } from './play/site.js';

/** How to start a client, and how long to wait for it. */
export interface ClientOptions {
  readonly command: readonly string[];
  /** Where it runs. The default is the current folder. */
  readonly folder?: string;
  readonly listenMs: number;
  readonly startUpMs: number;
  readonly patienceMs: number;
  /** The pattern by which cells are typed. */
  readonly input: string;
  /** What is typed as soon as it starts. */
  readonly startInput?: string;
  readonly usesTerminal?: boolean;
}

/** Keeps each run of a client from everything else. */
export interface Sandbox {
  readonly openSite: (needs: Needs) => Promise<Site>;
  /** The words that run `words` inside it, on a machine whose own address is `host`. */
  readonly contain: (words: readonly string[], host: string) => string[];
  /** The file that a program's name stands for inside it. */
  readonly findProgram: (program: string, folder: string) => string | undefined;
  readonly limits: Limits;
}

export interface RunRequest {
  readonly plan: Plan;
  readonly manners: Manners;
  readonly signal: AbortSignal;
  readonly trustsPort?: boolean;
  /** Gives the client a terminal for this run, whatever the options say. */
  readonly usesTerminal?: true;
}

export function hasTerminal(find: Sandbox['findProgram'] = findProgram): boolean {
  return IS_LINUX && find('script', '.') !== undefined;
}

/** Starts the client anew for each run, and ends it afterwards. */
export class Runner {
  /** Started all at once, slow starters would run out of time. */
  startGapMs = 0;
  private nextStartMs = 0;

  constructor(
    private readonly options: ClientOptions,
    private readonly sandbox?: Sandbox,
  ) {}

  async converse(request: RunRequest): Promise<Conversation> {
    const { plan, manners, signal } = request;
    const { listenMs } = this.options;
    const canMeetUnheard = plan.meeting === 'invite' || (plan.meeting === 'join' && HAS_PROC);
    if (!manners.sharesPort && !canMeetUnheard) {
      return { plan, listenMs, entries: [{ kind: 'bound', isShared: false, atMs: 0 }], output: '' };
    }
    const waitMs = Math.max(0, this.nextStartMs - performance.now());
    this.nextStartMs = performance.now() + waitMs + this.startGapMs;
    await sleep(waitMs, undefined, { signal }).catch(() => undefined);
    if (signal.aborted) return { plan, listenMs, entries: [{ kind: 'left', atMs: 0 }], output: '' };

    const open = this.sandbox && !manners.way.isOnLoopback ? this.sandbox.openSite : openLoopback;
    const site = await open({
      hears: needsAnnouncement(plan) && manners.sharesPort,
      triesSharing: plan.provocation === 'greeting' && plan.meeting === 'invite',
    });
    return this.playAt(site, request).finally(site.close);
  }

  private async playAt(site: Site, request: RunRequest): Promise<Conversation> {
    const { options, sandbox } = this;
    const { command, folder = '.', input, startInput } = options;
    const { plan, usesTerminal = options.usesTerminal } = request;
    const bare = clientWords(command, site.given, folder);
    const words = usesTerminal ? inTerminal(bare) : bare;
    const screen = plan.watchesScreen && new Screen();
    // A terminal's Enter key sends CR.
    const keys = (text: string): string => (usesTerminal ? text.replace(/\r?\n/g, '\r') : text);

    const startedAtMs = performance.now();
    const client = await startClient(
      sandbox ? [...site.entrance, ...sandbox.contain(words, site.clientHost)] : words,
      { folder, screen, limits: sandbox?.limits, isOnTerminal: usesTerminal },
    );
    if (startInput !== undefined && plan.provocation !== 'noStartInput') {
      client.type(keys(spellLines(startInput)));
    }
    return play({
      ...options,
      ...request,
      site,
      client,
      startedAtMs,
      thinkingMs: options.patienceMs,
      spell: (cell) => keys(spellCell(input, cell)),
    }).finally(client.stop);
  }
}
