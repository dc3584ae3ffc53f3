import type { AnyActorRef, InspectionEvent } from 'xstate';
import { required } from '../../game/result.js';
import { TimerNames } from '../../inspect/timer-names.js';
import type {
  Cancel,
  ConnectHandlers,
  ListenHandlers,
  Network,
  ReadHandlers,
  UdpHandlers,
} from '../../io/network/network.js';

/** All that can happen to a program. */
export type Input =
  | { readonly kind: 'timer' | 'prompt'; readonly name: string }
  | { readonly kind: 'wait'; readonly ms: number }
  | { readonly kind: 'datagram'; readonly host: string; readonly text: string }
  | { readonly kind: 'line'; readonly connection: number; readonly text: string }
  | {
      readonly kind: 'accepted' | 'connected' | 'refused' | 'closed';
      readonly connection: number;
      readonly host: string;
    };

/** All that a program can do to the others. */
export type Effect =
  | { readonly kind: 'broadcast'; readonly text: string }
  | {
      readonly kind: 'dial';
      readonly connection: number;
      readonly host: string;
      readonly port: number;
    }
  | { readonly kind: 'write'; readonly connection: number; readonly text: string }
  | { readonly kind: 'close'; readonly connection: number };

/** What a program holds open, as plain data. */
export interface Handles {
  readonly timers: readonly { readonly name: string; readonly leftMs: number }[];
  /** What will happen unaided, though nobody knows when: a port opens, or the player decides. */
  readonly prompts: readonly string[];
  readonly hearsDatagrams: boolean;
  readonly port: number | undefined;
  readonly connections: readonly number[];
  readonly nextConnection: number;
}

interface Timer {
  readonly name: string;
  readonly run: () => void;
  leftMs: number;
}

/** One program's network, clock and player. Nothing happens in it but through `apply`. */
export class Sandbox {
  /** Every actor that has no parent: the program's own, and the referee's lounge and matches. */
  readonly roots: AnyActorRef[] = [];
  readonly #host: string;
  readonly #timers = new Set<Timer>();
  readonly #timerNames = new TimerNames();
  readonly #prompts = new Map<string, () => void>();
  readonly #connections = new Map<number, { dialler?: ConnectHandlers; reader?: ReadHandlers }>();
  #udp: UdpHandlers | undefined;
  #listener: { port: number; handlers: ListenHandlers } | undefined;
  readonly #effects: Effect[] = [];

  constructor(host: string) {
    this.#host = host;
  }

  readonly actorOptions = {
    clock: {
      setTimeout: (run: () => void, leftMs: number): Timer => {
        const timer = { name: this.#timerNames.newest(this.roots), run, leftMs };
        this.#timers.add(timer);
        return timer;
      },
      clearTimeout: (timer: Timer) => void this.#timers.delete(timer),
    },
    inspect: ({ type, actorRef, rootId }: InspectionEvent) => {
      if (type !== '@xstate.actor' || actorRef.sessionId !== rootId) return;
      const root = actorRef as AnyActorRef;
      // An error is read from the snapshot. Without a listener, XState would also throw it.
      root.subscribe({ error: () => undefined });
      this.roots.push(root);
    },
  };

  readonly network: Network = {
    isOwnAddress: (host) => host === this.#host,
    bindUdp: (_, handlers) => {
      this.#udp = handlers;
      return {
        send: (text) => this.#effects.push({ kind: 'broadcast', text }),
        close: () => (this.#udp = undefined),
      };
    },
    listen: ({ port }, handlers) => {
      const cancel = this.prompt('opens port', [String(port)], () => {
        this.#listener = { port, handlers };
        handlers.listening(port);
      });
      return () => {
        cancel();
        this.#listener = undefined;
      };
    },
    connect: ({ host, port }, dialler) => {
      const connection = this.#nextConnection();
      this.#connections.set(connection, { dialler });
      this.#effects.push({ kind: 'dial', connection, host, port });
      return () => {
        if (this.#connections.get(connection)?.dialler === dialler) this.network.close(connection);
      };
    },
    read: (connection, reader) => this.#connections.set(connection, { reader }),
    write: (connection, bytes) => {
      if (!this.#connections.has(connection)) return;
      for (const text of bytes.split('\n'))
        if (text) this.#effects.push({ kind: 'write', connection, text });
    },
    close: (connection) => {
      if (this.#connections.delete(connection)) this.#effects.push({ kind: 'close', connection });
    },
  };

  /** Offers the search a choice. It tries every option, at every moment until the cancel. */
  prompt(verb: string, options: readonly string[], choose: (option: string) => void): Cancel {
    const cancel = (): void => cancels.forEach((each) => each());
    const cancels = options.map((option) =>
      this.offer(`${verb} ${option}`, () => {
        cancel();
        choose(option);
      }),
    );
    return cancel;
  }

  /** Offers one thing to do. It stays on offer, even once it is done, until the cancel. */
  offer(name: string, act: () => void): Cancel {
    this.#prompts.set(name, act);
    return () => void this.#prompts.delete(name);
  }

  get handles(): Handles {
    return {
      timers: Array.from(this.#timers, ({ name, leftMs }) => ({ name, leftMs })).sort((a, b) =>
        a.name < b.name ? -1 : 1,
      ),
      prompts: [...this.#prompts.keys()].sort(),
      hearsDatagrams: this.#udp !== undefined,
      port: this.#listener?.port,
      connections: [...this.#connections.keys()].sort(),
      nextConnection: this.#nextConnection(),
    };
  }

  /** What the program has done since this was last called. */
  takeEffects(): Effect[] {
    return this.#effects.splice(0);
  }

  apply(input: Input): void {
    const open = 'connection' in input ? this.#connections.get(input.connection) : undefined;
    switch (input.kind) {
      case 'timer': {
        const timer = required([...this.#timers].find(({ name }) => name === input.name));
        this.#timers.delete(timer);
        timer.run();
        break;
      }
      case 'wait':
        this.#timers.forEach((timer) => (timer.leftMs -= input.ms));
        break;
      case 'prompt':
        required(this.#prompts.get(input.name))();
        break;
      case 'datagram':
        required(this.#udp).datagram(input.text, { host: input.host, port: 0 });
        break;
      case 'accepted':
      case 'connected':
        this.#connections.set(input.connection, {});
        required(open?.dialler ?? this.#listener?.handlers).connected(input.connection, {
          host: input.host,
          port: 0,
        });
        break;
      case 'refused':
        this.#connections.delete(input.connection);
        required(open?.dialler).failed('ECONNREFUSED');
        break;
      case 'line':
        required(open?.reader).data(`${input.text}\n`);
        break;
      case 'closed':
        required(open?.reader).closed();
        break;
    }
  }

  /** The lowest free number, as for a file descriptor, so that the past leaves no mark on a state. */
  #nextConnection(): number {
    let connection = 1;
    while (this.#connections.has(connection)) connection++;
    return connection;
  }
}
