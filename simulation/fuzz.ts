import { isDeepStrictEqual } from 'node:util';
import { placeByOrder } from '../game/arrangement.js';
import { allCells, parseCell } from '../game/cell.js';
import { parseMiniShip, splitCells } from '../game/mini-ship.js';
import { pick, randomBelow, type Random } from '../game/random.js';
import { CLASSIC, MINI } from '../game/rules.js';
import { randomFleet } from '../game/ship.js';
import { keyDecoder, type TerminalEvent } from '../io/terminal/key-decoder.js';
import { isCutShort, readClassicLines } from '../protocol/classic-stream.js';
import {
  formatClassicMessage,
  parseAnnouncement,
  parseClassicMessage,
} from '../protocol/classic.js';
import { MAX_LINE_BYTES, NOTHING_UNREAD, type Reading } from '../protocol/lines.js';
import { formatMiniMessage, parseClientMessage, parseRefereeMessage } from '../protocol/mini.js';
import { GameReader } from '../protocol/recorded-games.js';
import { parseClientLine, parseRefereeLine } from '../protocol/refereed.js';
import { formatTraceRecord, parseTraceRecord, type TraceRecord } from '../protocol/trace.js';
import { randomPieces } from './faults.js';
import { HARMFUL } from './mini-auditor.js';
import { HOSTILE_WORDS, utf8 } from './strangers.js';
import type { World } from './world.js';

const CELL_WORDS = [
  'A',
  'j',
  'K',
  '1',
  '0',
  '10',
  '4',
  'B2',
  ' ',
  ',',
  '-',
  '\ufeff',
  'cruiser ',
  ' down',
];
const WIRE_WORDS = [
  ...[
    'FIRE:',
    'miss :',
    'HIT:',
    'SUNK:',
    'GAME OVER:',
    'NEW PLAYER:',
    'SEAT:1:',
    'ERROR:',
    'PLACE:',
    'REVEAL:',
  ],
  ...[
    'A1',
    'a10',
    'B2:C3',
    ':',
    ':',
    '0',
    '5001',
    'Carrier',
    ' ',
    '\n',
    '\r\n',
    '\0',
    '\x1b[2J',
    'x'.repeat(510),
  ],
];
const REFEREED_STARTS = [
  ...['NAME:', 'say :', 'NAME:1:', 'SAID:2:', 'WATCH:', 'REMATCH:', 'RULES:', 'CLOCK:', 'TURN:1:'],
  ...['SUNK:2:B4:', 'PLACED:', 'REVEAL:Cruiser:', 'RESIGNED:', 'LATE:', 'FLEET:', 'PING', 'RESIGN'],
];
const REFEREED_WORDS = [
  ...HOSTILE_WORDS.map(utf8),
  '1',
  '2',
  '.5',
  ':J10',
  'sub',
  '\xc2',
  '\xe2\x80',
];
const KEY_WORDS = [
  '\x1b',
  '[',
  'O',
  'A',
  '\x1b[C',
  '\x1b[<0;12;5M',
  '\x1b[M',
  '1',
  ';',
  '~',
  'a',
  ' ',
  '\r',
  '\x7f',
];

/** Pieces that mean something to a parser, mixed with random bytes. */
function babble(words: readonly string[], most: number, random: Random): string {
  const word = (): string =>
    random() < 0.1 ? String.fromCharCode(randomBelow(256, random)) : pick(words, random);
  return Array.from({ length: 1 + randomBelow(most, random) }, word).join('');
}

function readAll(pieces: readonly string[]): Reading {
  let all: Reading = { lines: [], unread: NOTHING_UNREAD };
  for (const piece of pieces) {
    const reading = readClassicLines(all.unread, piece);
    all = { ...reading, lines: [...all.lines, ...reading.lines] };
    if (all.overflow) break;
  }
  return all;
}

