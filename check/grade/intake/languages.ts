// How a plain program of each language is built and run.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { pathWord, shellWord } from '../../platform.js';
import { csharp, CSHARP_ENTRY } from './csharp.js';
import { node } from './node.js';
import type { Machine, Source, Steps } from './steps.js';

export interface Language {
  readonly name: string;
  readonly ending: RegExp;
  /** What marks a file as one where a program starts. */
  readonly entry: RegExp;
  /** A script starts at its top, so any may do. */
  readonly isScript?: true;
  readonly steps: (
    main: Source,
    sources: readonly Source[],
    files: readonly Source[],
    machine: Machine,
  ) => Steps;
}

const pathWords = (sources: readonly Source[]): string =>
  sources.map(({ path }) => pathWord(path)).join(' ');
const JAVA_MAIN = /\bstatic\s+(?:\w+\s+)*void\s+main\s*\(/;
const C_MAIN = /^[ \t]*(?:(?:int|void|auto)\s+)?main\s*\(/m;

function java(main: Source, sources: readonly Source[], files: readonly Source[]): Steps {
  const pack = /^[ \t]*package\s+([\p{L}\d_.]+)/mu.exec(main.text)?.[1];
  const name = [pack ?? [], posix.basename(main.path, '.java')].flat().join('.');
  // A copy of the project beside it would define each class twice.
  const top = posix.join(posix.dirname(main.path), ...(pack?.split('.').map(() => '..') ?? []));
  const near = sources.filter(
    ({ path }) => top === '.' || top.startsWith('..') || path.startsWith(`${top}/`),
  );
  const isShadowed = ({ path }: Source): boolean =>
    near.some(
      (other) =>
        other.path !== path &&
        other.path === posix.join(posix.dirname(main.path), posix.basename(path)) &&
        !pack,
    );
  const own = near.filter(
    (source) =>
      !/import\s+(static\s+)?org\.junit|^[ \t]*module\s/m.test(source.text) && !isShadowed(source),
  );
  const jars = files.filter(({ path }) => path.endsWith('.jar')).map(({ path }) => path);
  const classPath = shellWord(['.', ...jars].join(':'));
  // javac refuses a file with a byte that its encoding lacks, even in a comment.
  const encoding = own.every(({ bytes }) => isUtf8(bytes)) ? 'UTF-8' : 'ISO-8859-1';
  return {
    build: `javac -encoding ${encoding} -cp ${classPath} -d . ${pathWords(own)}`,
    // Left alone, the JVM lets its heap grow to a quarter of the machine's memory.
    run: `java -Xmx256m -cp ${classPath} ${shellWord(name)}`,
  };
}

function python({ path, text }: Source): Steps {
  const module = path.replace(/\.py$/i, '').replaceAll('/', '.');
  const top = path.includes('/') && path.slice(0, path.indexOf('/'));
  const packages = [...text.matchAll(/^(?:from|import)\s+(\.|\w+)/gm)].map(([, name]) => name);
  const isInPackage = top && packages.some((name) => name === '.' || name === top);
  return { run: `python3 ${isInPackage ? `-m ${shellWord(module)}` : pathWord(path)}` };
}

function c(main: Source, sources: readonly Source[], files: readonly Source[]): Steps {
  const isCpp = sources.some(({ path }) => !path.endsWith('.c'));
  const compiler = isCpp ? 'g++' : 'gcc';
  const [makefile] = files
    .filter(({ path }) => /(^|\/)(GNUm|M|m)akefile$/.test(path))
    .sort((a, b) => a.path.length - b.path.length);
  if (makefile) {
    const folder = posix.dirname(makefile.path);
    // Objects from the student's own machine would count as up to date.
    return { build: `make -B${folder === '.' ? '' : ` -C ${pathWord(folder)}`}` };
  }
  const isIncluded = ({ path }: Source): boolean =>
    sources.some(({ text }) => text.includes(`#include "${posix.basename(path)}"`));
  const parts = sources.filter(
    (source) => source === main || !(C_MAIN.test(source.text) || isIncluded(source)),
  );
  const headers = new Set(
    files.filter(({ path }) => /\.(h|hpp)$/.test(path)).map(({ path }) => posix.dirname(path)),
  );
  const flags = [
    ...[...headers].map((folder) => shellWord(`-I./${folder}`)),
    ...(isCpp ? ['-std=gnu++20'] : []),
    '-pthread -lm',
    ...(files.some(({ text }) => /#include <n?curses\.h>/.test(text)) ? ['-lncurses'] : []),
  ];
  return { build: `${compiler} -o client.out ${pathWords(parts)} ${flags.join(' ')}` };
}

export const LANGUAGES: readonly Language[] = [
  { name: 'Java', ending: /\.java$/, entry: JAVA_MAIN, steps: java },
  {
    name: 'Python',
    ending: /\.py$/i,
    entry: /__main__|\bargv\b|argparse/,
    isScript: true,
    steps: python,
  },
  {
    name: 'Node',
    ending: /(?<!\.d)\.[cm]?[jt]s$/i,
    entry: /\bargv\b|parseArgs/,
    isScript: true,
    steps: node,
  },
  {
    name: 'Ruby',
    ending: /\.rb$/i,
    entry: /\bARGV\b|__FILE__ ==|== __FILE__/,
    isScript: true,
    steps: ({ path }) => ({ run: `ruby ${pathWord(path)}` }),
  },
  { name: 'C or C++', ending: /\.(c|cc|cpp|cxx)$/, entry: C_MAIN, steps: c },
  { name: 'C#', ending: /\.cs$/, entry: CSHARP_ENTRY, steps: csharp },
];
