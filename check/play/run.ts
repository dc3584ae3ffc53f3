import type { Socket } from 'node:net';
import { createActor, fromCallback, fromPromise, toPromise } from 'xstate';
import { MAX_LINE_BYTES } from '../../protocol/lines.js';
import type { Conversation, Entry, Happening, Manners } from '../conversation.js';
import { announcementIn, gistOf } from '../gist.js';
import { Link } from './link.js';
import { invite, join, spotGamePort, type Meeting, type Venue } from './meeting.js';
import { isThisMachine } from './network.js';
import { LOOPBACK } from './platform.js';
import { player, type Host, type PlayerEvent, type PlayerInput } from './player.js';

export interface RunOptions extends Venue, Omit<PlayerInput, 'readsStream' | 'seed'> {
  readonly manners: Manners;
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
const HEARTBEAT_MS = 25;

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
    this.input = {
      plan,
      listenMs,
      startUpMs,
      patienceMs,
      thinkingMs,
      readsStream: manners.readsStream,
      seed,
    };
    const machine = player.provide({
      actions: {
        send: (_, text) => this.link?.send(text),
        type: (_, text) => {
          if (!client || !spell) return;
          client.type(spell(text));
          this.record({ kind: 'typed', text });
        },
        record: (_, kind) => this.record({ kind }),
      },
      actors: {
        invite: fromCallback(() => this.meet(invite)),
        join: fromCallback<PlayerEvent, Host>(({ input }) =>
          this.meet((meeting) =>
            join(options.trustsPort ? { ...meeting, client: undefined } : meeting, input),
          ),
        ),
        untilRead: fromPromise(async ({ signal }) => this.link?.untilRead(signal)),
        part: fromPromise(async () => {
          this.link?.hangUp();
          await Promise.all([this.link?.closed, client?.exit]);
        }),
      },
    });
    this.actor = createActor(machine, { input: this.input });
  }

  async play(): Promise<Conversation> {
    const { plan, listenMs, client, ear, signal } = this.options;
    ear?.on('message', (bytes, { address }) => {
      // A broadcast on a machine with no network but loopback comes from no address at all.
      this.hear(bytes, address === '0.0.0.0' ? LOOPBACK.local : address);
    });
    client?.exit.then(
      (exit) => this.report(exit),
      (error: unknown) => this.fail(error),
    );
    signal?.addEventListener('abort', () => this.report({ kind: 'left' }));
    const beat = (): void => void (this.beatsMs = [this.beatsMs[1], performance.now()]);
    const heart = ear && setInterval(beat, HEARTBEAT_MS);
    this.actor.start();
    const stopSpotting = client && !ear && plan.meeting === 'join' ? this.spot() : undefined;
    try {
      await toPromise(this.actor);
    } finally {
      clearInterval(heart);
      stopSpotting?.();
      this.link?.destroy();
    }
    if (this.failure) throw this.failure;
    return {
      plan,
      listenMs: client && listenMs,
      entries: [...this.entries],
      lineEnd: this.link?.theirLineEnd,
      output: client?.output() ?? '',
    };
  }

  private record(happening: Happening): void {
    const entry = { ...happening, atMs: Math.round(performance.now() - this.options.startedAtMs) };
    this.entries.push(entry);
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

  private hear(bytes: Buffer, address: string): void {
    const text = bytes.toString('latin1', 0, MAX_LINE_BYTES);
    const isOurs = this.entries.some((entry) => entry.kind === 'broadcast' && entry.text === text);
    const isStranger = this.options.client && !isThisMachine(address);
    if (isOurs || isStranger || this.link) return;
    const announcement = announcementIn(text);
    const lagMs = Math.round(performance.now() - this.beatsMs[0]);
    const state = this.actor.getSnapshot();
    // However many datagrams came before, the one that the player waits for is written down.
    const isAwaited = announcement && state.can({ type: 'ANNOUNCED' });
    if (++this.datagrams <= MAX_DATAGRAMS || isAwaited)
      this.report({ kind: 'datagram', text, lagMs });
    if (!isAwaited) return;
    const { port } = announcement;
    this.actor.send({ type: 'ANNOUNCED', host: port ? { address, port } : undefined });
  }

  private spot(): () => void {
    this.record({ kind: 'bound', isShared: false });
    return this.meet(async (meeting) => {
      this.actor.send({ type: 'ANNOUNCED', host: await spotGamePort(meeting) });
    });
  }

  /** Starts a way of meeting, and returns the function that ends it. */
  private meet(way: (meeting: Meeting) => Promise<void>): () => void {
    const controller = new AbortController();
    const { signal } = controller;
    const report = (happening: Happening): void => this.report(happening);
    const connected = (socket: Socket, role: 1 | 2, detour?: string): void => {
      if (this.link ?? signal.aborted) return void socket.destroy();
      this.link = new Link(socket, this.options.manners.lineEnd, report);
      report({ kind: 'connected', player: role, detour });
    };
    way({ ...this.options, ...this.input, signal, report, connected }).catch((error: unknown) => {
      if (!signal.aborted) this.fail(error);
    });
    return () => controller.abort();
  }
}

/** Plays one run to its end. */
export function play(options: RunOptions): Promise<Conversation> {
  return new Run(options).play();
}
