import type { Cell } from '../../game/cell.js';
import { quote } from '../../game/text.js';
import { MAX_LINE_BYTES } from '../../protocol/lines.js';
import { causeOf, type Failure } from '../failure.js';
import type { Endpoint } from '../services.js';
import type { LinkOutput, LinkReport } from './link.js';

/** Every way in which a classic game can fail, by the `code` in the machine's output. */
export const CLASSIC_FAILURES = {
  UDP_FAILED: 'The UDP port could not be shared, or the announcement could not be sent.',
  PORT_FAILED: 'No TCP port could be opened.',
  NO_HOST: '`join` could not connect.',
  MALFORMED: 'The opponent sent something that is not a message.',
  OUT_OF_TURN: 'The opponent sent a message that was not due.',
  WRONG_CELL: 'The opponent answered about another cell than the one fired at.',
  NO_ANSWER: 'The opponent did not answer a shot, or finish a message, in time.',
  FLOOD: 'The opponent went past the limit on a line or on padding.',
  HUNG_UP: 'The connection closed before `GAME OVER`.',
  NEVER_ENDS: 'Every cell has been fired at, and the opponent has not said `GAME OVER`.',
  NO_SHOT: 'A shot was due, and the input had ended or the strategy had failed.',
} as const;

function failure(code: keyof typeof CLASSIC_FAILURES, reason: string): Failure {
  return { code, reason };
}

export function udpFailure({ host, port }: Endpoint, code: string): Failure {
  return failure(
    'UDP_FAILED',
    code === 'EADDRINUSE'
      ? `Cannot listen on UDP port ${port}: it is in use by a program that does not share it.`
      : `Cannot broadcast to ${host} on UDP port ${port}: ${causeOf(code)}.`,
  );
}

export function portFailure(port: number, code: string): Failure {
  return failure('PORT_FAILED', `Cannot open TCP port ${port}: ${causeOf(code)}.`);
}

export function joinFailure({ host, port }: Endpoint, code: string): Failure {
  return failure('NO_HOST', `Cannot connect to ${host}:${port}: ${causeOf(code)}.`);
}

/** `awaited` is the cell whose answer is due, if one is. */
export function messageFailure({ type, line }: LinkReport, awaited: Cell | null): Failure {
  const sent = `The opponent sent ${quote(line)}`;
  if (type === 'malformed') return failure('MALFORMED', `${sent}, which is not a valid message.`);
  return awaited && type !== 'FIRE'
    ? failure('WRONG_CELL', `${sent}, but the shot was at ${awaited}.`)
    : failure('OUT_OF_TURN', `${sent} out of turn.`);
}

export function linkFailure({ ending, pending }: LinkOutput): Failure {
  switch (ending) {
    case 'closed':
      return failure('HUNG_UP', 'The opponent closed the connection before the game was over.');
    case 'stalled':
      return failure('NO_ANSWER', `The opponent sent ${quote(pending)} and never finished it.`);
    case 'line':
      return failure(
        'FLOOD',
        `The opponent sent a line too long (over ${MAX_LINE_BYTES} bytes): ${quote(pending)}.`,
      );
    case 'padding':
      return failure('FLOOD', 'The opponent flooded the connection with blank lines.');
  }
}

export function silenceFailure(target: Cell, timeoutMs: number): Failure {
  const seconds = timeoutMs / 1000;
  return failure('NO_ANSWER', `The opponent did not answer FIRE:${target} within ${seconds} s.`);
}

export function gunnerFailure(reason: string): Failure {
  return failure('NO_SHOT', reason);
}

export const ENDLESS_GAME = failure(
  'NEVER_ENDS',
  'All 100 cells have been fired at, and the opponent never said GAME OVER.',
);
