/* global window */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { createBrowserReceiver } from '@statelyai/inspect';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Journal } from '../../dist/inspect/journal.js';
import { servePage } from '../../dist/inspect/server.js';
import {
  cleanUp,
  dial,
  launchInspected,
  launchInspectedReferee,
  talker,
} from '../inspect/programs.js';
import { until } from '../support/programs.js';
import {
  complaints,
  context,
  expectLit,
  litArrows,
  page,
  PHONE,
  requests,
  textsOf,
  useBrowser,
} from './support.js';

useBrowser(test, cleanUp);

async function listen(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
}

/** A classic client, as Player 2 against a host that the test plays. */
async function joinedGame(choices = '') {
  const host = createServer();
  const accepted = once(host, 'connection');
  const run = await launchInspected(`cli join 127.0.0.1 ${await listen(host)} --timeout 1000`);
  const peer = talker((await accepted)[0]);
  host.close();
  await page.goto(run.url + choices);
  return { run, peer };
}

test('the lit state follows a classic game to its end, through a reload, with no network', async () => {
  const { run, peer } = await joinedGame();
  await expectLit('Playing.TheirTurn');
  peer.say('FIRE:J10');
  await expectLit('Playing.MyTurn.Aiming');
  assert.equal(await litArrows(), [
    'Playing.TheirTurn>Playing.Answered',
    'Playing.Answered>Playing.MyTurn',
  ]);
  await page.check('#full');
  await expectLit('Playing.MyTurn.Aiming');
  const fillOf = (path) =>
    page.$eval(`[data-state="${path}"] rect`, (rect) => window.getComputedStyle(rect).fill);
  assert.is.not(await fillOf('Playing.MyTurn.Aiming'), await fillOf('Failed'));
  run.type('B7');
  await expectLit('Playing.MyTurn.AwaitingAnswer');

  await page.reload();
  await expectLit('Playing.MyTurn.AwaitingAnswer');
  assert.equal(await textsOf('#wire .text'), ['FIRE:J10', ...peer.heard.trim().split('\n')]);
  const moves = await textsOf('#events li:has(.target) .trigger');
  assert.equal(moves.slice(-4), ['FIRE', 'always', 'shoot', 'always']);

  peer.say('GAME OVER:B7:Cruiser');
  await expectLit('GameOver');
  assert.is((await run.ended()).code, 0);
  await page.getByText('The program has ended').waitFor();
  await page.getByRole('button', { name: 'peer/link' }).click();
  await expectLit('Closed');
  assert.equal(
    requests.filter((url) => !url.startsWith(run.url)),
    [],
  );
  assert.equal(complaints, []);
});

test("a peer's markup stays text", async () => {
  const { peer } = await joinedGame('#full=1');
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
    await seated(referee, lines);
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
  assert.equal(
    (await textsOf('#wire .seat')).slice(0, 4),
    [1, 1, 2, 2].map((seat) => `player ${seat}`),
  );
  const [, first, second] = await textsOf('#match option');
  assert.match(first, /^match-1: TurnOf1, since [\d:]{8}, 127\S+ v 127\S+$/);
  assert.match(second, /^match-2: Seating, since [\d:]{8}, 127\S+$/);
  await page.reload();
  await expectLit('Relaying.TurnOf1');
  await page.selectOption('#match', '');
  await expectLit('Serving.Open.Quiet');
  assert.ok((await textsOf('#wire .text')).includes('PLACE:•••'));
  assert.equal(complaints, []);
});

