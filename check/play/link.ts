import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCutShort, readClassicLines } from '../../protocol/classic-stream.js';
import { NOTHING_UNREAD, type Bytes } from '../../protocol/lines.js';
import type { Happening } from '../conversation.js';
import { HAS_PROC } from './platform.js';
import { sockets } from './system.js';

/** Without line ends, a pause is what ends a message. */
const PAUSE_MS = 200;
/** The same, for a message that lacks its usual line end or stops halfway. */
const LONG_PAUSE_MS = 1500;
/** A game has at most 200 messages from one side. */
const MAX_MESSAGES = 400;
const KEPT_BYTES = 4096;
/** A message that no further byte could belong to. */
const COMPLETE = /^(FIRE|MISS|HIT):[A-J]([2-9]|10)$/;

/** A TCP connection to the client, which speaks with the client's own line end. */
export class Link {
  readonly closed: Promise<void>;
  private unread = NOTHING_UNREAD;
  private opening: Bytes = '';
  private messages = 0;
  private pause?: NodeJS.Timeout;
  private nudge?: NodeJS.Timeout;

  /** With no `lineEnd`, the link finds it out on the way. */
  constructor(
    private readonly socket: Socket,
    private readonly lineEnd: Bytes | undefined,
    private readonly report: (happening: Happening) => void,
  ) {
    socket.setNoDelay().setKeepAlive(true, 10_000).setEncoding('latin1');
    socket.on('data', (chunk: Bytes) => this.read(chunk));
    // 'close' follows every error.
    socket.on('error', () => undefined);
    this.closed = new Promise((resolve) => {
      socket.once('close', () => {
        this.flush();
        report({ kind: 'closed' });
        resolve();
      });
    });
  }

  /** An answer may merely echo our own line end, so a shot is the better witness. */
  get theirLineEnd(): Bytes | undefined {
    if (this.messages === 0) return undefined;
    const shot = this.opening.search(/FIRE/i);
    const message = this.opening.slice(Math.max(0, shot)).replace(/^[\s\0]+/, '');
    return /\r?\n|[\r\0]/.exec(message)?.[0] ?? '';
  }

  /** Messages sent in one tick go out in one write. */
  send(text: Bytes): void {
    const lineEnd = this.lineEnd ?? this.theirLineEnd;
    this.socket.cork();
    this.socket.write(text + (lineEnd ?? ''), 'latin1');
    process.nextTick(() => this.socket.uncork());
    this.report({ kind: 'sent', text });
    // A client that reads lines shows it by not answering.
    if (lineEnd === undefined) this.nudge = setTimeout(() => this.socket.write('\n'), 1000);
  }

  /** Resolves once the client has taken all that we sent, or has had time to. */
  async untilRead(signal: AbortSignal): Promise<void> {
    const { localPort, remotePort } = this.socket;
    while (HAS_PROC && !signal.aborted) {
      const rows = await sockets('tcp');
      const theirs = rows.find((row) => row.port === remotePort && row.remotePort === localPort);
      if (!theirs) break;
      if (theirs.unreadBytes === 0) return;
    }
    await sleep(PAUSE_MS);
  }

  hangUp(): void {
    this.socket.end();
  }

  destroy(): void {
    clearTimeout(this.pause);
    clearTimeout(this.nudge);
    this.socket.destroy();
  }

  private read(chunk: Bytes): void {
    clearTimeout(this.pause);
    clearTimeout(this.nudge);
    if (this.opening.length < KEPT_BYTES) this.opening += chunk.slice(0, KEPT_BYTES);
    const { lines, unread, overflow } = readClassicLines(this.unread, chunk);
    this.unread = unread;
    for (const line of lines.slice(0, MAX_MESSAGES + 1)) this.deliver(line);
    if (overflow ?? this.messages > MAX_MESSAGES) {
      this.flush();
      this.report({ kind: 'flooded' });
      this.destroy();
      return;
    }
    const { pending } = unread;
    if (this.lineEnd === '' && COMPLETE.test(pending)) this.flush();
    else if (pending) {
      const waitMs = this.theirLineEnd || isCutShort(pending) ? LONG_PAUSE_MS : PAUSE_MS;
      this.pause = setTimeout(() => this.flushIfStill(this.unread), waitMs);
    }
  }

  /** On a busy machine a timer may come due while the rest of the message waits to be read. */
  private flushIfStill(unread: typeof this.unread): void {
    setImmediate(() => {
      if (this.unread === unread) this.flush();
    });
  }

  private flush(): void {
    const { pending } = this.unread;
    this.unread = NOTHING_UNREAD;
    if (pending) this.deliver(pending);
  }

  private deliver(text: Bytes): void {
    this.messages++;
    this.report({ kind: 'received', text });
  }
}
