// Hints drawn from how a run ended, which say more than a case's usual cause.
import { stripVTControlCharacters } from 'node:util';
import { printable } from '../../game/text.js';
import { describeExit, findEntry, type Conversation } from '../conversation.js';

const LAST_LINES = 3;
const MAX_QUOTED_CHARACTERS = 120;
export const PROMPT = /[:?>]$|\b(enter|press|type|choose|select)\b/i;

/** The last lines, less the frames of a stack trace, which would crowd its message out. */
export function lastLines(output: string, most: number): string[] {
  const lines = stripVTControlCharacters(output).split(/[\r\n]+/);
  const isNoise = (line: string): boolean => /^\s+(at|from) |^Node\.js v\d|^[\s^~}]*$/.test(line);
  return lines.filter((line) => !isNoise(line)).slice(-most);
}

function quoted(line: string): string {
  const text = line.trim();
  const dots = text.length > MAX_QUOTED_CHARACTERS ? '...' : '';
  return `"${printable(text.slice(0, MAX_QUOTED_CHARACTERS))}${dots}"`;
}

/** For a client that ended before its time, or with an error. */
function exitHint(conversation: Conversation): string | undefined {
  const exit = findEntry(conversation, 'exited');
  if (!exit) return undefined;
  const lines = lastLines(conversation.output, LAST_LINES).map(quoted);
  const words = lines.length > 0 ? `Its last lines: ${lines.join(', ')}.` : 'It printed nothing.';
  const terminal = /\b(tty|terminal|console|setRawMode|termios|ioctl|curses)\b/i.test(
    conversation.output,
  );
  const advice = terminal ? ' If it needs a terminal, try --tty.' : '';
  return `${describeExit(exit, 'The client')}. ${words}${advice}`;
}

/** For a client that was still running when the checker stopped waiting. */
export function promptHint(conversation: Conversation): string | undefined {
  const { entries, output, plan } = conversation;
  const has = (...kinds: string[]): boolean => entries.some(({ kind }) => kinds.includes(kind));
  if (has('exited') || !has('timeout', 'left') || (has('datagram') && !has('connected')))
    return undefined;
  const prompt = lastLines(output, 2).findLast((line) => PROMPT.test(line.trim()));
  if (prompt !== undefined) {
    const cure = has('connected') ? '--start-input or --input' : '--start-input';
    const canAnswer = !has('received') && plan.provocation !== 'noStartInput';
    return `It stopped at the prompt ${quoted(prompt)}.${canAnswer ? ` Answer that with ${cure}.` : ''}`;
  }
  if (has('listening', 'connected') || conversation.listenMs === undefined) return undefined;
  const [last] = lastLines(output, 1);
  return last === undefined
    ? 'It printed nothing, and was not seen to listen. It may wait for input (--start-input), with its prompt held in a buffer (--tty).'
    : `It was not seen to listen, and stopped after ${quoted(last)}. If it waits for input, use --start-input.`;
}

/** The hint for a fault that ended its run. The usual cause is kept where it may still be the one. */
export function hintAtEnd(conversation: Conversation, usual: string): string {
  const exit = exitHint(conversation);
  const prompt = promptHint(conversation);
  const hasBegun = conversation.entries.some(({ kind }) => /^(listening|connected)$/.test(kind));
  const isUsualLikely = conversation.plan.provocation !== undefined || (!exit && hasBegun);
  const seen = exit ?? prompt;
  return seen === undefined ? usual : isUsualLikely ? `${seen} ${usual}` : seen;
}
