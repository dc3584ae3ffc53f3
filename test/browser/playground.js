/* global document, window */
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pageFile } from '../../dist/inspect/page-file.js';
import { SCENARIOS } from '../../dist/inspect/playground/scenarios.js';
import { clockText } from '../../dist/inspect/playground/sequence.js';
import { until } from '../support/programs.js';
import {
  complaints,
  context,
  expectLit,
  inDarkTheme,
  LAPTOP,
  litArrows,
  page,
  PHONE,
  requests,
  textsOf,
  useBrowser,
} from './support.js';

useBrowser(test);

const FILE = pageFile('playground').href;
const SHORT = { width: 1366, height: 640 };
const LISTENING = 'Searching.Listening30s';
const ANNOUNCED = 'Searching.Offering.AwaitingConnect.JustAnnounced';
const [MINE, THEIRS] = ['Playing.MyTurn.Aiming', 'Playing.TheirTurn'];

async function open(scenario, step) {
  await page.goto('about:blank');
  await page.goto(`${FILE}#v=1&scenario=${scenario}&seed=1&step=${step}`);
}

const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
const messages = () => textsOf('#sequence .message .text');
const cardOf = (name) => page.getByRole('region', { name, exact: true });

async function stepUntil(isDone) {
  for (let steps = 0; !(await isDone()); steps++) {
    assert.ok(steps < 50, 'It never came.');
    await page.keyboard.press('.');
  }
}

test('every scenario reaches a result from a file, and asks for nothing else', async () => {
  for (const { id, watch } of SCENARIOS) {
    await open(id, 400);
    await page.getByText(watch).waitFor();
    assert.is((await textsOf('.news')).filter((news) => /^\w won\.$/.test(news)).length, 1, id);
  }
  await page.selectOption('#scenario', 'tie');
  await expectLit(LISTENING, LISTENING);
  assert.equal(
    requests.filter((url) => url !== FILE && !url.startsWith('data:')),
    [],
  );
  assert.equal(complaints, []);
});

test('Play passes over the wait of 28 s in under two', async () => {
  await page.clock.install();
  await open('classic', 1);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await press('Play');
  await page.clock.runFor(1600);
  assert.is(await page.textContent('#clock'), '30.00 s');
  assert.match(await page.textContent('#story'), 'A: The wait is over and nobody has announced');
});

test('a side is played by keyboard alone, and going back takes another way', async () => {
  await open('classic', 11);
  await expectLit(MINE, THEIRS);
  await cardOf('A').getByLabel('Boards').check();
  await cardOf('A').getByLabel('I play').focus();
  const tabTo = async (label) => {
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.type);
    for (let tabs = 0; (await focused()) !== label; tabs++) {
      assert.ok(tabs < 30, `Tab never reaches ${label}.`);
      await page.keyboard.press('Tab');
    }
  };
  await tabTo('A1');
  for (const key of ['ArrowDown', 'ArrowRight', 'Enter', '.', '.']) await page.keyboard.press(key);
  assert.equal((await messages()).slice(-2), ['FIRE:B2', 'MISS:B2']);
  await expectLit(THEIRS, MINE);
  await page.keyboard.press('Enter');
  assert.is(await page.textContent('#notice'), "It is not A's turn to fire.");
  for (const key of [',', ',', ',', 'ArrowLeft', 'Space', '.', '.']) await page.keyboard.press(key);
  assert.equal((await messages()).slice(-3), ['connect to 5605', 'FIRE:B1', 'HIT:B1']);
  assert.is(await page.evaluate(() => document.activeElement.ariaLabel), 'B1, hit');
});

