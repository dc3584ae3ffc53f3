/* global document, window */
// The site that `npm run docs` has built, read from its files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GENERATED_FOLDERS } from '../../dist/tools/generated-files.js';
import { PROJECT_ROOT } from '../../dist/tools/sources.js';
import { checkContents, CONTENTS } from '../../dist/tools/manual/contents.js';
import { complaints, LAPTOP, page, PHONE, useBrowser } from './support.js';

useBrowser(test);

function filesIn(folder, ending) {
  const root = new URL(folder, PROJECT_ROOT);
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(ending));
  assert.ok(names.length > 0, folder);
  return names.map((name) => new URL(name, root));
}

const HOME = new URL('site/index.html', PROJECT_ROOT);
const PAGES = filesIn('site/', '.html').filter(({ href }) => !href.endsWith('playground.html'));
const read = (url) => readFileSync(url, 'utf8');

test('every link and picture within the site leads to a file, and to a place in it', () => {
  const links = PAGES.flatMap((from) =>
    [...read(from).matchAll(/<(?:a|img|script|link)\b[^>]* (?:href|src)="([^"]+)"/g)]
      .map(([, target]) => ({ from, to: new URL(target, from) }))
      .filter(({ to }) => to.protocol === 'file:'),
  );
  const isLesson = (to) => /playground\.html#lesson=[1-5]$/.test(to.href);
  const leadsSomewhere = (to) =>
    existsSync(to) &&
    (!to.hash || isLesson(to) || read(to).includes(`id="${decodeURIComponent(to.hash.slice(1))}"`));
  assert.ok(links.length > 1000);
  assert.equal(
    links.filter(({ to }) => !leadsSomewhere(to)).map(({ from, to }) => `${from} ${to}`),
    [],
  );
});

test('on a laptop and a phone, no table overflows, no grammar wraps and no diagram is shrunk', async () => {
  const faults = [];
  for (const url of [HOME, ...filesIn('site/documents/', '.html')]) {
    await page.goto(url.href);
    for (const viewport of [LAPTOP, PHONE]) {
      await page.setViewportSize(viewport);
      const found = await page.evaluate(() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        return [
          ...all('html, table').filter((one) => one.scrollWidth > one.clientWidth + 1),
          ...all('[data-label=Grammar] code').filter((code) => code.getClientRects().length > 1),
          ...all('img:not(.picture img)').filter((one) => one.width < one.naturalWidth),
        ].map((one) => `${window.innerWidth} ${one.tagName} ${one.textContent.slice(0, 60)}`);
      });
      faults.push(...found.map((fault) => `${url} ${fault}`));
    }
  }
  assert.equal(faults, []);
});

async function openSearch() {
  await page.goto(HOME.href);
  await page.click('#tsd-search-trigger');
  await page.locator('#tsd-search-status:empty').waitFor({ state: 'attached' });
}

/** Returns where each result is. */
function search(text) {
  return page.$eval(
    '#tsd-search-input',
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new window.Event('input'));
      return [...document.querySelectorAll('#tsd-search-results b')].map((one) => one.textContent);
    },
    text,
  );
}

test('a search puts first the page that is about a message, an option, a machine or a name', async () => {
  await openSearch();
  for (const [text, place] of [
    ['NEW PLAYER', 'The classic protocol'],
    ['NEW PLAYER:5001', 'The classic protocol'],
    ['new player:5001', 'The classic protocol'],
    ['RESUME', 'The refereed protocol'],
    ['SEAT:1:abc', 'The refereed protocol'],
    ['NOT_YOUR_TURN', 'The refereed protocol'],
    ['how to play', 'Playing'],
    ['how do I place ships', 'Arranging your fleet'],
    ['reconnect', 'Playing'],
    ['--inspect', 'The inspector'],
    ['classic machine', 'The classic machine'],
    ['seat machine', 'The seat machine'],
    ['classicMachine', 'classicMachine'],
  ]) {
    const [first] = await search(text);
    assert.ok(first?.includes(place), `${text} found ${first}`);
  }
  assert.not.match((await search('--forever'))[0], 'Transitions');
  for (const text of ['tie-break', 'tie break']) {
    assert.match((await search(text)).slice(0, 3).join(), 'When announcements cross');
  }
  assert.match((await search('halfConnectTimeout')).join(), 'The timers');
});

