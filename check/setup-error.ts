import { causeOf, codeOf } from '../machines/failure.js';

/** The check cannot be run at all, as when the command is missing. It is no verdict on a client. */
export class SetupError extends Error {}

/** A system error as a sentence, such as "Cannot read a.txt: permission denied." */
export function setupFailure(action: string, error: unknown): SetupError {
  return new SetupError(`Cannot ${action}: ${causeOf(codeOf(error))}.`);
}
