// Puts our trials and a person's marks together, and keeps the files up to date with both.
import { isDeepStrictEqual } from 'node:util';
import { legibleLine } from '../../../game/text.js';
import { required } from '../../../game/result.js';
import { SetupError } from '../../setup-error.js';
import type { Submission } from '../intake/submission.js';
import { markOf, type Graded } from '../mark.js';
import type { Rubric } from '../rubric.js';
import {
  BLANK,
  formatWorksheet,
  ownCellsOf,
  readWorksheet,
  WORKSHEET,
} from '../sheets/worksheet.js';
import type { Trial } from '../trial-result.js';
import { writeClassFiles, writeOwnFiles } from './files.js';
import { ResultsFolder } from './folder.js';

type Entrant = Submission & {
  readonly files: string;
  readonly copy?: string;
  readonly trial: Trial;
};

const OTHER_RUBRIC =
  'The rubric is not that of the last run, so marks may have changed. Check that this run has the --rubric that you mean.';

export class Results {
  readonly folder: ResultsFolder;
  private readonly entrants: Map<string, Entrant>;
  private readonly warned = new Set<string>();
  private sheet = BLANK;

  constructor(
    out: string,
    entrants: readonly Entrant[],
    private readonly rubric: Rubric,
    private readonly warn: (message: string) => void,
  ) {
    this.entrants = new Map(entrants.map((one) => [one.name, one]));
    this.folder = new ResultsFolder(out, (file, copy, wasOurs) => {
      const cause = wasOurs ? 'was edited by hand' : 'may have been edited by hand';
      const advice = `Marks and comments count only in the columns for them in ${WORKSHEET}.`;
      warn(legibleLine(`${file} ${cause}, so it is kept as ${copy}. ${advice}`));
    });
  }

  get all(): Graded[] {
    return [...this.entrants.keys()].map((name) => this.of(name));
  }

  of(name: string): Graded {
    const { trial, student, superseded, files, copy } = required(this.entrants.get(name));
    const hand = this.sheet.hands.get(name);
    return {
      ...trial,
      name,
      student,
      superseded,
      files,
      copy,
      hand,
      mark: markOf(trial, this.rubric, hand),
    };
  }

  /** It throws, before it writes anything, if the worksheet cannot be read. */
  writeAll(): void {
    this.mergeWorksheet();
    this.write(this.all);
  }

  add(name: string, trial: Trial): void {
    this.entrants.set(name, { ...required(this.entrants.get(name)), trial });
    try {
      this.mergeWorksheet();
    } catch (error) {
      // A person may be in the middle of editing it. That is no reason to stop the other trials.
      if (!(error instanceof SetupError)) throw error;
      this.warnOnce(error.message);
    }
    this.write([this.of(name)]);
  }

  /** Reads it anew each time, since a person may save it while the grading goes on. */
  private mergeWorksheet(): void {
    const { folder, rubric } = this;
    this.sheet = readWorksheet(folder.path, [...this.entrants.values()], rubric, folder);
    if (folder.rubric && !isDeepStrictEqual(folder.rubric, rubric)) this.warnOnce(OTHER_RUBRIC);
    for (const warning of this.sheet.warnings) this.warnOnce(warning);
    const { all } = this;
    folder.write(WORKSHEET, formatWorksheet(all, rubric, this.sheet), !this.sheet.isOverwritten);
    folder.worksheet = new Map(all.map((graded) => [graded.name, ownCellsOf(graded)]));
    folder.rubric = rubric;
  }

  private write(changed: readonly Graded[]): void {
    for (const graded of changed) writeOwnFiles(this.folder, graded);
    writeClassFiles(this.folder, this.all, this.rubric);
    this.folder.saveLedger();
  }

  private warnOnce(message: string): void {
    if (!this.warned.has(message)) this.warn(message);
    this.warned.add(message);
  }
}
