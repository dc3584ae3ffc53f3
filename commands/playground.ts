import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { pageFile } from '../inspect/page-file.js';
import { LOOPBACK } from '../machines/services.js';
import { EXIT, parseArguments, refuseExtra, Stop } from './shared/arguments.js';

const USAGE = `\
Usage:
  battleship playground   run the statecharts in a browser, a step at a time

The page is one file, and needs no network.

Options:
  --serve     serve it on ${LOOPBACK} until Ctrl-C, for a browser that cannot
              open the file
  --no-open   only print its address`;

const IF_NOT_OPENED = `\
If no browser opens, give that address to one.
If the browser cannot read the file, as under WSL or with a snap, run: battleship playground --serve`;

const MAX_CONNECTIONS = 32;

/** Whether a browser came up cannot be known, so the caller says what to do if none did. */
async function openInBrowser(target: string): Promise<void> {
  const { default: open } = await import('open');
  await open(target).catch(() => undefined);
}

/** The page is no secret, and is the answer to every request. */
async function serve(page: URL, opens: boolean): Promise<void> {
  const html = readFileSync(page);
  const server = createServer((_, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(html);
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(0, LOOPBACK), 'listening');
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(url);
  console.error('Open that address in your browser. Ctrl-C stops the server.');
  if (opens) await openInBrowser(url);
  await stopped;
  server.close().closeAllConnections();
}

/** Prints the playground's address, and hands it to the user's browser. */
export async function run(args: string[]): Promise<number> {
  const options = { 'no-open': { type: 'boolean' }, serve: { type: 'boolean' } } as const;
  const { values, positionals } = parseArguments(args, options, () => USAGE);
  refuseExtra(positionals);
  const page = pageFile('playground');
  if (!existsSync(page)) throw new Stop('The playground has not been built. Run npm run build.');
  if (values.serve) {
    await serve(page, !values['no-open']);
    return EXIT.ok;
  }
  console.log(page.href);
  if (values['no-open']) return EXIT.ok;
  console.error(IF_NOT_OPENED);
  // Under WSL, `open` translates a path for Windows, but not a `file:` URL.
  await openInBrowser(fileURLToPath(page));
  return EXIT.ok;
}
