// Options that name an output. io/files/output-file.ts has the rule.
import { writeFileSync } from 'node:fs';
import { printable } from '../../game/text.js';
import {
  fileAt,
  mayReplace,
  ownStreamAt,
  replaceFile,
  type OutputKind,
} from '../../io/files/output-file.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import { EXIT, Stop } from './arguments.js';

export interface Report {
  /** With its links followed. A pipe or a device has none, and is written only once. */
  readonly file?: string;
  write(text: string): void;
}

/** Stops with exit 2 if the file is one that an output of this kind must not replace. */
export function refuseOthersFile(path: string, kind: OutputKind): void {
  if (mayReplace(path, kind)) return;
  throw new Stop(
    `${printable(path)} is not ${kind.name}, so it is left as it is. Name a new file.`,
    EXIT.usage,
  );
}

/** Runs `write`, and names the path if the system refuses. */
export function writing<Value>(
  path: string,
  write: () => Value,
  exitCode: number = EXIT.failure,
): Value {
  try {
    return write();
  } catch (error) {
    if (error instanceof Stop) throw error;
    throw new Stop(`Cannot write ${printable(path)}: ${causeOf(codeOf(error))}.`, exitCode);
  }
}

/** Call it before the work starts, so that a bad path shows at once. It changes no file. */
export function openReport(path: string, kind: OutputKind, exitCode?: number): Report {
  function open(): Report {
    const stream = ownStreamAt(path);
    if (stream) return { write: (text) => stream.write(text) };
    refuseOthersFile(path, kind);
    const file = fileAt(path);
    if (file === undefined) return { write: (text) => writeFileSync(path, text) };
    return {
      file,
      write(text) {
        // Somebody may have saved a file there meanwhile.
        refuseOthersFile(path, kind);
        replaceFile(file, text);
      },
    };
  }
  const report = writing(path, open, exitCode);
  return { ...report, write: (text) => writing(path, () => report.write(text), exitCode) };
}