test('no punctuation breaks a search, and what is typed stays text', async () => {
  await openSearch();
  // Read from files, TypeDoc's own icons make chromium complain.
  const faults = () => complaints.filter((text) => !text.includes('icons.svg'));
  for (const mark of '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~•') {
    await search(mark);
    for (const text of [`${mark}salvo`, `salvo${mark}`, `salvo${mark}rules`]) {
      assert.ok((await search(text)).length > 0, text);
    }
  }
  assert.equal(await search('<qqq zzz>'), []);
  assert.is(await page.textContent('#tsd-search-status'), 'Nothing was found for "<qqq zzz>".');
  assert.equal(faults(), []);
});

test('Enter opens a result at its heading, and closes the search even on the same page', async () => {
  await openSearch();
  for (const text of ['NEW PLAYER:5001', 'When announcements cross']) {
    await search(text);
    const target = await page.$eval('#tsd-search-results a', ({ href }) => href);
    assert.match(target, /The_classic_protocol\.html#\w/);
    await page.keyboard.press('Enter');
    await page.waitForURL(target);
    await page.locator('#tsd-search').waitFor({ state: 'hidden' });
    await page.click('#tsd-search-trigger');
    await page.locator('#tsd-search-status:empty').waitFor({ state: 'attached' });
  }
});

test('a placeholder such as <cell> is never taken for a tag', () => {
  assert.equal(PAGES.filter((url) => /<(cell|ship|player|token)>/.test(read(url))).map(String), []);
});

test('every page has one title', () => {
  const titlesOf = (url) => read(url).match(/<h1\b/g)?.length;
  assert.equal(PAGES.filter((url) => titlesOf(url) !== 1).map(String), []);
});

test('the sidebar lists every page under its reader, with Playing first and the API last', async () => {
  await page.goto(HOME.href);
  await page.locator('#tsd-nav-container').getByText('For players').waitFor();
  const titleOf = (name) => /^# (.+)$/m.exec(read(new URL(`docs/${name}.md`, PROJECT_ROOT)))[1];
  const entries = await page.$$eval('#tsd-nav-container > li', (items) =>
    items.map((item) => item.querySelector('span').textContent),
  );
  assert.equal(entries, [
    ...Object.entries(CONTENTS).flatMap(([reader, pages]) => [reader, ...pages.map(titleOf)]),
    'API',
    'Library API',
  ]);
  assert.is(entries[1], 'Playing');
});

test('a page that is missing from the sidebar, or from docs/, stops the build', () => {
  const [first, ...rest] = Object.values(CONTENTS).flat();
  assert.throws(() => checkContents([first, ...rest, 'new']), /Add 'new' to/);
  assert.throws(() => checkContents(rest), /Remove 'playing' from/);
});

test('the API names every parameter, and each example has its import', async () => {
  assert.equal(
    PAGES.filter((url) => read(url).includes('__namedParameters')),
    [],
  );
  const examples = PAGES.filter((url) =>
    /\/(functions|types|variables|interfaces)\//.test(url.href),
  )
    .flatMap((url) => read(url).match(/<pre>.*?<\/pre>/gs) ?? [])
    .map((html) => html.replace(/<.*?>/g, ''));
  assert.ok(examples.length > 5);
  assert.equal(
    examples.filter((code) => !code.includes('battleship-statecharts')),
    [],
  );
});

test('the playground is a click from a page of the manual', async () => {
  await page.goto(filesIn('site/documents/', '.html')[0].href);
  await page.getByRole('link', { name: 'Open the playground' }).click();
  await page.locator('.here').waitFor();
});

test('in every diagram, each text fits the box that was made for it', async () => {
  for (const url of GENERATED_FOLDERS.flatMap((folder) => filesIn(folder, '.svg'))) {
    await page.setContent(read(url));
    const spilling = await page.evaluate(() =>
      [...document.querySelectorAll('text')].flatMap((text) => {
        const [inner, outer] = [text, text.parentNode.querySelector('rect')].map((one) =>
          one.getBBox(),
        );
        const fits = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
        return fits ? [] : [text.textContent];
      }),
    );
    assert.equal(spilling, [], url.href);
  }
});

test.run();
