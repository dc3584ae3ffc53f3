// npm run test:browser. Apart from `npm test`, because not every machine has a browser.
import { spawnSync } from 'node:child_process';
import { BROWSERS } from './browsers.js';

const FILES = ['inspector', 'playground', 'site'].map((name) => `test/browser/${name}.js`);

for (const [name, { path }] of Object.entries(BROWSERS)) {
  if (path) {
    console.log(`In ${name}:`);
    const options = { stdio: 'inherit', env: { ...process.env, TEST_BROWSER: name } };
    const { status } = spawnSync(process.execPath, ['test/run.js', ...FILES], options);
    if (status !== 0) process.exitCode = 1;
  } else {
    console.log(`NOT RUN: the pages were not tested in ${name}, because it is not installed.`);
    if (process.env.CI === 'true') process.exitCode = 1;
  }
}
