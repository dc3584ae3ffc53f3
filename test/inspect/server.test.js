import { once } from 'node:events';
import { connect } from 'node:net';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import { Feeds } from '../../dist/inspect/feeds.js';
import { HISTORY_ENTRIES } from '../../dist/inspect/history.js';
import { Journal } from '../../dist/inspect/journal.js';
import { servePage } from '../../dist/inspect/server.js';
import { until } from '../support/programs.js';
import { cleanUp, follow, request } from './programs.js';

let journal;
let server;
test.before.each(async () => {
  journal = new Journal('mini');
  server = await servePage(journal);
});
test.after.each(() => {
  cleanUp();
  server.close();
});

async function statusOf(path, options) {
  return (await request(new URL(path, server.url), options)).statusCode;
}

test('it listens on 127.0.0.1 alone', async () => {
  const { hostname, port } = new URL(server.url);
  assert.is(hostname, '127.0.0.1');
  const [error] = await once(connect(Number(port), '127.0.0.2'), 'error');
  assert.is(error.code, 'ECONNREFUSED');
});

test('a foreign Host or Origin is refused, on the page and on both streams', async () => {
  const { port, origin } = new URL(server.url);
  const cases = [
    [{}, 200],
    [{ origin }, 200],
    [{ host: `localhost:${port}` }, 200],
    [{ host: `evil.example:${port}` }, 403],
    [{ host: `127.0.0.1.evil.example:${port}` }, 403],
    [{ host: '127.0.0.1:1' }, 403],
    [{ origin: 'https://evil.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ];
  for (const path of ['', 'stream', 'stately']) {
    for (const [headers, status] of cases) {
      assert.is(await statusOf(path, { headers }), status, `${path} ${JSON.stringify(headers)}`);
    }
    cleanUp();
  }
});

test("only the page's own files are served, and only under the printed link", async () => {
  const { pathname } = new URL(server.url);
  for (const path of ['/', '/stream', 'server.js', 'page/none.js', 'page/tsconfig.json']) {
    assert.is(await statusOf(path), 404, path);
  }
  assert.is(await statusOf('', { path: `${pathname}page/../server.js` }), 404);
  assert.is(await statusOf('', { method: 'POST' }), 405);
  assert.is(await statusOf(pathname.slice(0, -1)), 302);
  assert.is(await statusOf(''), 200);
});

test('the page may load nothing from elsewhere, and has a diagram of every machine', async () => {
  const response = await request(server.url);
  assert.is(response.headers['content-security-policy'], "frame-ancestors 'none'");
  const page = await text(response);
  assert.match(page, /content="default-src 'none'; script-src 'sha256-\S+'; connect-src 'self';/);
  for (const { id } of MACHINES) assert.ok(page.includes(`The statechart ${id}.`), id);
});

test('a stream has the past, then the news, then the last entries and an end', async () => {
  journal.add({ kind: 'wire', text: 'past' });
  const stream = await follow(`${server.url}stream`);
  journal.add({ kind: 'wire', text: 'news' });
  await until(() => stream.entries().length === 2);
  journal.add({ kind: 'wire', text: 'last' });
  server.close();
  await until(() => stream.text.includes('event: end'));
  assert.equal(
    stream.entries().map((entry) => entry.text),
    ['past', 'news', 'last'],
  );
});

test('nothing queues up for a reader that has stalled, and it later starts afresh', async () => {
  const feeds = new Feeds(journal);
  const reader = () => {
    const updates = [];
    const writable = new Writable({
      highWaterMark: 1,
      write(chunk, _encoding, taken) {
        updates.push(JSON.parse(/^data: (.*)/.exec(chunk)?.[1] ?? 'null'));
        writable.take = taken;
      },
    });
    feeds.open(Object.assign(writable, { updates, setHeader: () => undefined }));
    return writable;
  };
  const [stalled, lively] = [reader(), reader()];
  const queuedBytes = stalled.writableLength;
  for (let round = 1; round <= 3; round++) {
    for (let index = 0; index < HISTORY_ENTRIES; index++) journal.add({ kind: 'wire' });
    lively.take();
    await until(() => lively.updates.length > round);
  }
  assert.is(stalled.writableLength, queuedBytes);
  stalled.take();
  const { isFresh, entries } = await until(() => stalled.updates[1]);
  assert.equal([isFresh, entries.length], [true, HISTORY_ENTRIES]);
  feeds.close();
});

test.run();