test('the page shows the end of the match that it follows, and then takes another', async () => {
  const referee = await launchInspectedReferee('--forever');
  await seated(referee, 'JOIN:a');
  const first = await seated(referee, 'JOIN:b\nPLACE:A1:A2:A3');
  const player = await seated(referee, 'JOIN:b\nPLACE:B1:B2:B3');
  await page.goto(referee.url);
  await expectLit('Relaying.TurnOf1');
  // So many steps at once that the page falls further behind than it lingers.
  for (const [index, cell] of ['C1', 'C2', 'C3', 'C4', 'D1', 'D2'].entries()) {
    first.say(`FIRE:${cell}`);
    await player.hears(new RegExp(`MISS:1:${cell}`));
    player.say(index < 5 ? `FIRE:${cell}` : 'RESIGN');
    await first.hears(new RegExp(`MISS:2:${cell}|GAME OVER`));
  }
  await expectLit('Ended');
  assert.ok((await textsOf('#wire .text')).includes('GAME OVER:1:FORFEIT'));
  await expectLit('Seating');
});

test('at a past step, the wire has no line that came in after it', async () => {
  const { peer } = await joinedGame();
  peer.say('FIRE:J10');
  await expectLit('Playing.MyTurn.Aiming');
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.keyboard.press(',');
  await page.keyboard.press(',');
  await expectLit('Playing.TheirTurn');
  assert.equal(await textsOf('#wire .text'), []);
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
  await expectLit('Online.Placing');
  assert.is(await page.getAttribute('#stately', 'href'), 'https://stately.ai/inspect');
  await page.$eval('#stately', (link, url) => (link.href = url), standInUrl);
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('#stately')]);
  const stateOfMini = () =>
    popup.evaluate(() => {
      const session = window.received?.find(({ name }) => name === 'app/client')?.sessionId;
      const last = window.received?.findLast((one) => one.sessionId === session && one.snapshot);
      return JSON.stringify(last?.snapshot.value ?? '');
    });
  await popup.waitForURL(standInUrl);
  await until(async () => (await stateOfMini()).includes('Placing'));
  run.type('D2 D3 D4');
  await until(async () => (await stateOfMini()).includes('Aiming'));
  assert.not.match(await popup.evaluate(() => JSON.stringify(window.received)), /\bD[234]\b/);
  standIn.close();
});

/** Whether the lit state's name is inside the pane that scrolls. */
const isInView = () =>
  page.$eval('#diagram', (pane) => {
    const [inner, outer] = [pane.querySelector('.here .name'), pane].map((one) =>
      one.getBoundingClientRect(),
    );
    return (
      inner.top >= outer.top &&
      inner.bottom <= outer.bottom &&
      inner.left >= outer.left &&
      inner.right <= outer.right
    );
  });

test('each step of a quick round stays on show for its time, with a trail behind it', async () => {
  await page.clock.install();
  const { peer } = await joinedGame('#full=1');
  await expectLit('Playing.TheirTurn');
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const [, before] = /of (\d+)/.exec(await page.textContent('.count'));
  peer.say('FIRE:J10');
  await until(
    async () =>
      (await textsOf('#machines small')).length > 0 &&
      Number(/of (\d+)/.exec(await page.textContent('.count'))[1]) >= Number(before) + 2,
  );
  const seen = [];
  while (seen.at(-1) !== 'Playing.MyTurn.Aiming') {
    await page.clock.runFor(100);
    seen.push(await page.textContent('#state'));
  }
  assert.ok(seen.filter((state) => state === 'Playing.Answered').length >= 2, seen.join());
  const ageOf = (path) =>
    page.$eval(`.passed[data-state="${path}"]`, ({ style }) => style.getPropertyValue('--age'));
  assert.equal([await ageOf('Playing.Answered'), await ageOf('Playing.TheirTurn')], ['0', '1']);
});

test('the view follows the active state of the full chart, after a resize too', async () => {
  const { peer } = await joinedGame('#full=1');
  await expectLit('Playing.TheirTurn');
  await until(isInView);
  peer.say('FIRE:J10');
  await expectLit('Playing.MyTurn.Aiming');
  await until(isInView);
  await page.setViewportSize({ width: 390, height: 700 });
  await until(isInView);
  assert.is(await page.$eval('html', (html) => html.scrollWidth), 390);
});

