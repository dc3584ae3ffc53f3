import { setTimeout as sleep } from 'node:timers/promises';
import { MESSAGE_PAUSE_MS } from '../../machines/classic/link.js';
import { isCutShort, readClassicLines } from '../../protocol/classic-stream.js';
import { parseClassicMessage } from '../../protocol/classic.js';
import { NOTHING_UNREAD, type Bytes } from '../../protocol/lines.js';
import type { Happening } from '../conversation.js';
import { network, type Connection } from './ports.js';
import { sockets } from './sockets.js';

/** The pause that ends a message which lacks its usual line end, or stops halfway. */
const LONG_PAUSE_MS = 1500;
/** A game has at most 200 messages from one side. */
const MAX_MESSAGES = 400;
const KEPT_BYTES = 4096;

/** A message that no further byte could belong to, as one could to `FIRE:A1` or a ship's name. */
function isComplete(pending: Bytes): boolean {
  return parseClassicMessage(pending) !== undefined && !parseClassicMessage(`${pending}0`);
}

/** A TCP connection to the client, which speaks with the client's own line end. */
export class Link {
  readonly closed: Promise<void>;
  private unread = NOTHING_UNREAD;
  private opening: Bytes = '';
  private messages = 0;
  private pause?: NodeJS.Timeout;
  private nudge?: NodeJS.Timeout;
  private farewell?: NodeJS.Timeout;
  private markClosed?: () => void;

  /** With no `lineEnd`, the link finds it out on the way. */
  constructor(
    private readonly connection: Connection,
    private readonly lineEnd: Bytes | undefined,
    private readonly tables: string | undefined,
    private readonly report: (happening: Happening) => void,
  ) {
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    network.read(connection.id, { data: (chunk) => this.read(chunk), closed: () => this.close() });
  }

  /** An answer may merely echo our own line end, so a shot is the better witness. */
  get theirLineEnd(): Bytes | undefined {
    if (this.messages === 0) return undefined;
    const shot = this.opening.search(/FIRE/i);
    const message = this.opening.slice(Math.max(0, shot)).replace(/^[\s\0]+/, '');
    return /\r?\n|[\r\0]/.exec(message)?.[0] ?? '';
  }

  send(text: Bytes): void {
    const { id } = this.connection;
    const lineEnd = this.lineEnd ?? this.theirLineEnd;
    network.write(id, text + (lineEnd ?? ''));
    this.report({ kind: 'sent', text });
    // A client that reads lines shows it by not answering.
    if (lineEnd === undefined) this.nudge = setTimeout(() => network.write(id, '\n'), 1000);
  }

  /** Resolves once the client has taken all that we sent, or has had time to. */
  async untilRead(signal: AbortSignal): Promise<void> {
    while (this.tables && !signal.aborted) {
      const rows = await sockets(this.tables, 'tcp');
      const theirs = rows.find(
        (row) => row.isEstablished && row.port === this.connection.peer.port,
      );
      if (!theirs) break;
      if (theirs.unreadBytes === 0) return;
    }
    await sleep(MESSAGE_PAUSE_MS);
  }

  /** Gives the client `graceMs` for a last word, then closes: it may be waiting for that. */
  hangUp(graceMs: number): void {
    this.farewell = setTimeout(() => this.close(), graceMs);
  }

  destroy(): void {
    for (const timer of [this.pause, this.nudge, this.farewell]) clearTimeout(timer);
    network.close(this.connection.id);
  }

  private close(): void {
    if (!this.markClosed) return;
    this.markClosed();
    this.markClosed = undefined;
    this.destroy();
    this.flush();
    this.report({ kind: 'closed' });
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
    if (this.lineEnd === '' && isComplete(pending)) this.flush();
    else if (pending) {
      const waitMs = this.theirLineEnd || isCutShort(pending) ? LONG_PAUSE_MS : MESSAGE_PAUSE_MS;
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
