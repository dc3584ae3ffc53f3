import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { LANGUAGES, type Language, type Source, type Steps } from './languages.js';
import { filesIn, SOURCE } from './unpack.js';

export interface Guess extends Steps {
  readonly language: string;
  /** The other files that could be where the program starts. */
  readonly passedOver: readonly string[];
}

const MAX_SOURCE_BYTES = 1_000_000;
const READABLE = /\.(h|hpp)$|^package\.json$/;
const NOT_THEIRS = /(^|\/)(node_modules|site-packages|CMakeFiles|\.[^/]+)\//;
const TEST = /(^|[/_.-])(tests?|spec|setup)([/_.-]|$)|(^|\/)Test[A-Z]|Tests?\.\w+$/;
const LEFTOVER = /(^|[/_. -])(old|backup|bak|copy)([/_. -]|$)/i;

/** How likely a path is to be the client's, as opposed to a helper's or a test's. */
export function promiseOf(path: string): number {
  const isNamedSo = /main|client|battle|game|app|index|play|peer/i.test(posix.basename(path));
  const isMain = /^(__)?main/i.test(posix.basename(path));
  return (
    Number(isNamedSo) +
    Number(isMain) -
    20 * Number(TEST.test(path) || LEFTOVER.test(path)) -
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

/** The files where a program may start, likeliest first. */
function entriesOf({ entry, isScript }: Language, sources: readonly Source[]): Source[] {
  const imports = sources.flatMap(
    ({ text }) => text.match(/^.{0,80}\b(import|require|require_relative)\b.{0,200}/gm) ?? [],
  );
  const imported = new Set(
    imports.flatMap(
      (line) => line.replace(/(from \S+) import .*/, '$1').match(/[\p{L}\d_-]+/gu) ?? [],
    ),
  );
  const score = ({ path, text }: Source): number =>
    promiseOf(path) +
    4 * Number(entry.test(text)) +
    2 * Number(/\bargv\b|\bARGV\b|argparse|\bargs\s*[[.]/.test(text)) -
    5 * Number(isScript === true && imported.has(posix.parse(path).name));
  return sources
    .filter(({ text }) => isScript ?? entry.test(text))
    .map((source) => ({ source, score: score(source) }))
    .sort((a, b) => b.score - a.score)
    .map(({ source }) => source);
}

/** Works out how to build and run what is in `folder`, in the language that most of it is in. */
export function guessRecipe(folder: string): Guess | undefined {
  const files = readSources(folder);
  const [best] = LANGUAGES.flatMap((language) => {
    const sources = files.filter(({ path }) => language.ending.test(path));
    const [main, ...others] = entriesOf(language, sources);
    // Generated pages of documentation come with scripts, which open no socket.
    const networked = sources.filter(
      ({ path, text }) => /socket|dgram/i.test(text) && !TEST.test(path),
    );
    const size = (list: readonly Source[]): number =>
      list.reduce((sum, { text }) => sum + text.length, 0);
    return main
      ? [{ language, sources, main, others, rank: [size(networked), size(sources)] as const }]
      : [];
  }).sort((a, b) => b.rank[0] - a.rank[0] || b.rank[1] - a.rank[1]);
  if (!best) return undefined;
  const { language, sources, main, others } = best;
  const rivals = others.filter(({ path, text }) => language.entry.test(text) && !TEST.test(path));
  return {
    language: language.name,
    passedOver: rivals.map(({ path }) => path),
    ...language.steps(main, sources, files),
  };
}