test('it pauses, steps and goes back while the program goes on, and a reload keeps every choice', async () => {
  const { peer } = await joinedGame();
  await expectLit('Playing.TheirTurn');
  await page.keyboard.press('k');
  peer.say('FIRE:J10');
  await page.locator('button:text("Step"):not([aria-disabled=true])').waitFor();
  await peer.hears(/J10/);
  await page.check('#full');
  await page.reload();
  await expectLit('Playing.TheirTurn');
  assert.equal(
    [
      await page.textContent('#status'),
      await page.isChecked('#full'),
      await textsOf('#wire .text'),
    ],
    ['Paused: classic client', true, []],
  );
  await page.getByRole('button', { name: 'Latest' }).click();
  await expectLit('Playing.MyTurn.Aiming');
  const stepUntil = (key, state) =>
    until(async () => {
      await page.keyboard.press(key);
      return (await page.textContent('#state')) === state;
    });
  await stepUntil(',', 'Playing.Answered');
  await stepUntil(',', 'Playing.TheirTurn');
  await stepUntil('.', 'Playing.Answered');

  await page.getByRole('button', { name: 'peer/link' }).click();
  await page.check('#all');
  await page.reload();
  await page.locator('[aria-pressed=true]:has-text("peer/link")').waitFor();
  assert.ok(await page.isChecked('#all'));
});

test('ten tabs all follow the game, also once the first is closed, and all learn of its end', async () => {
  const { run, peer } = await joinedGame();
  await expectLit('Playing.TheirTurn');
  const tabs = [];
  while (tabs.length < 9) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(run.url);
    await tabs.at(-1).locator('#state:text("Playing.TheirTurn")').waitFor();
  }
  await page.close();
  peer.say('FIRE:J10');
  for (const tab of tabs) await tab.locator('#state:text("Aiming")').waitFor();
  peer.hangUp();
  for (const tab of tabs) {
    await tab.getByRole('alert').getByText('The program has ended').waitFor();
    assert.match(await tab.title(), /^Ended/);
  }
});

/** Seats a player who writes lines by hand. */
async function seated(referee, lines) {
  const player = dial(referee.port);
  player.say(lines);
  await player.hears(/SEAT/);
  return player;
}

const expectStatus = (text) => page.locator(`#status:text-is("${text}")`).waitFor();

test('heartbeats are hidden and stepped over until they are asked for', async () => {
  const referee = await launchInspectedReferee('--forever');
  const player = await seated(referee, 'JOIN:a\nPING\nPING\nPLACE:A1:A2:A3\nPING');
  await player.hears(/(PONG[^]*){3}/);
  await page.goto(referee.url);
  await expectLit('Seating');
  const triggers = () => textsOf('#events .trigger');
  assert.equal(await triggers(), ['start', 'sit', 'PLACE']);
  assert.not.match((await textsOf('#wire .text')).join(), /PING|PONG/);
  await page.keyboard.press(',');
  assert.equal(await triggers(), ['start', 'sit']);
  await page.keyboard.press('.');
  assert.equal(await triggers(), ['start', 'sit', 'PLACE']);

  await page.check('#heartbeats');
  await page.reload();
  await expectLit('Seating');
  assert.equal(await triggers(), ['start', 'sit', 'PING', 'PING', 'PLACE', 'PING']);
  assert.is((await textsOf('#wire .text')).filter((text) => text === 'PONG').length, 3);
});

test('a refused shot is marked, heartbeats leave the arrow lit, and a phone has room for the lists', async () => {
  const referee = await launchInspectedReferee('--forever');
  const player = await seated(referee, 'JOIN:a\nPLACE:A1:A2:A3');
  await seated(referee, 'JOIN:a\nPLACE:B1:B2:B3');
  await player.hears(/TURN:1/);
  player.say(`FIRE:A1\nFIRE:A2${'\nPING'.repeat(50)}`);
  await player.hears(/(PONG\s+){50}/);
  await page.setViewportSize(PHONE);
  await page.goto(`${referee.url}#heartbeats=1`);
  await expectLit('Relaying.TurnOf2');
  assert.equal(await litArrows(), ['Relaying.TurnOf1>Relaying.TurnOf2']);
  assert.match(
    (await textsOf('#events li:has(.verdict)')).join(),
    /^\S+ match-1 FIRE from=1 cell=A2 refused$/,
  );
  for (const list of ['#events', '#wire']) {
    assert.ok((await page.locator(list).boundingBox()).height > 200, list);
  }
  assert.is(await page.$eval('html', (html) => html.scrollWidth), PHONE.width);
});

