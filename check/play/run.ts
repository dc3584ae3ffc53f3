import { createActor, fromCallback, fromPromise, toPromise } from 'xstate';
import type { Endpoint } from '../../machines/services.js';
import { MAX_LINE_BYTES } from '../../protocol/lines.js';
import {
  burstMs,
  windowOf,
  type Conversation,
  type Entry,
  type Happening,
} from '../conversation.js';
import { announcementIn, gistOf, inOrderOf } from '../gist.js';
import { Link } from './link.js';
import {
  gamePortOf,
  invite,
  join,
  spot,
  spotAfterWindow,
  watchUdpPorts,
  type Meeting,
  type Setting,
} from './meeting.js';
import type { PlayerEvent, PlayerInput } from './player-setup.js';
import { player } from './player.js';
import { network, type Connection } from './ports.js';
import type { Sighting } from './site.js';

export interface RunOptions extends Setting, Omit<PlayerInput, 'readsStream' | 'seed'> {
  /** On the clock of `performance.now()`, and no later than the client started. */
  readonly startedAtMs: number;
  /** The keystrokes for a cell. */
  readonly spell?: (cell: string) => string;
  /** Connect to the announced port even if another process seems to hold it. */
  readonly trustsPort?: boolean;
  /** Ends the run early. */
  readonly signal?: AbortSignal;
  readonly onEntry?: (entry: Entry) => void;
}

const MAX_DATAGRAMS = 50;
const HEARTBEAT_MS = 50;

function eventFor(happening: Happening): PlayerEvent | undefined {
  switch (happening.kind) {
    case 'received': {
      const gist = gistOf(happening.text);
      return gist && { type: gist.type === 'FIRE' ? 'SHOT' : 'ANSWER', gist };
    }
    case 'connected':
      return { type: 'CONNECTED', player: happening.player };
    case 'exited':
      return { type: 'EXITED' };
    case 'closed':
      return { type: 'CLOSED' };
    case 'flooded':
    case 'portTaken':
    case 'left':
      return { type: 'ABANDON' };
    default:
      return undefined;
  }
}

/** Gives the player's statechart real sockets and a real client, and writes down what happens. */
class Run {
  private readonly entries: Entry[] = [];
  private readonly udpPorts: number[] = [];
  /** Each ends something that goes on beside the statechart until the two sides have met. */
  private readonly searches: (() => void)[] = [];

  private readonly input: PlayerInput;
  private readonly actor;
  private link?: Link;
  private failure?: Error;
  private datagrams = 0;
  /** The last two heartbeats. The sockets were read between them, so nothing unread is older. */
  private beatsMs: readonly [number, number];

  constructor(private readonly options: RunOptions) {
    const { plan, listenMs, startUpMs, patienceMs, thinkingMs, manners, client, spell } = options;
    this.beatsMs = [options.startedAtMs, options.startedAtMs];
    const seed = Math.floor(Math.random() * 2 ** 32);
    const { readsStream } = manners;
    this.input = { plan, listenMs, startUpMs, patienceMs, thinkingMs, readsStream, seed };
    const machine = player.provide({
      actions: {
        send: (_, text) => this.link?.send(inOrderOf(manners.shipFirst, text)),
        type: (_, text) => {
          if (!client || !spell) return;
          client.type(spell(text));
          this.record({ kind: 'typed', text });
        },
        record: (_, kind) => this.record({ kind }),
      },
      actors: {
        invite: fromCallback(() => this.meet(invite)),
        join: fromCallback<PlayerEvent, Endpoint>(({ input }) =>
          this.meet((meeting) =>
            join(options.trustsPort ? { ...meeting, client: undefined } : meeting, input),
          ),
        ),
        spot: fromCallback(() => this.meet(spot)),
        look: fromPromise(async ({ signal }) => {
          const lines = await client?.screen?.look(patienceMs / 5, signal);
          if (lines) this.report({ kind: 'screen', lines });
        }),
        untilRead: fromPromise(async ({ signal }) => this.link?.untilRead(signal)),
        part: fromPromise(async () => {
          this.link?.hangUp(Math.min(1000, patienceMs / 10));
          await Promise.all([this.link?.closed, client?.exit]);
        }),
      },
    });
    this.actor = createActor(machine, { input: this.input });
  }

