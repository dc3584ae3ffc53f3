// The folder of results. It remembers what it wrote, so that it never overwrites what a person did.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from '../../../game/text.js';
import { writeWhole } from '../../../io/files/drafts.js';
import { orElse } from '../../platform.js';
import { setupFailure } from '../../setup-error.js';
import { PROGRESS } from '../kept.js';
import type { Rubric } from '../rubric.js';
import type { Remembered } from '../sheets/gradebook.js';
import type { OwnCells } from '../sheets/worksheet.js';

const VERSION = 1;
/** No submission's name starts with a dot. */
const LEDGER = join(PROGRESS, '.written');

interface Ledger {
  readonly version: number;
  /** The digest of each file, by its path. */
  readonly files: readonly [string, string][];
  readonly worksheet: readonly [string, OwnCells][];
  readonly rubric?: Rubric;
  readonly gradebook?: readonly [string, Remembered][];
}

const digestOf = (bytes: Buffer | string): string =>
  createHash('sha256').update(bytes).digest('hex');

export class ResultsFolder {
  /** The cells of the worksheet that we last wrote, by the submissions' names. */
  worksheet = new Map<string, OwnCells>();
  /** The rubric by which we wrote it. */
  rubric?: Rubric;
  /** The cells of the gradebook, by the students' ids there. */
  gradebook = new Map<string, Remembered>();
  private files = new Map<string, string>();

  /** Without a ledger that it can read, it keeps a copy of whatever it replaces. */
  constructor(
    readonly path: string,
    private readonly onCopy: (file: string, copy: string, wasOurs: boolean) => void,
  ) {
    orElse(() => {
      const ledger = JSON.parse(readFileSync(join(path, LEDGER), 'utf8')) as Ledger;
      if (ledger.version !== VERSION) return;
      [this.files, this.worksheet] = [new Map(ledger.files), new Map(ledger.worksheet)];
      [this.rubric, this.gradebook] = [ledger.rubric, new Map(ledger.gradebook)];
    }, undefined);
  }

  /** `holdsEdits`: all that a person changed in the file is in `content` too. */
  write(file: string, content: Buffer | string, holdsEdits = false): void {
    const path = join(this.path, file);
    try {
      const [before, after] = [existsSync(path) && digestOf(readFileSync(path)), digestOf(content)];
      const isEdited = before && before !== after && before !== this.files.get(file);
      if (isEdited && !holdsEdits) this.keepCopy(file);
      mkdirSync(dirname(path), { recursive: true });
      if (before !== after) writeWhole(path, content);
      this.files.set(file, after);
    } catch (error) {
      throw setupFailure(`write ${quote(path)}`, error);
    }
  }

  saveLedger(): void {
    const ledger: Ledger = {
      version: VERSION,
      files: [...this.files],
      worksheet: [...this.worksheet],
      rubric: this.rubric,
      gradebook: [...this.gradebook],
    };
    this.write(LEDGER, JSON.stringify(ledger), true);
    this.files.delete(LEDGER);
  }

  private keepCopy(file: string): void {
    for (let number = 1; ; number++) {
      const copy = file.replace(/(?=\.\w+$)/, `.edited-${number}`);
      if (existsSync(join(this.path, copy))) continue;
      copyFileSync(join(this.path, file), join(this.path, copy));
      this.onCopy(file, copy, this.files.has(file));
      return;
    }
  }
}
