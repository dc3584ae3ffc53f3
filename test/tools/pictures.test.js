import { existsSync, readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { screens } from '../../dist/tools/pictures/screens.js';
import { PROJECT_ROOT, readSource } from '../../dist/tools/sources.js';

test('every picture that the manual shows is there', () => {
  const manual = readdirSync(new URL('docs', PROJECT_ROOT), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  const pictures = ['README.md', ...manual].flatMap((page) =>
    Array.from(
      readSource(page).matchAll(/(?:\]\(|src=")([^\s)":]+\.(?:svg|png))/g),
      ([, path]) => new URL(path, new URL(page, PROJECT_ROOT)),
    ),
  );
  assert.ok(pictures.length > 0);
  assert.equal(pictures.filter((url) => !existsSync(url)).map(String), []);
});

test('the pictures of the screens are those that the application draws', async () => {
  const stale = [...(await screens())]
    .filter(([name, svg]) => readSource(`docs/pictures/${name}.svg`) !== svg)
    .map(([name]) => name);
  assert.ok(stale.length === 0, `Run: npm run pictures -- ${stale.join(' ')}`);
});

test.run();
