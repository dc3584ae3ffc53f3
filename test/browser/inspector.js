/* global document, window */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import { createBrowserReceiver } from '@statelyai/inspect';
import { chromium } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MACHINES } from '../../dist/inspect/catalogue.js';
import {
  cleanUp,
  dial,
  launchInspected,
  launchInspectedReferee,
  talker,
} from '../inspect/programs.js';
import { until } from '../support/programs.js';
import { CHROMIUM } from './chromium.js';

let browser;
let context;
let page;
let complaints;
let requests;

test.before(async () => {
  const offline = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  browser = await chromium.launch({ executablePath: CHROMIUM, args: [offline] });
});
test.before.each(async () => {
  [complaints, requests] = [[], []];
  context = await browser.newContext();
  context.setDefaultTimeout(90_000);
  context.on('request', (request) => requests.push(request.url()));
  page = await context.newPage();
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
});
test.after.each(async () => {
  await context.close();
  cleanUp();
});
test.after(() => browser.close());

async function listen(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
}

async function expectLit(...paths) {
  const lit = () =>
    page.$$eval('.state.lit:has(.leaf)', (shapes) => shapes.map((shape) => shape.dataset.state));
  await until(
    async () => isDeepStrictEqual(await lit(), paths),
    () => `${paths} to be lit`,
  );
}

const textsOf = (selector) => page.locator(selector).allTextContents();

/** A classic client, as Player 2 against a host that the test plays. */
async function joinedGame() {
  const host = createServer();
  const accepted = once(host, 'connection');
  const run = await launchInspected(`cli join 127.0.0.1 ${await listen(host)} --timeout 1000`);
  const peer = talker((await accepted)[0]);
  host.close();
  await page.goto(run.url);
  return { run, peer };
}

test('the lit state follows a classic game to its end, through a reload, with no network', async () => {
  const { run, peer } = await joinedGame();
  await expectLit('Playing.TheirTurn');
  peer.say('FIRE:J10');
  await expectLit('Playing.MyTurn.Aiming');
  assert.is(await page.locator('.passed').getAttribute('data-state'), 'Playing.Answered');
  const fillOf = (path) =>
    page.$eval(`[data-state="${path}"] rect`, (rect) => window.getComputedStyle(rect).fill);
  assert.is.not(await fillOf('Playing.MyTurn.Aiming'), await fillOf('Playing.TheirTurn'));
  run.type('B7');
  await expectLit('Playing.MyTurn.AwaitingAnswer');

  await page.reload();
  await expectLit('Playing.MyTurn.AwaitingAnswer');
  assert.equal(await textsOf('#wire .text'), ['FIRE:J10', ...peer.heard.trim().split('\n')]);
  assert.equal((await textsOf('#events .trigger')).slice(-3), ['FIRE', 'always', 'always']);

  peer.say('GAME OVER:B7:Cruiser');
  await expectLit('GameOver');
  assert.is((await run.ended()).code, 0);
  await page.getByText('The program has ended').waitFor();
  await page.getByRole('button', { name: 'game/link' }).click();
  await expectLit('Closed');
  assert.equal(
    requests.filter((url) => !url.startsWith(run.url)),
    [],
  );
  assert.equal(complaints, []);
});

test("a peer's markup stays text", async () => {
  const { peer } = await joinedGame();
  await expectLit('Playing.TheirTurn');
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  peer.say(markup);
  await expectLit('Failed');
  assert.equal(await textsOf('#wire .text'), [markup]);
  assert.is(await page.locator('main img, main b').count(), 0);
});

test('on the referee, each match can be chosen, with its own states and masked wire', async () => {
  const referee = await launchInspectedReferee('--forever');
  await page.goto(referee.url);
  await expectLit('Serving.Open.Quiet');
  for (const lines of ['JOIN:a\nPLACE:A1:A2:A3', 'JOIN:a\nPLACE:B1:B2:B3', 'JOIN:b']) {
    const player = dial(referee.port);
    player.say(lines);
    await player.hears(/SEAT/);
  }
  await page.selectOption('#match', 'match-2');
  await expectLit('Seating');
  assert.equal(await textsOf('#wire .text'), ['RULES:mini', 'SEAT:1:•••']);
  await page.selectOption('#match', 'match-1');
  await expectLit('Relaying.TurnOf1');
  assert.equal(await textsOf('#wire .text'), [
    'RULES:mini',
    'SEAT:1:•••',
    'RULES:mini',
    'SEAT:2:•••',
    'TURN:1',
    'TURN:1',
  ]);
  await page.selectOption('#match', '');
  await expectLit('Serving.Open.Quiet');
  assert.ok((await textsOf('#wire .text')).includes('PLACE:•••'));
  assert.equal(complaints, []);
});

/** The package is not bundled for browsers, so its receiver is lifted out with what it calls. */
function receiverPage() {
  const source = readFileSync(
    new URL('../../node_modules/@statelyai/inspect/dist/index.mjs', import.meta.url),
    'utf8',
  );
  const helpers = source.match(
    /^const CONNECTION_EVENT.*|^function isStatelyInspectionEvent[^]*?^}/gm,
  );
  return `<script>
    ${helpers.join('\n')}
    const defaultBrowserReceiverOptions = { window };
    const toObserver = (next) => ({ next });
    window.received = [];
    (${createBrowserReceiver})().subscribe((event) => window.received.push(event));
  </script>`;
}

test("the link passes the live stream to the receiver of Stately's package", async () => {
  const standIn = createHttpServer((_, response) =>
    response.end(`<!doctype html>${receiverPage()}`),
  );
  const standInUrl = `http://127.0.0.1:${await listen(standIn)}/`;
  const run = await launchInspected('mini solo');
  await page.goto(run.url);
  await expectLit('Online.Placing.ChoosingStart');
  assert.is(await page.getAttribute('#stately', 'href'), 'https://stately.ai/inspect');
  await page.$eval('#stately', (link, url) => (link.href = url), standInUrl);
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('#stately')]);
  const stateOfMini = () =>
    popup.evaluate(() => {
      const session = window.received?.find(({ name }) => name === 'mini')?.sessionId;
      const last = window.received?.findLast((one) => one.sessionId === session && one.snapshot);
      return JSON.stringify(last?.snapshot.value ?? '');
    });
  await popup.waitForURL(standInUrl);
  await until(async () => (await stateOfMini()).includes('ChoosingStart'));
  run.type('D2 D3 D4');
  await until(async () => (await stateOfMini()).includes('Aiming'));
  assert.not.match(await popup.evaluate(() => JSON.stringify(window.received)), /\bD[234]\b/);
  standIn.close();
});

test('in every diagram, each text fits the box that was made for it', async () => {
  for (const { id } of MACHINES) {
    await page.setContent(
      readFileSync(new URL(`../../docs/machines/${id}.svg`, import.meta.url), 'utf8'),
    );
    const spilling = await page.evaluate(() =>
      [...document.querySelectorAll('text')].flatMap((text) => {
        const [inner, outer] = [text, text.parentNode.querySelector('rect')].map((one) =>
          one.getBBox(),
        );
        const fits = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
        return fits ? [] : [text.textContent];
      }),
    );
    assert.equal(spilling, [], id);
  }
});

test.run();
