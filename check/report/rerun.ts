import { printable } from '../../game/text.js';
import { USUAL_SECONDS, type CheckOptions } from '../check.js';
import { USUAL_INPUT } from '../client/spelling.js';
import { shellWord } from '../platform.js';

/** The command line that runs one case alone. `checker` is the words that start this program. */
export function rerunOf(
  checker: readonly string[],
  options: CheckOptions,
  isContained: boolean,
): (id: number) => string {
  const { listenMs, patienceMs, input, startInput, usesTerminal, isStrict, command } = options;
  const flags = [
    listenMs !== USUAL_SECONDS.listen * 1000 && ['--listen', `${listenMs / 1000}`],
    patienceMs !== USUAL_SECONDS.timeout * 1000 && ['--timeout', `${patienceMs / 1000}`],
    input !== USUAL_INPUT && ['--input', input],
    startInput !== undefined && ['--start-input', startInput],
    usesTerminal && ['--tty'],
    isStrict && ['--strict'],
    isContained && ['--sandbox'],
  ].flatMap((words) => (Array.isArray(words) ? words : []));
  return (id) =>
    [...checker, 'check', ...flags, '--only', `${id}`, '--', ...command]
      .map((word) => shellWord(word.replaceAll('\n', '\\n').replace(/\p{Cc}/gu, printable)))
      .join(' ');
}
