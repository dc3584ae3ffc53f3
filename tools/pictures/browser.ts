// A picture of a web page, by chromium.
import { homedir, tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { PROJECT_ROOT } from '../sources.js';

const WIDTH = 1200;
/** Grey edges make a smaller file than coloured ones. */
const GREY_EDGES = '--disable-lcd-text';

interface Launcher {
  readonly path?: string;
  launch(options: { args: string[] }): Promise<Browser>;
}

/** The browser of the tests, which can reach only loopback. */
async function launchChromium(): Promise<Browser> {
  const finder = new URL('test/browser/browsers.js', PROJECT_ROOT);
  const { BROWSERS } = (await import(finder.href)) as { BROWSERS: { chromium: Launcher } };
  if (BROWSERS.chromium.path) return BROWSERS.chromium.launch({ args: [GREY_EDGES] });
  throw new Error('The pictures of web pages need chromium. Install it, or name it in CHROMIUM.');
}

/** The top of the page, so many pixels high, once `prepare` is done with it. */
export async function photograph(
  url: string,
  height: number,
  prepare?: (page: Page) => Promise<void>,
): Promise<Buffer> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({
      viewport: { width: WIDTH, height },
      reducedMotion: 'reduce',
    });
    await page.goto(url);
    await prepare?.(page);
    const text = await page.innerText('body');
    const own = [`${tmpdir()}/`, `${homedir()}/`, fileURLToPath(PROJECT_ROOT)];
    const shown = own.find((name) => text.includes(name));
    if (shown) throw new Error(`${url} shows "${shown}", which belongs to this machine.`);
    return await page.screenshot({ animations: 'disabled' });
  } finally {
    await browser.close();
  }
}