function fuzzWire(world: World): void {
  const stream = babble(WIRE_WORDS, 30, world.random);
  const whole = readAll([stream]);
  world.expect(
    isDeepStrictEqual(readAll(randomPieces(stream, world.random)), whole),
    'any split gives the same lines',
  );
  world.expect(whole.unread.pending.length <= MAX_LINE_BYTES + 1, 'the reader is bounded');
  for (const line of [...whole.lines, whole.unread.pending]) {
    const classic = parseClassicMessage(line);
    const fromReferee = parseRefereeMessage(line);
    const fromClient = parseClientMessage(line);
    world.expect(!(classic && isCutShort(line)), 'a whole message is not cut short');
    const shown =
      (classic ? formatClassicMessage(classic) : '') +
      (fromReferee?.type === 'ERROR' ? fromReferee.text : '');
    world.expect(!/\p{Cc}/u.test(shown), "a peer's text has no control codes");
    const again = fromClient && parseClientMessage(formatMiniMessage(fromClient));
    world.expect(isDeepStrictEqual(again, fromClient), 'a parsed message survives formatting');
  }
  const port = parseAnnouncement(stream)?.port ?? 5000;
  world.expect(port >= 5000 && port <= 6000, 'an announced port is in range');
}

/** What is read from a line of the refereed wire is safe to show, and to pass on. */
export function fuzzRefereedLine(
  world: World,
  parsers = [parseClientLine, parseRefereeLine],
): void {
  const { random } = world;
  const line = pick(REFEREED_STARTS, random) + babble(REFEREED_WORDS, 4, random);
  for (const message of parsers.map((parse) => parse(line))) {
    if (!message) continue;
    const shown = 'text' in message ? message.text : 'ship' in message ? message.ship : '';
    world.expect(!HARMFUL.test(shown ?? ''), 'no control character survives in a name or a remark');
  }
}

function fuzzCells(world: World): void {
  const text = babble(CELL_WORDS, 6, world.random);
  const cell = parseCell(text, CLASSIC.size);
  world.expect(
    !cell.ok || allCells(CLASSIC.size).includes(cell.value),
    'a parsed cell is on the grid',
  );
  for (const result of [
    cell,
    parseMiniShip(MINI, splitCells(text)),
    placeByOrder(CLASSIC, randomFleet(CLASSIC, world.random), text),
  ]) {
    world.expect(result.ok || /^[ -~\p{L}]+$/u.test(result.reason), 'a refusal is plain text');
  }
}

function fuzzKeys(world: World): void {
  const decode = (pieces: readonly string[]): TerminalEvent[] => {
    const events: TerminalEvent[] = [];
    pieces.forEach(keyDecoder((event) => events.push(event), world.clock));
    world.clock.advance(2000);
    return events;
  };
  const typed = `${babble(KEY_WORDS, 12, world.random)}\x03`;
  const events = decode([typed]);
  world.expect(
    isDeepStrictEqual(decode(randomPieces(typed, world.random)), events),
    'any split gives the same keys',
  );
  world.expect(events.at(-1)?.type === 'interrupt', 'Ctrl-C is never lost');
}

function fuzzTraces(world: World): void {
  const { random } = world;
  const records = Array.from({ length: 4 }, (): TraceRecord => ({
    program: 'classic',
    time: '',
    state: '',
    channel: 'tcp',
    direction: pick(['in', 'out'] as const, random),
    connection: 1,
    peer: '',
    bytes: babble(WIRE_WORDS, 6, random),
  }));
  const line = formatTraceRecord(pick(records, random));
  const parsed = parseTraceRecord(line);
  world.expect(
    parsed.ok && records.some((record) => isDeepStrictEqual(record, parsed.value)),
    'a trace keeps exact bytes',
  );
  const at = randomBelow(line.length, random);
  world.expect(!parseTraceRecord(line.slice(0, at)).ok, 'a cut record is refused');
  const damaged = parseTraceRecord(
    line.slice(0, at) + babble(['"', '1', 'null', ','], 2, random) + line.slice(at + 1),
  );
  const reader = new GameReader();
  const read = (damaged.ok ? [...records, damaged.value] : records).flatMap((one) =>
    reader.add(one),
  );
  const games = [...read, ...reader.finish()];
  const moves = games.flatMap(({ game }) => game.moves);
  world.expect(
    moves.every((move) => allCells(CLASSIC.size).includes(move.shot.cell)),
    'a replayed shot is on the grid',
  );
}

/** One round for each parser that we wrote. A parser that throws fails the seed too. */
export function fuzzParsers(world: World): void {
  for (const fuzz of [fuzzWire, fuzzCells, fuzzKeys, fuzzTraces]) fuzz(world);
  for (let round = 0; round < 4; round++) fuzzRefereedLine(world);
}
