import type { Student } from './platforms.js';
import type { Part } from './unpack.js';

/** All that one student handed in. */
export interface Submission {
  readonly name: string;
  /** Empty if the student handed in only text. */
  readonly parts: readonly Part[];
  /** What was typed into the platform's own form, or the receipt that holds it. */
  readonly texts?: readonly Part[];
  /** The names of its files in the download, by which a tutor may call it too. */
  readonly aliases: readonly string[];
  readonly student?: Student;
  /** The files of earlier attempts. */
  readonly superseded?: readonly string[];
}
