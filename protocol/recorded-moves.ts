import type { Shot } from '../game/shot.js';
import { readClassicLines } from './classic-stream.js';
import { parseClassicMessage, shotFromAnswer } from './classic.js';
import { NOTHING_UNREAD, type Bytes, type Unread } from './lines.js';
import type { WireRecord } from './trace.js';

/** One answered shot of a traced classic game. */
export interface Move {
  /** Counted from 1. A series has several. */
  readonly game: number;
  /** Whether the program that made the trace fired it. */
  readonly isMine: boolean;
  readonly shot: Shot;
}

type Direction = WireRecord['direction'];

/** The messages of one connection, in the order in which its client saw them. */
function linesOf(records: readonly WireRecord[]): { direction: Direction; line: Bytes }[] {
  const lines: { direction: Direction; line: Bytes }[] = [];
  let unread: Unread = NOTHING_UNREAD;
  const takePending = (): void => {
    lines.push({ direction: 'in', line: unread.pending });
    unread = NOTHING_UNREAD;
  };
  for (const { direction, bytes } of records) {
    // With no line ends, our reply is what shows that the peer's message had ended.
    if (direction === 'out' && parseClassicMessage(unread.pending)) takePending();
    const reading = readClassicLines(direction === 'in' ? unread : NOTHING_UNREAD, bytes);
    lines.push(...reading.lines.map((line) => ({ direction, line })));
    if (direction === 'in') unread = reading.unread;
  }
  takePending();
  return lines;
}

function movesOf(records: readonly WireRecord[], game: number): Move[] {
  const moves: Move[] = [];
  let fired: { direction: Direction; cell: string } | undefined;
  for (const { direction, line } of linesOf(records)) {
    const message = parseClassicMessage(line);
    if (message?.type === 'FIRE') {
      fired ??= { direction, cell: message.cell };
    } else if (message && message.cell === fired?.cell && direction !== fired.direction) {
      moves.push({ game, isMine: direction === 'in', shot: shotFromAnswer(message) });
      fired = undefined;
    }
  }
  return moves;
}

/** Every answered shot in a classic trace. A connection with none was a stranger's. */
export function recordedMoves(records: readonly WireRecord[]): Move[] {
  const connections = new Map<number | undefined, WireRecord[]>();
  for (const record of records.filter(({ channel }) => channel === 'tcp')) {
    const earlier = connections.get(record.connection) ?? [];
    earlier.push(record);
    connections.set(record.connection, earlier);
  }
  const moves: Move[] = [];
  for (const connection of connections.values()) {
    moves.push(...movesOf(connection, (moves.at(-1)?.game ?? 0) + 1));
  }
  return moves;
}
