import { newGame, otherPlayer, withShot, type Game, type Player } from '../game/game.js';
import { CLASSIC } from '../game/rules.js';
import { readClassicLines } from './classic-stream.js';
import { parseClassicMessage, shotFromAnswer } from './classic.js';
import { NOTHING_UNREAD, type Bytes, type Unread } from './lines.js';
import type { WireRecord } from './trace.js';

/** A traced classic game, and the side of the program that made the trace. */
export interface RecordedGame {
  readonly game: Game;
  readonly player: Player;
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

function gameOf(records: readonly WireRecord[]): RecordedGame {
  let game = newGame(CLASSIC);
  let player: Player = 1;
  let fired: { direction: Direction; cell: string } | undefined;
  for (const { direction, line } of linesOf(records)) {
    const message = parseClassicMessage(line);
    if (message?.type === 'FIRE') {
      fired ??= { direction, cell: message.cell };
    } else if (message && message.cell === fired?.cell && direction !== fired.direction) {
      const isMine = direction === 'in';
      if (game.moves.length === 0 && !isMine) player = 2;
      game = withShot(game, isMine ? player : otherPlayer(player), shotFromAnswer(message));
      fired = undefined;
    }
  }
  return { game, player };
}

/** Every game in a classic trace. A connection with no answered shot was a stranger's. */
export function recordedGames(records: readonly WireRecord[]): RecordedGame[] {
  const connections = new Map<number | undefined, WireRecord[]>();
  for (const record of records.filter(({ channel }) => channel === 'tcp')) {
    const earlier = connections.get(record.connection) ?? [];
    earlier.push(record);
    connections.set(record.connection, earlier);
  }
  return [...connections.values()].map(gameOf).filter(({ game }) => game.moves.length > 0);
}