test('a pause keeps its match and its step, through a new match and a reload', async () => {
  const referee = await launchInspectedReferee('--forever');
  await page.goto(referee.url);
  for (const [shown, state, next] of [
    ['', 'Serving.Open.Quiet', 'match-1'],
    ['match-1', 'Seating', 'match-2'],
  ]) {
    await expectLit(state);
    await page.keyboard.press('k');
    const events = await textsOf('#events li');
    await seated(referee, `JOIN:${next}`);
    const expectHeld = async () => {
      await page.locator(`#match [value=${next}]`).waitFor({ state: 'attached' });
      assert.equal([await page.inputValue('#match'), await textsOf('#events li')], [shown, events]);
    };
    await expectHeld();
    await page.reload();
    await expectHeld();
    await page.getByRole('button', { name: 'Latest' }).click();
    await expectStatus('Live: referee');
  }
});

test('a pause keeps its machine, although the player goes on to another', async () => {
  const journal = new Journal('mini');
  const add = (name, machine, value, status = 'active') =>
    journal.add({ kind: 'actor', name, machine, state: { status, value } });
  add('app/client', 'client', 'Connecting');
  add('app/arrange', 'arrange', 'Before');
  const server = await servePage(journal);
  await page.goto(server.url);
  const chosen = () => page.textContent('#machines [aria-pressed=true] b');
  assert.is(await chosen(), 'arrange');
  await page.keyboard.press('k');
  add('app/arrange', 'arrange', 'After', 'done');
  await page.locator('#machines').getByText('After').waitFor();
  assert.is(await chosen(), 'arrange');
  await page.reload();
  assert.is(await chosen(), 'arrange');
  await page.getByRole('button', { name: 'Latest' }).click();
  assert.is(await chosen(), 'client');
  server.close();
});

test('the header says so when the program is suspended or killed', async () => {
  await page.clock.install();
  const { child, url } = await launchInspectedReferee('--forever');
  await page.goto(url);
  await expectStatus('Live: referee');
  child.kill('SIGSTOP');
  try {
    await until(async () => {
      await page.clock.fastForward(10_000);
      return (await page.textContent('#status')) === 'No answer: referee';
    });
  } finally {
    child.kill('SIGCONT');
  }
  await expectStatus('Live: referee');
  // With the page's clock stopped, only the broken connection can tell.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await expectStatus('Live: referee');
  child.kill('SIGKILL');
  await expectStatus('No answer: referee');
  assert.match(await page.title(), /^No answer/);
});

test("the header calls a referee's client that, whatever the rules", async () => {
  const { port } = await launchInspectedReferee('--rules classic');
  const { url } = await launchInspected(`cli play 127.0.0.1 ${port}`);
  await page.goto(url);
  await page.getByText('Live: client of a referee').waitFor();
});

test('the header follows a program that goes from one kind of game to another', async () => {
  const journal = new Journal('mini');
  const server = await servePage(journal);
  try {
    await page.goto(server.url);
    await page.getByText('Live: client', { exact: true }).waitFor();
    for (const [timeMs, name, machine, kind] of [
      [1, 'app/peer', 'classic', 'classic client'],
      [2, 'app/client', 'client', 'client of a referee'],
      [3, 'app/peer', 'classic', 'classic client'],
    ]) {
      const [session, state] = [String(timeMs), { status: 'active', value: 'Failed' }];
      journal.add({ kind: 'actor', timeMs, name, machine, session, rootSession: '0', state });
      await page.getByText(`Live: ${kind}`).waitFor();
    }
  } finally {
    server.close();
  }
});

test.run();
