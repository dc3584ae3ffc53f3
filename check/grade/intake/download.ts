// Opens a download down to the level at which each file or folder is one student's.
import { mkdtempSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { orElse } from '../../platform.js';
import { ARCHIVE, namesIn, Unpacker, type Limits } from './archive.js';
import { labelOf } from './platforms.js';

export interface Item {
  readonly name: string;
  readonly path: string;
  readonly isFolder: boolean;
  /** When it, or the download that held it, came to this machine. */
  readonly arrivedMs: number;
}

export const DOWNLOAD_LIMITS: Limits = { megabytes: 8192, files: 500_000 };
/** A download may have been packed once more, to be sent on. */
const MAX_DEPTH = 2;
/** No student hands in so many archives and little else. */
const SURELY_A_CLASS = 4;
const HIDDEN = /^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;

export function itemAt(path: string, arrivedMs?: number): Item {
  const stats = orElse(() => statSync(path), undefined);
  const isFolder = stats?.isDirectory() ?? false;
  return { name: basename(path), path, isFolder, arrivedMs: arrivedMs ?? stats?.ctimeMs ?? 0 };
}

function itemsIn(folder: string, arrivedMs?: number): Item[] {
  const names = readdirSync(folder).filter((name) => !HIDDEN.test(name));
  return names.sort().map((name) => itemAt(join(folder, name), arrivedMs));
}

/** The names at the top of these paths, below any folders that only wrap the rest. */
function topNames(paths: readonly string[]): string[] {
  const tops = [...new Set(paths.map((path) => path.replace(/\/.*/s, '')))];
  const [only = ''] = tops;
  const isWrapper = tops.length === 1 && !labelOf(only) && !paths.includes(only);
  if (isWrapper) return topNames(paths.map((path) => path.slice(only.length + 1)));
  return tops.filter((name) => !HIDDEN.test(name));
}

/** Whether an archive or a folder holds a class, and not one student's work. */
async function holdsClass({ path }: Item): Promise<'yes' | 'maybe' | 'no'> {
  const names = topNames(await namesIn(path).catch(() => []));
  if (names.filter((name) => labelOf(name)).length > names.length / 2) return 'yes';
  const archives = names.filter((name) => ARCHIVE.test(name)).length;
  if (archives < 2 || archives <= names.length / 2) return 'no';
  return archives >= SURELY_A_CLASS ? 'yes' : 'maybe';
}

async function open({ path, isFolder, arrivedMs }: Item, staging: string): Promise<Item[]> {
  const folder = isFolder ? path : mkdtempSync(join(staging, 'download-'));
  if (!isFolder) await new Unpacker(DOWNLOAD_LIMITS).open(path, folder);
  const items = itemsIn(folder, arrivedMs);
  const [only] = items;
  const isWrapper = items.length === 1 && only?.isFolder && !labelOf(only.name);
  return isWrapper ? open(only, staging) : items;
}

async function openClasses(items: Item[], staging: string, depth: number): Promise<Item[]> {
  if (depth === MAX_DEPTH) return items;
  const answers = new Map<Item, string>();
  for (const item of items.filter(({ name, isFolder }) => isFolder || ARCHIVE.test(name))) {
    answers.set(item, labelOf(item.name) ? 'no' : await holdsClass(item));
  }
  // Beside other students' work, a ZIP of two ZIPs is one student's too.
  const hasOthers = [...answers.values()].includes('no');
  const opened: Item[] = [];
  for (const item of items) {
    const isClass = answers.get(item) === 'yes' || (answers.get(item) === 'maybe' && !hasOthers);
    opened.push(
      ...(isClass ? await openClasses(await open(item, staging), staging, depth + 1) : [item]),
    );
  }
  return opened;
}

/** `source` is a folder or an archive. Archives that hold a class are unpacked into `staging`. */
export async function openDownload(source: string, staging: string): Promise<Item[]> {
  const item = itemAt(source);
  return openClasses(item.isFolder ? itemsIn(source) : await open(item, staging), staging, 0);
}