test('a side that is taken over waits for a click, and the link shows the same run', async () => {
  await open('referee', 0);
  await page.fill('#speed', '7');
  await cardOf('A').getByLabel('I play').check();
  await page.getByText('Your shot').waitFor();
  await cardOf('A').getByRole('button', { name: 'C3' }).click();
  await cardOf('A').getByRole('button', { name: /^C3, / }).waitFor();
  await page.getByText('Your shot').waitFor();
  await page.locator('#upcoming:empty').waitFor();
  await press('Pause');
  const clock = await page.textContent('#clock');
  // The page writes its address a few times a second at most. The time alone does not show that it
  // is up to date, because four lines arrive at once: B's result and the next turn, at both players.
  await until(() => {
    const timeMs = /&at=(\d+)\.4_2$/.exec(page.url())?.[1];
    return timeMs && clockText(Number(timeMs)) === clock;
  });
  const other = await context.newPage();
  await other.goto(page.url());
  assert.is(await other.textContent('main'), await page.textContent('main'));
});

test('announcements can be made to cross, and one of them dropped', async () => {
  await open('classic', 1);
  await press('Announce at once');
  await stepUntil(async () => (await messages()).length === 2);
  await press('Drop: B gets NEW PLAYER:5605 from A');
  assert.equal(await textsOf('.lost .text'), ['NEW PLAYER:5605']);
  await stepUntil(async () => (await messages()).length === 3);
  assert.equal(await textsOf('.state-path'), ['Searching.Offering.Connecting', ANNOUNCED]);
});

test('a cut ends a classic game, and a typed line that holds markup stays text', async () => {
  await open('classic', 14);
  await press('Cut');
  await stepUntil(async () => (await textsOf('.state-path')).includes('Failed (done)'));
  await page.getByText('NEW PLAYER:5605').first().click();
  await expectLit(ANNOUNCED, LISTENING);

  await open('classic', 14);
  await page.selectOption('#route', 'B 1');
  await press('Send');
  assert.is(await page.textContent('#notice'), 'Type a line to send, such as FIRE:A3.');
  const markup = '<img src=x onerror=alert(1)>, k.';
  await page.locator('#line').pressSequentially(`${markup}\n`);
  await press('Step');
  assert.ok((await messages()).includes(markup));
  assert.match(await cardOf('A').getByRole('status').textContent(), markup);
  assert.is(await page.locator('img:not(#walk img)').count(), 0);
  assert.equal(complaints, []);
});

test('each released link shows its messages, and becomes a link of version 2', async () => {
  const samples = JSON.parse(readFileSync('test/released/samples/playground-links.json'));
  for (const { about, link, lastMessages } of samples) {
    await page.goto('about:blank');
    await page.goto(FILE + link);
    const last = lastMessages.at(-1).replace(/^\S+ | \((lost|flying)\)$/g, '');
    assert.ok((await messages()).slice(-4).includes(last), about);
    await until(() => page.url().includes('#v=2&'));
  }
  assert.equal(complaints, []);
});

test('a move on a timer that is gone is skipped, and the page says so', async () => {
  await page.goto(`${FILE}#v=1&scenario=classic&seed=1&m=12_0_now_A_gone.classic.Playing&step=20`);
  await page.getByText('1 move was skipped').waitFor();
  assert.match(await page.textContent('#notice'), '"now A gone"');
  assert.ok((await messages()).includes('FIRE:B6'));
});

test('a damaged link or seed is named as text, and the page still works', async () => {
  await open('tie', 3);
  await page.evaluate(() => (window.location.hash = '#v=1&scenario=<img src=x>&seed=1&step=0'));
  await page.getByText('This link cannot be read').waitFor();
  assert.match(await page.textContent('#notice'), /scenario must be one of .* not "<img src=x>"/);
  assert.is(await page.locator('img:not(#walk img)').count(), 0);
  await page.fill('#seed', '');
  await page.locator('#seed').pressSequentially('-1');
  await page.keyboard.press('Enter');
  assert.match(await page.textContent('#notice'), 'The seed must be a whole number');
  await press('Step');
  await expectLit(LISTENING, LISTENING);
  assert.equal(complaints, []);
});

test('on a laptop and a phone, nothing spills and no label of a diagram is under 12 px', async () => {
  for (const viewport of [LAPTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const { id } of SCENARIOS) {
      await open(id, 40);
      const [width, ...scales] = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        ...[...document.querySelectorAll('svg')].map((svg) => svg.getScreenCTM().a),
      ]);
      assert.is(width, viewport.width, id);
      assert.ok(scales.length > 1 && scales.every((scale) => scale * 13 >= 12), `${id} ${scales}`);
    }
  }
});

