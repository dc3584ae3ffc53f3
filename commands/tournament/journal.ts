// The finished games of a contest, one JSON line each. docs/contest.md describes the format.
import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { orElse } from '../../check/platform.js';
import type { GameReport } from '../../game/contest.js';
import { printable } from '../../game/text.js';
import { writeWhole } from '../../io/files/drafts.js';
import { cannot, EXIT, Stop } from '../shared/arguments.js';
import { writing } from '../shared/outputs.js';
import type { Evidence } from './entrants.js';

const VERSION = 1;

export interface Header {
  readonly version: number;
  readonly seed: number;
  /** By the options' names. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly entrants: readonly object[];
}

/** A run begins: its process, and the entrants that have played a game to its end by then. */
export interface RunLine {
  readonly pid: number;
  readonly start?: string;
  readonly passed: readonly number[];
  /** Its folder of `--save`, relative to that of `--out`. */
  readonly save?: string;
}

/** Only a game that the page shows has its evidence here. */
export interface GameLine extends GameReport {
  readonly evidence?: Evidence;
}

type Line = RunLine | GameLine;
type Fields = Readonly<Record<string, unknown>>;

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = (value: unknown, is: typeof isText): boolean =>
  Array.isArray(value) && value.every(is);

function isLine(fields: Fields, entrants: number): boolean {
  if ('pid' in fields)
    return (
      isCount(fields.pid) &&
      isListOf(fields.passed, (one) => isCount(one) && Number(one) < entrants)
    );
  const {
    winner,
    loser,
    number,
    shots,
    fault = '',
    evidence = { transcript: [], log: [] },
  } = fields;
  const { transcript, log } = evidence as Fields;
  return (
    [winner, loser, number, shots].every(isCount) &&
    isText(fault) &&
    [transcript, log].every((lines) => isListOf(lines, isText))
  );
}

export class Journal {
  /** Its bytes up to the last line end. A kill may have left part of a line after that. */
  #wholeBytes = 0;

  constructor(readonly path: string) {}

  read(): { header: Header; lines: Line[] } {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.path);
    } catch (error) {
      return cannot(`read ${printable(this.path)}`, error);
    }
    this.#wholeBytes = bytes.lastIndexOf('\n') + 1;
    const [first = '', ...rest] = bytes.toString('utf8', 0, this.#wholeBytes).trimEnd().split('\n');
    const header = orElse(() => JSON.parse(first) as Partial<Header> | null, null);
    const { version = 0, seed, options, entrants } = header ?? {};
    if (version > VERSION) this.refuse('is from a later version');
    if (version !== VERSION || !isCount(seed) || !options || !Array.isArray(entrants))
      return this.refuse('is damaged in line 1');
    const lines = rest.map((text, index) => {
      const line = orElse(() => {
        const fields = JSON.parse(text) as Fields;
        return isLine(fields, entrants.length) && (fields as unknown as Line);
      }, false);
      return line || this.refuse(`is damaged in line ${index + 2}`);
    });
    return { header: header as Header, lines };
  }

  create(header: Omit<Header, 'version'>): void {
    writing(this.path, () => {
      mkdirSync(dirname(this.path), { recursive: true });
      writeWhole(this.path, `${JSON.stringify({ version: VERSION, ...header })}\n`);
    });
  }

  /** Goes on from what `read` found. */
  reopen(): void {
    writing(this.path, () => truncateSync(this.path, this.#wholeBytes));
  }

  add(line: Line): void {
    writing(this.path, () => appendFileSync(this.path, `${JSON.stringify(line)}\n`));
  }

  refuse(fault: string): never {
    const text = `${printable(this.path)} ${fault}, so it is left as it is. Name a new folder.`;
    throw new Stop(text, EXIT.usage);
  }
}
