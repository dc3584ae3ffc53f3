// Why a classic game cannot go on, in words. The protocol reference lists the codes.
import type { Cell } from '../../game/cell.js';
import { quote } from '../../game/text.js';
import { MAX_LINE_BYTES } from '../../protocol/lines.js';
import { causeOf, failure, QUIT, type Failure } from '../failure.js';
import type { ClassicContext, ClassicEvent } from './context.js';
import type { LinkOutput, LinkReport } from './link.js';

/** `awaited` is the cell whose answer is due, if one is. */
function messageFailure({ type, line }: LinkReport, awaited?: Cell): Failure {
  const sent = `The opponent sent ${quote(line)}`;
  if (type === 'malformed') return failure('MALFORMED', `${sent}, which is not a valid message.`);
  return awaited && type !== 'FIRE'
    ? failure('WRONG_CELL', `${sent}, but the shot was at ${awaited}.`)
    : failure('OUT_OF_TURN', `${sent} out of turn.`);
}

function howItEnded(code?: string): string {
  if (!code) return 'The opponent closed the connection';
  return `The connection to the opponent was ${['ECONNRESET', 'EPIPE'].includes(code) ? 'reset' : 'lost'}`;
}

function linkFailure({ ending, pending, code }: LinkOutput): Failure {
  switch (ending) {
    case 'closed':
      return failure('HUNG_UP', `${howItEnded(code)} before the game was over.`);
    case 'stalled':
      return failure('NO_ANSWER', `The opponent sent ${quote(pending)} and never finished it.`);
    case 'line': {
      const line = `a line too long (over ${MAX_LINE_BYTES} bytes): ${quote(pending)}`;
      return failure('FLOOD', `The opponent sent ${line}.`);
    }
    case 'padding':
      return failure('FLOOD', 'The opponent flooded the connection with blank lines.');
  }
}

export function failureOf(context: ClassicContext, event: ClassicEvent): Failure {
  const { gamePort, answerTimeoutMs } = context;
  const [target] = context.volley;
  const { host, port } = context.meeting;
  if ('line' in event) return messageFailure(event, target);
  const cause = causeOf(('code' in event && event.code) || 'ETIMEDOUT');
  switch (event.type) {
    case 'xstate.done.actor.link':
      return linkFailure(event.output);
    case 'udpFailed':
      return failure(
        'UDP_FAILED',
        event.code === 'EADDRINUSE'
          ? `Cannot listen on UDP port ${port}: it is in use by a program that does not share it.`
          : `Cannot broadcast to ${host} on UDP port ${port}: ${cause}.`,
      );
    case 'portFailed':
      return failure('PORT_FAILED', `Cannot open TCP port ${gamePort}: ${cause}.`);
    case 'quit':
    case 'resign':
      return QUIT;
    case 'giveUp':
      return failure('NO_SHOT', event.reason);
    default:
      if (target) {
        const late = `did not answer FIRE:${target} within ${answerTimeoutMs / 1000} s`;
        return failure('NO_ANSWER', `The opponent ${late}.`);
      }
      return failure('NO_HOST', `Cannot connect to ${host}:${port}: ${cause}.`);
  }
}
