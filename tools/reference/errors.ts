import { FLEET_TEXTS, MINI_ERRORS, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { code, table } from './markdown.js';

/** The `code` in each machine's output. A test holds these to the codes in the source. */
const FAILURES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  classic: {
    UDP_FAILED: 'The UDP port could not be bound or shared.',
    PORT_FAILED: 'No TCP port could be opened.',
    NO_HOST: '`join` could not connect to the host.',
    MALFORMED: 'The opponent sent something that is not a message.',
    OUT_OF_TURN: 'The opponent sent a message that was not due.',
    WRONG_CELL: 'The opponent answered about another cell than the one fired at.',
    NO_ANSWER: 'The opponent did not answer a shot, or finish a message, in time.',
    FLOOD: 'The opponent sent too long a line, or too much blank space between lines.',
    HUNG_UP: 'The connection was closed, reset or lost before `GAME OVER`.',
    NEVER_ENDS: 'Every cell has been fired at, and the opponent has not said `GAME OVER`.',
    QUIT: 'The machine was given the order `quit`.',
    NO_SHOT:
      'A fleet or a shot was needed, but the input had ended or the playing program had failed.',
  },
  client: {
    NO_REFEREE: 'No referee at that address gave us a seat.',
    REFUSED:
      'The referee sent an `ERROR` that ends the seat, or refused legal moves again and again.',
    NEVER_ENDS: 'Every cell has been fired at, and the referee has not said `GAME OVER`.',
    LOST: 'The connection dropped and could not be resumed in time.',
    FLOOD: 'The referee sent too long a line, or too much blank space between lines.',
    NO_ANSWER: 'The referee did not answer a shot in time.',
    NO_INPUT:
      'A ship or a shot was needed, but the input had ended or the playing program had failed.',
    OTHER_RULES: 'The referee runs rules that this client does not play.',
  },
  member: {
    NO_REFEREE: 'No referee at that address let us into a lounge.',
    REFUSED:
      'There is no lounge there, it is full or has closed, or another connection has taken our place.',
    LOST: 'The connection dropped, and we could not enter again in time.',
    FLOOD: 'The lounge sent too long a line, or too much blank space between lines.',
  },
  finder: { NO_CHOICE: 'The input ended before one of several referees was chosen.' },
  app: {
    NO_FLEET: 'The input ended before the fleet was arranged.',
    NO_START: 'The referee that a player hosts did not start, or did not answer within 10 s.',
  },
  lobby: { PORT_FAILED: 'The TCP port could not be opened.' },
  door: { PORT_FAILED: 'The SSH port could not be opened.' },
};

/** Markdown would take `<cell>` for a tag. */
function withoutTags(text: string): string {
  return text.replaceAll('<', '\\<');
}

export function refereeErrorTable(): string {
  return table(
    ['Code', 'Text', 'Under `classic` and `salvo`', 'Then the connection'],
    Object.entries(MINI_ERRORS).map(([name, { text, closes }]) => [
      code(name),
      withoutTags(text),
      withoutTags(FLEET_TEXTS[name as MiniErrorCode] ?? ''),
      closes ? 'closes' : 'stays open',
    ]),
  );
}

export function failureTable(): string {
  const failures = Object.entries(FAILURES).flatMap(([machine, codes]) =>
    Object.entries(codes).map(([name, meaning]) => [machine, code(name), meaning]),
  );
  return table(['Machine', 'Code', 'Meaning'], failures);
}