  async play(): Promise<Conversation> {
    const { plan, listenMs, client, site, signal } = this.options;
    client?.exit.then(
      (exit) => this.report(exit),
      (error: unknown) => this.fail(error),
    );
    const leave = (): void => this.report({ kind: 'left' });
    signal?.addEventListener('abort', leave);
    this.actor.start();
    this.search();
    if (signal?.aborted) leave();
    try {
      await toPromise(this.actor);
    } finally {
      signal?.removeEventListener('abort', leave);
      this.endSearch();
      this.link?.destroy();
    }
    if (this.failure) throw this.failure;
    return {
      plan,
      listenMs: client && listenMs,
      given: site.isPrivate ? site.given : undefined,
      entries: [...this.entries],
      lineEnd: this.link?.theirLineEnd,
      output: client?.output() ?? '',
    };
  }

  private search(): void {
    const { plan, client, site, manners } = this.options;
    if (site.ear) {
      site.ear.hear = (sighting) => this.hear(sighting);
      const beat = (): void => void (this.beatsMs = [this.beatsMs[1], performance.now()]);
      const heart = setInterval(beat, HEARTBEAT_MS);
      this.searches.push(() => clearInterval(heart));
    }
    if (!client || !site.tables) return;
    this.searches.push(this.meet(watchUdpPorts));
    if (plan.meeting !== 'join' || (site.ear && !manners.isMute)) return;
    if (!site.ear) this.record({ kind: 'bound', isShared: false });
    this.searches.push(this.meet(spotAfterWindow));
  }

  private endSearch(): void {
    for (const end of this.searches.splice(0)) end();
  }

  private record(happening: Happening): void {
    const entry = { ...happening, atMs: Math.round(performance.now() - this.options.startedAtMs) };
    this.entries.push(entry);
    if (entry.kind === 'listening') this.udpPorts.push(entry.port);
    this.options.onEntry?.(entry);
  }

  private report(happening: Happening): void {
    if (this.actor.getSnapshot().status !== 'active') return;
    this.record(happening);
    const event = eventFor(happening);
    if (event) this.actor.send(event);
  }

  private fail(error: unknown): void {
    this.failure = error as Error;
    this.report({ kind: 'left' });
  }

  private hear({ text: whole, from, astray, lagMs: lateMs = 0 }: Sighting): void {
    const invitations = this.entries.filter((entry) => entry.kind === 'broadcast');
    const lagMs = Math.round(lateMs + performance.now() - this.beatsMs[0]);
    const text = whole?.slice(0, MAX_LINE_BYTES);
    if (this.link ?? invitations.some((ours) => ours.text === text)) return;
    if (text !== undefined) {
      this.announced({ kind: 'datagram', text, astray, lagMs }, from, announcementIn(text));
    } else if (invitations.length === 0) {
      // What cannot be read is taken for an announcement if there is a game port to announce.
      void gamePortOf(this.options).then((port) => {
        if (port) this.announced({ kind: 'datagram', port, astray, lagMs }, from, { port });
        else if (astray && ++this.datagrams <= MAX_DATAGRAMS) this.report({ kind: 'lost', astray });
      });
    }
  }

  private announced(datagram: Happening, host: string, announcement?: { port?: number }): void {
    const state = this.actor.getSnapshot();
    // However many datagrams came before, the one that the player waits for is written down.
    const isAwaited = announcement && state.can({ type: 'ANNOUNCED', burstMs: 0 });
    if (++this.datagrams <= MAX_DATAGRAMS || isAwaited) this.report(datagram);
    if (!isAwaited) return;
    const { port } = announcement;
    const windowMs = windowOf(this.entries, this.entries.at(-1)?.atMs ?? 0).likelyMs;
    this.actor.send({
      type: 'ANNOUNCED',
      host: port ? { host, port } : undefined,
      burstMs: burstMs(this.options.listenMs, windowMs),
    });
  }

  /** Starts a way of meeting, and returns the function that ends it. */
  private meet(way: (meeting: Meeting) => Promise<void>): () => void {
    const { options, input, udpPorts } = this;
    const controller = new AbortController();
    const { signal } = controller;
    const report = (happening: Happening): void => this.report(happening);
    const connected = (connection: Connection, role: 1 | 2, detour?: string): void => {
      if (this.link ?? signal.aborted) {
        network.close(connection.id);
        return;
      }
      this.link = new Link(connection, options.manners.lineEnd, options.site.tables, report);
      this.endSearch();
      report({ kind: 'connected', player: role, detour });
    };
    way({ ...options, ...input, udpPorts, signal, report, connected }).catch((error: unknown) => {
      if (!signal.aborted) this.fail(error);
    });
    return () => controller.abort();
  }
}

/** Plays one run to its end. */
export function play(options: RunOptions): Promise<Conversation> {
  return new Run(options).play();
}
