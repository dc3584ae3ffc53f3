import { readdir, readFile } from 'node:fs/promises';

// This module runs from dist/inspect/, beside the page's compiled scripts.
const PAGE_SOURCES = new URL('../../inspect/page/', import.meta.url);
const DIAGRAMS = new URL('../../docs/machines/', import.meta.url);

export interface Asset {
  readonly type: string;
  readonly body: string;
}

async function file(url: URL, type: string): Promise<Asset> {
  return { type: `${type}; charset=utf-8`, body: await readFile(url, 'utf8') };
}

/** All in one, because the page must be able to show any of them after the program has ended. */
async function diagrams(): Promise<Asset> {
  const names = (await readdir(DIAGRAMS)).filter((name) => name.endsWith('.svg'));
  const pairs = names.map(async (name) => [
    name.replace('.svg', ''),
    await readFile(new URL(name, DIAGRAMS), 'utf8'),
  ]);
  return { type: 'application/json', body: JSON.stringify(await Promise.all(pairs)) };
}

/** Reads one of the page's files by its path in the URL. It rejects for any other path. */
export function readAsset(path: string): Promise<Asset> {
  if (path === '') return file(new URL('index.html', PAGE_SOURCES), 'text/html');
  if (path === 'page.css') return file(new URL(path, PAGE_SOURCES), 'text/css');
  if (path === 'diagrams.json') return diagrams();
  if (/^(stream|page\/[a-z-]+)\.js$/.test(path)) {
    return file(new URL(path, import.meta.url), 'text/javascript');
  }
  return Promise.reject(new Error('The page has no such file.'));
}