test('it follows the dark theme', async () => {
  async function groundOf(tab) {
    await tab.goto(FILE);
    return tab.evaluate(() => window.getComputedStyle(document.body).backgroundColor);
  }
  assert.equal(
    [await groundOf(page), await inDarkTheme(groundOf)],
    ['rgb(255, 255, 255)', 'rgb(17, 22, 29)'],
  );
});

test('the active state is lit at every step of a tie, and after a cut', async () => {
  await open('tie', 8);
  const lit = new Set();
  async function stepAndLook() {
    await page.keyboard.press('.');
    const [names, paths] = [await textsOf('.here > .name'), await textsOf('.state-path')];
    assert.is(names.length, 2, paths.join());
    for (const name of names) lit.add(name);
  }
  while ((await messages()).length < 7) await stepAndLook();
  await press('Cut');
  await stepAndLook();
  await stepAndLook();
  assert.equal([...lit].sort(), [
    'Aiming',
    'AwaitingAnswer',
    'Connecting',
    'Failed',
    'Gathering',
    'JustAnnounced',
    'Placing',
    'TheirTurn',
    'Yielding',
  ]);
  assert.match(await page.textContent('#watch'), 'You have changed this run');
});

test('a double click cuts one connection, and the menu stays with its player', async () => {
  await open('referee', 20);
  await page.selectOption('#route', 'B 2');
  await page.dblclick('#cut');
  assert.equal(await textsOf('.fault .text'), ['connection 2 is cut']);
  assert.is(await page.inputValue('#route'), 'B 2');
  await stepUntil(async () =>
    (await textsOf('.state-path')).some((path) => /^\w+, seat: Pausing$/.test(path)),
  );
  await stepUntil(async () => (await messages()).includes('BACK:2'));
  assert.is(await page.inputValue('#route'), 'B 3');
});

test('a shot plays on, and a refusal moves nothing and goes when it is no longer true', async () => {
  await open('classic', 11);
  await cardOf('A').getByLabel('I play').check();
  await press('Pause');
  const cell = (name) => cardOf('A').getByRole('button', { name: new RegExp(`^${name}\\b`) });
  await cell('A1').click();
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  const before = await cell('J10').boundingBox();
  assert.ok(before.width >= 24 && before.y + before.height < LAPTOP.height);
  await cell('A2').click();
  assert.is(await page.textContent('#notice'), "It is not A's turn to fire.");
  assert.equal(await cell('J10').boundingBox(), before);
  await page.fill('#speed', '7');
  await page.getByText('Your shot').waitFor();
  assert.is(await page.textContent('#notice'), '');
});

test("the browser's Back returns to the run and its chart, and the keys work in a menu", async () => {
  await open('classic', 14);
  await page.getByLabel('Machine of B').selectOption('link');
  await page.getByLabel('Machine of B').focus();
  await page.keyboard.press('.');
  const before = await page.textContent('main');
  assert.ok((await messages()).includes('FIRE:B6'));
  await page.selectOption('#scenario', 'referee');
  await cardOf('referee').waitFor();
  await page.evaluate(() => window.history.back());
  await until(async () => (await page.textContent('main')) === before);
  assert.is(await page.getByLabel('Machine of B').inputValue(), 'link');
});

test('the walk leads to the lesson on a race, which stops at each task and outlasts a reload', async () => {
  await page.goto(FILE);
  await page.getByRole('link', { name: 'Read the walk', exact: true }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'lesson 5' }).click();
  await page.getByText('Task 1 of 3').waitFor();
  await page.fill('#speed', '7');
  await page.uncheck('#tie-break');
  await press('Play');
  await page.getByText('Task 2 of 3').waitFor();
  assert.equal(await textsOf('.side'), [' Player 1', ' Player 1']);
  await press('Start again');
  assert.not(await page.isChecked('#tie-break'));
  await press('Play');
  await page.getByText('Task 3 of 3').waitFor();
  assert.equal(
    (await litArrows(cardOf('A'))).sort(),
    [
      'Playing>Starting',
      'Starting>Searching',
      'Searching.Listening30s>Searching.Offering.OpeningPort',
    ].toSorted(),
  );
  await until(() => page.url().includes('at=30120.2'));
  await page.reload();
  await page.getByText('Task 3 of 3').waitFor();
  await page.fill('#speed', '7');
  await page.check('#tie-break');
  await press('Play');
  await page.getByText('This lesson is done').waitFor();
  assert.equal(await textsOf('.side'), [' Player 1', ' Player 2']);
  await page.getByRole('link', { name: /^Lesson 5/ }).click();
  await page.getByText('Task 1 of 3').waitFor();
  assert.equal(await textsOf('#lessons .done'), ['5']);
  assert.equal(complaints, []);
});

