// npm run test:browser. Apart from `npm test`, because not every machine has a browser.
import { spawnSync } from 'node:child_process';
import { CHROMIUM } from './chromium.js';

if (CHROMIUM) {
  const args = ['test/run.js', 'test/browser/inspector.js'];
  process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
} else {
  console.log('NOT RUN: the inspector page was not tested, because chromium is not installed.');
}
