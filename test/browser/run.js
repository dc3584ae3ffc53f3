// npm run test:browser. Apart from `npm test`, because not every machine has a browser.
import { spawnSync } from 'node:child_process';
import { CHROMIUM } from './chromium.js';

if (CHROMIUM) {
  const files = ['inspector', 'playground', 'site'].map((name) => `test/browser/${name}.js`);
  const { status } = spawnSync(process.execPath, ['test/run.js', ...files], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
} else {
  console.log('NOT RUN: the pages were not tested, because chromium is not installed.');
  if (process.env.CI === 'true') process.exitCode = 1;
}
