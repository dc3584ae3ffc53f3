import { isDeepStrictEqual } from 'node:util';
import { until } from '../support/programs.js';
import { BROWSERS } from './browsers.js';

export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

const BROWSER = BROWSERS[process.env.TEST_BROWSER ?? 'chromium'];

// Each test gets new ones.
export let context;
export let page;
export let complaints;
export let requests;

/** Gives each test a page in a browser that can reach only loopback. `TEST_BROWSER` names it. */
export function useBrowser(test, cleanUp) {
  let browser;
  test.before(async () => {
    browser = await BROWSER.launch();
  });
  test.before.each(async () => {
    [complaints, requests] = [[], []];
    context = await browser.newContext({ viewport: LAPTOP });
    context.setDefaultTimeout(90_000);
    context.on('request', (request) => requests.push(request.url()));
    page = await context.newPage();
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  });
  test.after.each(async () => {
    await context.close();
    cleanUp?.();
  });
  test.after(() => browser.close());
}

/** Calls `look` with a page in the dark theme. Firefox takes no notice of `emulateMedia`. */
export async function inDarkTheme(look) {
  const browser = await BROWSER.launch({ isDark: true });
  try {
    return await look(await browser.newPage({ viewport: LAPTOP, colorScheme: 'dark' }));
  } finally {
    await browser.close();
  }
}

/** Waits until these are the lit states: one for each diagram on the page. */
export async function expectLit(...paths) {
  let lit;
  const look = () => page.$$eval('.here', (shapes) => shapes.map(({ dataset }) => dataset.state));
  await until(
    async () => isDeepStrictEqual((lit = await look()), paths),
    () => `${paths} to be lit, and not ${lit}`,
  );
}

export const litArrows = (within = page) =>
  within.locator('.arrow.lit').evaluateAll((shapes) => shapes.map(({ dataset }) => dataset.arrow));

export const textsOf = (selector) => page.locator(selector).allTextContents();
