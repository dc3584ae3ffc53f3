/* global document, window */
// The site that `npm run docs` has built, read from its files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GENERATED_FOLDERS } from '../../dist/tools/generated-files.js';
import { PROJECT_ROOT } from '../../dist/tools/sources.js';
import { LAPTOP, page, PHONE, textsOf, useBrowser } from './support.js';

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
  const leadsSomewhere = (to) =>
    existsSync(to) &&
    (!to.hash || read(to).includes(`id="${decodeURIComponent(to.hash.slice(1))}"`));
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
          ...all('img').filter((one) => one.width < one.naturalWidth),
        ].map((one) => `${window.innerWidth} ${one.tagName} ${one.textContent.slice(0, 60)}`);
      });
      faults.push(...found.map((fault) => `${url} ${fault}`));
    }
  }
  assert.equal(faults, []);
});

test('a search for a message finds its wire', async () => {
  for (const [words, wire] of [
    ['NEW PLAYER', 'The classic wire'],
    ['RESUME', 'The refereed wire'],
  ]) {
    await page.goto(HOME.href);
    await page.waitForFunction(() => window.searchData);
    await page.click('#tsd-search-trigger');
    await page.locator('#tsd-search-input').pressSequentially(words, { delay: 20 });
    await page.locator('#tsd-search-results li').first().waitFor();
    const results = (await textsOf('#tsd-search-results li')).slice(0, 3);
    assert.ok(
      results.some((text) => text.includes(wire)),
      results.join(),
    );
  }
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