test("the browser's Back closes the walk, and the run stays as it was", async () => {
  await open('classic', 14);
  const before = await page.textContent('main');
  await page.getByRole('link', { name: 'Read the walk', exact: true }).click();
  await page.evaluate(() => window.history.back());
  await page.locator('#walk').waitFor({ state: 'hidden' });
  assert.is(await page.textContent('main'), before);
  assert.equal(await textsOf('.arrow.lit text'), [
    'MISS, HIT, SUNK',
    '[isAboutOurShot]',
    'FIRE',
    '[else]',
  ]);
});

test("the walk's address works in a new tab, and in one that has a run", async () => {
  await page.goto(`${FILE}#walk`);
  await page.getByRole('heading', { name: 'A state waits' }).waitFor();
  assert.is(await page.textContent('#notice'), '');
  await open('classic', 14);
  const before = await page.textContent('main');
  await page.evaluate(() => (window.location.hash = '#walk'));
  await page.getByRole('heading', { name: 'A state waits' }).waitFor();
  assert.is(await page.textContent('main'), before);
});

test('Forward and a reload open the walk again, and Close returns to the run and its lesson', async () => {
  await page.goto(`${FILE}#lesson=1`);
  await press("Now: A's timer waitOver runs out");
  await press('Step');
  const before = await page.textContent('main');
  const expectWalk = (state) => page.locator('#walk').waitFor({ state });
  await page.getByRole('link', { name: 'Read the walk', exact: true }).click();
  await expectWalk('visible');
  await page.keyboard.press('Escape');
  await until(() => page.url().includes('at=2000.1_1'));
  await page.evaluate(() => window.history.forward());
  await expectWalk('visible');
  await page.reload();
  await expectWalk('visible');
  await press('Close');
  await page.getByText('Task 2 of 2').waitFor();
  assert.is(await page.textContent('main'), before);
});

test('in a new tab, closing the walk leaves the first scenario', async () => {
  await page.goto(`${FILE}#walk`);
  await press('Close');
  await until(() => page.url().includes('#v=2&scenario=classic'));
  await expectLit(LISTENING);
});

/** Waits until all of `part` is inside the pane that scrolls round it. */
const expectInView = (part, pane) =>
  until(
    () =>
      part.evaluate((shape, selector) => {
        const [inner, outer] = [shape, shape.closest(selector)].map((one) =>
          one.getBoundingClientRect(),
        );
        const isAcross = inner.left >= outer.left && inner.right <= outer.right;
        return isAcross && inner.top >= outer.top && inner.bottom <= outer.bottom;
      }, pane),
    () => `${part} to be in view`,
  );

/** The texts of those that have more than they show. */
const cutOff = (selector) =>
  page.$$eval(selector, (panes) =>
    panes
      .filter(
        (pane) =>
          pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1,
      )
      .map((pane) => pane.textContent),
  );

test("lesson 3 lights the parent's arrow, and keeps the parent in view", async () => {
  await page.goto(`${FILE}#lesson=3`);
  await press('Resign');
  await press('Step');
  const card = cardOf('referee');
  assert.equal(await litArrows(card), ['Relaying>GameOver', 'GameOver>Ended']);
  for (const state of ['Relaying', 'Ended']) {
    await expectInView(card.locator(`[data-state=${state}] .name`), '.diagram');
  }
});

