import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOOPBACK } from '../machines/services.js';
import { Feeds } from './feeds.js';
import type { Journal } from './journal.js';
import { pageFile } from './page-file.js';

const MAX_CONNECTIONS = 32;
const KEY_BYTES = 12;
/** How long a browser has to take the last update, once the program has ended. */
const LINGER_MS = 250;

const HEADERS = {
  // The page itself has the rest of its policy. This part holds only as a header.
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

export interface PageServer {
  readonly url: string;
  readonly close: () => void;
}

/** A foreign `Host` is a name rebound to loopback, and a foreign `Origin` is another site's script. */
function isOurs({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const isOurHost = [LOOPBACK, 'localhost'].some(
    (name) => host === `${name}:${socket.localPort ?? 0}`,
  );
  return isOurHost && (origin === undefined || origin === `http://${host ?? ''}`);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(`${reason}\n`);
}

/** Serves the page and its streams on loopback. Nothing here keeps the process alive. */
export async function servePage(journal: Journal): Promise<PageServer> {
  const feeds = new Feeds(journal);
  // Other users of this machine can reach the port, but cannot guess this.
  const base = `/${randomBytes(KEY_BYTES).toString('hex')}/`;

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [url = ''] = (request.url ?? '').split('?');
    const path = url.slice(base.length);
    if (!isOurs(request)) {
      refuse(response, 403, 'Only the inspector page may ask.');
    } else if (request.method !== 'GET') {
      refuse(response, 405, 'Only GET is served.');
    } else if (`${url}/` === base) {
      response.writeHead(302, { Location: base }).end();
    } else if (!url.startsWith(base)) {
      refuse(response, 404, 'Open the whole link that was printed.');
    } else if (path === 'stream') {
      feeds.open(response);
    } else if (path === 'stately') {
      feeds.open(response, (await import('./stately.js')).statelyTranslator());
    } else if (path === '') {
      const page = await readFile(pageFile('inspector'));
      response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(page);
    } else {
      refuse(response, 404, 'The page has no such file.');
    }
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    respond(request, response).catch(() => refuse(response, 500, 'The page has not been built.'));
  });
  server.maxConnections = MAX_CONNECTIONS;
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, LOOPBACK), 'listening');
  // A connection that cannot be accepted is the browser's loss, not the game's.
  server.on('error', () => undefined).unref();

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close();
      feeds.close();
      // This fires only if a write that nobody reads is holding the process.
      setTimeout(() => server.closeAllConnections(), LINGER_MS).unref();
    },
  };
}
