import { readClassicLines } from '../../protocol/classic-stream.js';
import {
  formatAnnouncement,
  formatClassicMessage,
  parseAnnouncement,
  parseClassicMessage,
} from '../../protocol/classic.js';
import { NOTHING_UNREAD, readLines, type Bytes } from '../../protocol/lines.js';
import { formatMiniMessage, parseClientMessage, parseRefereeMessage } from '../../protocol/mini.js';
import { code, quotedBytes, table } from './markdown.js';

/** The clean form of each message that the reads hold, or nothing for one that is refused. */
type Reader = (reads: readonly Bytes[]) => (Bytes | undefined)[];

type Dialect = readonly [variation: string, reader: Reader, ...reads: Bytes[]];

function linesOf(reads: readonly Bytes[], cut: typeof readClassicLines): Bytes[] {
  let unread = NOTHING_UNREAD;
  const lines = reads.flatMap((bytes) => {
    const reading = cut(unread, bytes);
    unread = reading.unread;
    return reading.lines;
  });
  return unread.pending ? [...lines, unread.pending] : lines;
}

const datagram: Reader = (reads) =>
  reads.map(parseAnnouncement).map((heard) => heard && formatAnnouncement(heard.port));

const classic: Reader = (reads) =>
  linesOf(reads, readClassicLines)
    .map(parseClassicMessage)
    .map((message) => message && formatClassicMessage(message));

function mini(parse: typeof parseClientMessage | typeof parseRefereeMessage): Reader {
  return (reads) =>
    linesOf(reads, readLines)
      .map((line) => parse(line))
      .map((message) => message && formatMiniMessage(message));
}

export const CLASSIC_DIALECTS: readonly Dialect[] = [
  ['CRLF as the line end', classic, 'FIRE:A3\r\n'],
  ['NUL as the line end, or as padding', classic, 'HIT:A3\0\0\0'],
  ['Blank lines', classic, '\n\nMISS:A3\n\n'],
  ['Lower case, and spaces around fields', classic, ' miss : a3 \n'],
  ['Two messages in one read', classic, 'MISS:A3\nFIRE:B7\n'],
  ['One message over several reads', classic, 'FI', 'RE:A1', '0\n'],
  ['No line ends: the next keyword or a pause ends a message', classic, 'SUNK:A3:CruiserFIRE:B7'],
  ['A ship in capitals', classic, 'SUNK:A3:AIRCRAFT CARRIER\n'],
  ['A ship without its space', classic, 'SUNK:A3:PatrolBoat\n'],
  ['A ship by a short name', classic, 'SUNK:A3:Carrier\n'],
  ['A ship of another fleet, whose name is kept', classic, 'SUNK:A3:Destroyer\n'],
  ['No colon before the ship', classic, 'GAME OVER:A3Battleship\n'],
  ['No ship', classic, 'SUNK:A3\n'],
  ['A datagram with a line end', datagram, 'NEW PLAYER:5001\n'],
  ['A datagram padded with NULs', datagram, 'NEW PLAYER:5001\0\0\0'],
];

export const MINI_DIALECTS: readonly Dialect[] = [
  ['CRLF or NUL as the line end', mini(parseClientMessage), 'JOIN\r\nFIRE:A3\0'],
  ['Blank lines', mini(parseRefereeMessage), '\nTURN:1\n\n'],
  ['Any letter case', mini(parseClientMessage), 'join:Kitchen\n'],
  ['Spaces around fields', mini(parseRefereeMessage), 'hit : 1 : a3\n'],
  ['Lines split or joined in any way', mini(parseRefereeMessage), 'MISS:2:', 'D4\nTURN:1\n'],
];

/** The last column is not written here: it is what the real reader makes of the bytes. */
export function dialectTable(dialects: readonly Dialect[]): string {
  const rows = dialects.map(([variation, reader, ...reads]) => {
    const meanings = reader(reads).map((line) => {
      if (line === undefined) throw new Error(`The parser refuses the dialect "${variation}".`);
      return code(line);
    });
    return [variation, reads.map(quotedBytes).join(' then '), meanings.join(', ')];
  });
  return table(['Variation', 'Bytes', 'Read as'], rows);
}