test('lesson 2 gives a hint for a wrong line, but none for the run that has just done a task', async () => {
  await page.goto(`${FILE}#lesson=2`);
  for (const hints of [
    [],
    ['That answer was not about C3, so the guard was false. Press Start again.'],
  ]) {
    await press('Start again');
    await page.selectOption('#route', 'B 1');
    await page.fill('#line', 'HIT:A1');
    for (const name of ['Send', 'Step', 'Step']) await press(name);
    assert.match(await page.textContent('#lesson'), 'Task 2 of 2');
    assert.equal(await textsOf('.hint'), hints);
    assert.equal(await cutOff('#lesson'), []);
  }
});

test('the longest sentences of a lesson and of a game are not cut off', async () => {
  for (const viewport of [LAPTOP, SHORT, PHONE]) {
    await page.setViewportSize(viewport);
    await page.goto(`${FILE}#lesson=5`);
    await page.uncheck('#tie-break');
    for (let step = 0; step < 16; step++) {
      await page.keyboard.press('.');
      assert.equal(await cutOff('#words > *'), [], `${viewport.width} ${step}`);
    }
    await open('referee', 400);
    await page.getByRole('listitem').filter({ hasText: 'FIRE:' }).last().click();
    await page.keyboard.press('.');
    assert.match(await page.textContent('#story'), 'has sunk the last ship');
    assert.equal(await cutOff('#words > *'), []);
  }
});

test('the timer that lesson 1 is about stays in view', async () => {
  await page.goto(`${FILE}#lesson=1`);
  await press("Now: A's timer waitOver runs out");
  for (let step = 0; step < 3; step++) {
    await press('Step');
    await expectInView(page.locator('#upcoming li', { hasText: 'crossingTime' }), '#upcoming');
  }
});

test('with three clients, the titles and both grids are whole, also for a side that is played', async () => {
  await open('three', 30);
  for (const name of 'ABC') await cardOf(name).getByLabel('Boards').check();
  assert.equal(await cutOff('.state-path, .services, .body, .boards'), []);
  await expectInView(cardOf('C').locator('[data-state$=AwaitingConnect] .name'), '.diagram');
  await cardOf('A').getByLabel('I play').check();
  await press('Pause');
  assert.equal(await cutOff('.state-path, .services, .body, .boards'), []);
  assert.is((await cardOf('A').getByRole('button', { name: 'J10' }).boundingBox()).width, 24);
});

test('the slowest speed reads as in the manual', async () => {
  await open('classic', 14);
  await page.fill('#speed', '-3');
  assert.is(await page.textContent('#speed-text'), '⅛×');
});

test("Step does not run the clock on in a reader's turn", async () => {
  await open('classic', 11);
  await cardOf('A').getByLabel('I play').check();
  const clock = await page.textContent('#clock');
  await page.keyboard.press('.');
  assert.is(await page.textContent('#clock'), clock);
  await press("Now: B's timer firstShotNotice runs out");
  assert.equal(await textsOf('#upcoming li'), []);
});

test('a sentence names states only of the chart that is on show', async () => {
  await page.goto(`${FILE}#lesson=2`);
  await sendWrongAnswer();
  assert.equal(await textsOf('.way'), ['Playing → GivingUp [isMessage]', 'GivingUp → Failed']);
  await page.getByLabel('Machine of A').selectOption('link');
  assert.equal(await textsOf('.way'), ['Open → Closed']);
});

test('a card says that its seat sends no heartbeat, and Silence says what follows from that', async () => {
  await open('referee', 20);
  assert.match(await cardOf('A').locator('.services').textContent(), 'seat (NoHeartbeat)');
  await press('Silence');
  assert.match(await page.textContent('#story'), 'A real client sends PING');
  assert.equal(await cutOff('#words > *'), []);
});

async function sendWrongAnswer() {
  await page.selectOption('#route', 'B 1');
  await page.fill('#line', 'MISS:A1');
  // As a finger does. Playwright's own click would first scroll the page.
  for (const name of ['Send', 'Step', 'Step']) {
    const { x, y } = await page.getByRole('button', { name }).boundingBox();
    await page.mouse.click(x + 5, y + 5);
  }
}

