import type { ServerResponse } from 'node:http';
import type { Journal } from './journal.js';
import { QUIET_MS, type Update } from './stream.js';

const FLUSH_MS = 40;

interface Feed {
  readonly response: ServerResponse;
  readonly translate: (update: Update) => unknown;
  position?: number;
  quietMs: number;
}

/** The open streams of server-sent events. The game never waits for one, nor even calls one. */
export class Feeds {
  readonly #journal: Journal;
  readonly #feeds = new Set<Feed>();
  #timer: NodeJS.Timeout | undefined;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  open(response: ServerResponse, translate: Feed['translate'] = (update) => update): void {
    if (response.destroyed) return;
    const feed = { response, translate, quietMs: 0 };
    this.#feeds.add(feed);
    response.on('close', () => this.#feeds.delete(feed));
    response.setHeader('Content-Type', 'text/event-stream');
    this.#flush(feed);
    this.#timer ??= setInterval(() => {
      for (const open of this.#feeds) this.#flush(open);
    }, FLUSH_MS).unref();
  }

  /** Sends the last entries, and tells each page not to reconnect. */
  close(): void {
    clearInterval(this.#timer);
    for (const feed of this.#feeds) {
      this.#send(feed);
      feed.response.end('event: end\ndata:\n\n');
    }
    this.#feeds.clear();
  }

  /** A reader that has not taken its last update gets no other, so at most one is ever queued. */
  #flush(feed: Feed): void {
    feed.quietMs += FLUSH_MS;
    if (!feed.response.writableNeedDrain) this.#send(feed);
  }

  #send(feed: Feed): void {
    if (feed.position === this.#journal.position && feed.quietMs < QUIET_MS) return;
    const update = this.#journal.since(feed.position);
    feed.position = this.#journal.position;
    feed.quietMs = 0;
    feed.response.write(`data: ${JSON.stringify(feed.translate(update))}\n\n`);
  }
}
