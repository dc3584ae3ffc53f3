// The finished games of a contest, one JSON line each. docs/contest.md describes the format.
import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { orElse } from '../../check/platform.js';
import { legibleLine } from '../../game/text.js';
import { writeWhole } from '../../io/files/drafts.js';
import { cannot, EXIT, Stop } from '../shared/arguments.js';
import { writing } from '../shared/outputs.js';
import type { Result } from './entrants.js';
import type { Member } from './lineup.js';

const VERSION = 2;

export interface Header {
  readonly seed: number;
  /** By the options' names. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** A run begins: its process, its entrants, and those that have played a game to its end by then. */
export interface RunLine {
  readonly pid: number;
  readonly start?: string;
  readonly entrants: readonly Member[];
  readonly passed: readonly number[];
  /** Its folder of `--save`, relative to that of `--out`. */
  readonly save?: string;
}

/** Here entrants go by their ids. Only a game that the page shows has its evidence. */
export type Line = RunLine | Result;
type Fields = Readonly<Record<string, unknown>>;

const lineOf = (value: object): string => `${JSON.stringify(value)}\n`;
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = (value: unknown, is: typeof isText): boolean =>
  Array.isArray(value) && value.every(is);

function isMember(value: unknown): boolean {
  const { id, command, name = '', folder = '' } = value as Fields;
  return isCount(id) && [command, name, folder].every(isText);
}

function isEvidence(value: unknown): boolean {
  const { transcript, log } = value as Fields;
  return [transcript, log].every((lines) => isListOf(lines, isText));
}

function isLine(fields: Fields): boolean {
  if ('pid' in fields)
    return (
      isCount(fields.pid) && isListOf(fields.entrants, isMember) && isListOf(fields.passed, isCount)
    );
  const { winner, loser, number, shots, fault = '', winnerFault = '' } = fields;
  return (
    [winner, loser, number, shots].every(isCount) &&
    [fault, winnerFault].every(isText) &&
    [fields.evidence, fields.winnerEvidence].every((one) => one === undefined || isEvidence(one))
  );
}

export class Journal {
  /** Its bytes up to the last line end. A kill may have left part of a line after that. */
  #wholeBytes = 0;
  /** The lines of a file of version 1, which must be written anew. */
  #outdated: Line[] | undefined;

  constructor(readonly path: string) {}

  read(): { header: Header; lines: Line[] } {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.path);
    } catch (error) {
      return cannot(`read ${legibleLine(this.path)}`, error);
    }
    this.#wholeBytes = bytes.lastIndexOf('\n') + 1;
    const [first = '', ...rest] = bytes.toString('utf8', 0, this.#wholeBytes).trimEnd().split('\n');
    const header = orElse(() => JSON.parse(first) as Fields | null, null);
    const { version, seed, options, entrants } = header ?? {};
    if (Number(version) > VERSION) this.refuse('is from a later version');
    // Version 1 named the entrants once, for all runs.
    const fixed = version === 1 && Array.isArray(entrants) ? (entrants as object[]) : undefined;
    if ((version !== VERSION && !fixed) || !isCount(seed) || !options)
      this.refuse('is damaged in line 1');
    const lines = rest.map((text, index) => {
      const line = orElse(() => {
        const fields = JSON.parse(text) as Record<string, unknown>;
        if (fixed && 'pid' in fields) fields.entrants = fixed.map((one, id) => ({ id, ...one }));
        return isLine(fields) && (fields as unknown as Line);
      }, false);
      return line || this.refuse(`is damaged in line ${index + 2}`);
    });
    this.#outdated = fixed && lines;
    return { header: { seed, options } as Header, lines };
  }

  create(header: Header, lines: readonly Line[] = []): void {
    const text = [{ version: VERSION, ...header }, ...lines].map(lineOf).join('');
    writing(this.path, () => {
      mkdirSync(dirname(this.path), { recursive: true });
      writeWhole(this.path, text);
    });
  }

  /** Goes on from what `read` found. */
  reopen(header: Header): void {
    if (this.#outdated) this.create(header, this.#outdated);
    else writing(this.path, () => truncateSync(this.path, this.#wholeBytes));
  }

  add(line: Line): void {
    writing(this.path, () => appendFileSync(this.path, lineOf(line)));
  }

  refuse(fault: string): never {
    const text = `${legibleLine(this.path)} ${fault}, so it is left as it is. Name a new folder.`;
    throw new Stop(text, EXIT.usage);
  }
}