test('lesson 2 names the guard that was false, and the chart shows it', async () => {
  await page.goto(`${FILE}#lesson=2`);
  await sendWrongAnswer();
  assert.match(await page.textContent('#story'), 'A: The guard isAboutOurShot is false.');
  await expectInView(cardOf('A').getByText('[isAboutOurShot]').first(), '.diagram');
  await expectInView(cardOf('A').locator('.here > .name'), '.diagram');
});

/** Whether its top and bottom are both in the window, with nothing over them. */
const isOnScreen = (part) =>
  part.evaluate((shape) => {
    const { x, width, top, bottom } = shape.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      shape.contains(document.elementFromPoint(x + width / 2, y)),
    );
  });

test('on a phone, a task and its tick are in view beside Send and Step', async () => {
  for (const viewport of [PHONE, { ...PHONE, height: 660 }]) {
    await page.setViewportSize(viewport);
    await page.goto('about:blank');
    await page.goto(`${FILE}#lesson=2`);
    await sendWrongAnswer();
    for (const part of ['#lesson .seen', '#lesson .task', '#transport', '#line']) {
      assert.ok(await isOnScreen(page.locator(part)), `${part} ${viewport.height}`);
    }
  }
});

test("in a small window, lesson 2's chart and controls are all on the first screen", async () => {
  const guard = () => cardOf('A').getByText('[isAboutOurShot]').first();
  for (const viewport of [PHONE, { width: 640, height: 800 }, SHORT]) {
    await page.setViewportSize(viewport);
    await page.goto('about:blank');
    await page.goto(`${FILE}#lesson=2`);
    await expectInView(guard(), '.diagram');
    for (const part of [cardOf('A').locator('.diagram'), page.locator('#faults')]) {
      assert.ok(await isOnScreen(part), `${part} ${viewport.width}`);
    }
    await sendWrongAnswer();
    await expectInView(guard(), '.diagram');
    await expectInView(cardOf('A').locator('[data-state$=GivingUp] .name'), '.diagram');
    assert.is(await page.evaluate(() => window.scrollY), 0);
  }
});

