import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { filesIn } from './archive.js';
import { LANGUAGES, type Language } from './languages.js';
import type { Source, Steps } from './steps.js';
import { SOURCE } from './unpack.js';

/** A program that a submission may be. */
export interface Guess extends Steps {
  readonly language: string;
  /** The file where it starts. */
  readonly entry: string;
  /** How likely it is to be the one that the student meant. */
  readonly promise: number;
  /** The steps with these files left out. */
  readonly without?: (paths: readonly string[]) => Steps;
}

const MAX_SOURCE_BYTES = 1_000_000;
const READABLE = /\.(h|hpp|csproj)$|(^|\/)package\.json$/;
const NOT_THEIRS = /(^|\/)(node_modules|site-packages|CMakeFiles|obj|\.[^/]+)\//;
const TEST = /(^|[/_.-])(tests?|spec|setup)([/_.-]|$)|(^|\/)Test[A-Z]|Tests?\.\w+$/;
const LEFTOVER = /(^|[/_. -])(old|backup|bak|copy)([/_. -]|$)|(^|\/)(examples?|samples?)\//i;
const NETWORKED = /socket|dgram/i;
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

const isAside = (path: string): boolean => TEST.test(path) || LEFTOVER.test(path);

/** How likely a path is to be the client's, as opposed to a helper's, a draft's or a test's. */
export function promiseOf(path: string): number {
  const isNamedSo = /main|client|battle|game|app|index|play|peer/i.test(posix.basename(path));
  const isMain = /^(__)?main/i.test(posix.basename(path));
  return (
    Number(isNamedSo) +
    Number(isMain) +
    2 * (Number(/final/i.test(path)) - Number(/draft/i.test(path))) -
    20 * Number(isAside(path)) -
    path.split('/').length / 10
  );
}

function readSources(folder: string): Source[] {
  return filesIn(folder, Infinity)
    .filter((path) => !NOT_THEIRS.test(path))
    .map((path) => {
      const file = join(folder, path);
      const isRead =
        (SOURCE.test(path) || READABLE.test(path)) && statSync(file).size <= MAX_SOURCE_BYTES;
      const bytes = isRead ? readFileSync(file) : Buffer.alloc(0);
      return { path, bytes, text: bytes.toString() };
    });
}

/** Saves each source file that has a byte-order mark as plain UTF-8, and gives their paths. */
export function dropByteOrderMarks(folder: string): string[] {
  return readSources(folder).flatMap(({ path, bytes }) => {
    const start = bytes.toString('hex', 0, 3);
    const [, encoding] =
      Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark)) ?? [];
    if (!encoding) return [];
    writeFileSync(join(folder, path), new TextDecoder(encoding).decode(bytes));
    return [path];
  });
}

interface Entry {
  readonly source: Source;
  readonly promise: number;
  /** It looks like a program of its own, which the student could have meant. */
  readonly isRival: boolean;
}

/** The files where a program may start, likeliest first. */
function entriesOf({ entry, isScript }: Language, sources: readonly Source[]): Entry[] {
  const imports = sources.flatMap(
    ({ text }) => text.match(/^.{0,80}\b(import|require|require_relative)\b.{0,200}/gm) ?? [],
  );
  const imported = new Set(
    imports.flatMap(
      (line) => line.replace(/(from \S+) import .*/, '$1').match(/[\p{L}\d_-]+/gu) ?? [],
    ),
  );
  return sources
    .filter(({ text }) => isScript ?? entry.test(text))
    .map((source) => {
      const { path, text } = source;
      const isImported = isScript === true && imported.has(posix.parse(path).name);
      const promise =
        promiseOf(path) +
        4 * Number(entry.test(text)) +
        2 * Number(/\bargv\b|\bARGV\b|argparse|\bargs\s*[[.]/.test(text)) -
        5 * Number(isImported);
      const isRival = !isImported && !isAside(path) && (entry.test(text) || NETWORKED.test(text));
      return { source, promise, isRival };
    })
    .sort((a, b) => b.promise - a.promise);
}

/**
 * Works out how to build and run what is in `folder`. The likeliest program comes first, in the
 * language that most of it is in. `has` tells which tools this machine has.
 */
export function guessRecipes(folder: string, has: (tool: string) => boolean): Guess[] {
  const files = readSources(folder);
  const machine = { has, holds: (path: string) => existsSync(join(folder, path)) };
  const size = (list: readonly Source[]): number =>
    list.reduce((sum, { text }) => sum + text.length, 0);
  const languages = LANGUAGES.map((language) => {
    const sources = files.filter(({ path }) => language.ending.test(path));
    // Generated pages of documentation come with scripts, which open no socket.
    const networked = size(
      sources.filter(({ path, text }) => NETWORKED.test(text) && !isAside(path)),
    );
    return { language, sources, networked, entries: entriesOf(language, sources) };
  })
    .filter(({ entries }) => entries.length > 0)
    .sort((a, b) => b.networked - a.networked || size(b.sources) - size(a.sources));

  const guesses = languages.flatMap(({ language, sources, networked, entries }, rank) =>
    entries
      .filter(({ isRival }, at) => (rank === 0 ? at === 0 || isRival : isRival && networked > 0))
      .map(({ source, promise }): Guess => {
        const without = (paths: readonly string[]): Steps =>
          language.steps(
            source,
            sources.filter(({ path }) => !paths.includes(path)),
            files,
            machine,
          );
        return { language: language.name, entry: source.path, promise, without, ...without([]) };
      }),
  );
  // A Makefile or a package.json gives the same steps for all.
  const keys = guesses.map(({ build, run, project }) => JSON.stringify([build, run, project]));
  return guesses.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
}