test('a played card has an own fleet that can be read, and a chart that is whole across', async () => {
  for (const [viewport, least, scenario = 'classic'] of [
    [LAPTOP, 19],
    [LAPTOP, 19, 'three'],
    [SHORT, 15],
    [{ width: 640, height: 800 }, 24],
    [PHONE, 24],
  ]) {
    await page.setViewportSize(viewport);
    await open(scenario, 20);
    await cardOf('A').getByLabel('I play').check();
    const { width } = await cardOf('A').locator('figure:not(.targets) .cell').first().boundingBox();
    assert.ok(width >= least, `${width} px at ${viewport.width} by ${viewport.height}`);
    const chart = cardOf('A').locator('.diagram');
    assert.ok(await chart.evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
  }
});

/** What a reader needs at every step, as far as the page has it. */
const NEEDED = [
  '#lesson p, #story li, #transport, footer',
  '.card h2, .state-path, .here > .name, .foot button, .cell',
  '#faults button, #line, #tie-break, #upcoming li:nth-child(-n + 2)',
].join();

/** Runs in the page. Names each part that the window, or a pane round it, cuts off. */
function partsOutOfView(selector) {
  const isInside = (inner, outer) =>
    ['left', 'top'].every((edge) => inner[edge] >= outer[edge] - 1) &&
    ['right', 'bottom'].every((edge) => inner[edge] <= outer[edge] + 1);
  const view = new window.DOMRect(0, 0, window.innerWidth, window.innerHeight);
  function isWhole(part) {
    const box = part.getBoundingClientRect();
    const panes = ['#words > *', '#upcoming', '.diagram', '.boards', 'section']
      .flatMap((pane) => part.closest(pane) ?? [])
      .map((pane) => pane.getBoundingClientRect());
    return [view, ...panes].every((outer) => isInside(box, outer));
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > view.width || scrollHeight > view.height) return ['the page scrolls'];
  return [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility() && !isWhole(part))
    .map((part) => part.ariaLabel ?? (part.textContent || part.outerHTML));
}

/** It waits, because a chart glides to its lit state. */
async function expectAllInView(selector = NEEDED) {
  let parts;
  await until(
    async () => (parts = await page.evaluate(partsOutOfView, selector)).length === 0,
    () => `these to be in view at ${page.url()}: ${parts.join(' | ')}`,
  );
}

const steps = (count) => Array.from({ length: count }, () => () => page.keyboard.press('.'));
const click = (name) => () => press(name);
const send = (route, line) => async () => {
  await page.selectOption('#route', route);
  await page.fill('#line', line);
  await press('Send');
};
async function fireAndPause(cell) {
  await cardOf('A').getByRole('button', { name: cell, exact: true }).click();
  await press('Pause');
}

/** For each lesson, all that a learner does in it. */
const COURSE = [
  [click("Now: A's timer waitOver runs out"), ...steps(6)],
  [send('B 1', 'MISS:A1'), ...steps(2), click('Start again'), send('B 1', 'MISS:C3'), ...steps(2)],
  [
    ...[click('Resign'), ...steps(1), click('Start again'), () => fireAndPause('A1')],
    ...[...steps(1), click('Resign'), ...steps(8)],
  ],
  [...steps(8), send('B 0', 'NEW PLAYER:5999'), ...steps(1)],
  [() => page.uncheck('#tie-break'), ...steps(16), () => page.check('#tie-break'), ...steps(16)],
];

for (const viewport of [LAPTOP, SHORT]) {
  test(`in a window ${viewport.height} px high, every step of every lesson is in view without scrolling`, async () => {
    await page.setViewportSize(viewport);
    for (const [index, moves] of COURSE.entries()) {
      await page.goto('about:blank');
      await page.goto(`${FILE}#lesson=${index + 1}`);
      await expectAllInView();
      for (const move of moves) {
        await move();
        await expectAllInView();
      }
      const lesson = await page.textContent('#lesson');
      assert.match(lesson, 'This lesson is done', lesson);
    }
  });
}

for (const viewport of [LAPTOP, SHORT, { width: 1920, height: 1000 }]) {
  test(`in a window ${viewport.height} px high, a side is played without scrolling`, async () => {
    await page.setViewportSize(viewport);
    for (const [scenario, sides] of [
      ['classic', 'A'],
      ['classic', 'AB'],
      ['three', 'A'],
    ]) {
      await open(scenario, 20);
      for (const side of sides) await cardOf(side).getByLabel('I play').check();
      await press('Pause');
      for (const step of steps(3)) {
        await step();
        await expectAllInView();
      }
      const chart = await cardOf('A').locator('.diagram').boundingBox();
      assert.ok(chart.height >= 240 && chart.width >= 200, `${scenario} ${sides}`);
      assert.is((await cardOf('A').getByRole('button', { name: 'J10' }).boundingBox()).width, 24);
    }
    // When two of three cards are played, their grids may scroll within the card.
    await cardOf('B').getByLabel('I play').check();
    await expectAllInView(NEEDED.replace(', .cell', ''));
  });
}

test('lesson 3 says that a RESIGN is on its way, and shows Leaving in a close-up', async () => {
  await page.goto(`${FILE}#lesson=3`);
  await press('Resign');
  assert.match(await page.textContent('#lesson'), 'RESIGN is on its way');
  assert.equal(await litArrows(cardOf('A')), ['Online>Online.Leaving']);
  assert.match(await cardOf('A').locator('svg').getAttribute('aria-label'), 'An overview');
  await press('Step');
  assert.not.match(await page.textContent('#lesson'), 'on its way');
});

test('a reload or hiding the page straight after fast stepping loses no step', async () => {
  await page.clock.install();
  await open('classic', 11);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const hide = () =>
    document.dispatchEvent(new window.Event('visibilitychange', { bubbles: true }));
  for (const way of ['press', 'down']) {
    for (let step = 0; step < 4; step++) await page.keyboard[way]('.');
    const before = await messages();
    if (way === 'down') await page.evaluate(hide);
    await page.reload();
    assert.equal(await messages(), before, way);
  }
});

test.run();
