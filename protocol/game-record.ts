// A kept game, as JSON. docs/history.md describes the format.
import { parseCell, type Cell } from '../game/cell.js';
import { PLAYERS, type Ending, type Game, type Move, type Player } from '../game/game.js';
import { accept, refuse, type Result } from '../game/result.js';
import { RULEBOOK, rulesNamed, type Rules } from '../game/rules.js';
import type { Fleet } from '../game/ship.js';
import type { Shot } from '../game/shot.js';
import { printable } from '../game/text.js';
import { harmless, shortened } from './peer-text.js';
import type { RecordedGame } from './recorded-games.js';

export const RECORD_VERSION = 1;
const MOST_LABEL_CHARACTERS = 60;
const MOST_FAULT_CHARACTERS = 400;

export interface GameRecord extends RecordedGame {
  /** Of the last move, in ISO 8601. */
  readonly time: string;
  /** A level, a name, an address or a bot's command. */
  readonly opponent: string;
  readonly against: 'computer' | 'person' | 'bot';
  /** The process that wrote it. */
  readonly writer?: number;
}

export function formatRecord({
  game: { rules, fleets, moves, verdict },
  ...facts
}: GameRecord): string {
  const texts = moves.map(({ by, shot }) =>
    [by, shot.cell, shot.result, shot.ship?.replaceAll(';', ',') ?? []].flat().join(' '),
  );
  const fields = {
    version: RECORD_VERSION,
    rules: rules.name,
    ...facts,
    fleets,
    // One string, because a list takes three times as long to read.
    moves: texts.join('; '),
    ending: verdict,
  };
  return `${JSON.stringify(fields)}\n`;
}

type Fields = Readonly<Record<string, unknown>>;

class Damage extends Error {}

function expect(holds: unknown, field: string): asserts holds {
  if (!holds) throw new Damage(`its "${field}" is missing or wrong`);
}

function labelIn(value: unknown, field: string, characters = MOST_LABEL_CHARACTERS): string {
  expect(typeof value === 'string', field);
  return shortened(harmless(value), characters);
}

function cellIn(value: unknown, { size }: Rules, field: string): Cell {
  const cell = parseCell(String(value), size);
  expect(cell.ok, field);
  return cell.value;
}

function fleetIn(value: unknown, rules: Rules): Fleet | null {
  if (value === null) return null;
  expect(Array.isArray(value) && value.length <= rules.fleet.length, 'fleets');
  return value.map((ship: Fields | null) => {
    expect(Array.isArray(ship?.cells), 'fleets');
    const kind = rules.fleet.find(({ name }) => name === ship.name);
    expect(kind?.length === ship.cells.length, 'fleets');
    return { name: kind.name, cells: ship.cells.map((cell) => cellIn(cell, rules, 'fleets')) };
  });
}

// A history of thousands of games has only a few hundred different moves.
const knownMoves = new Map(RULEBOOK.map((rules) => [rules, new Map<string, Move>()]));

function moveIn(text: string, rules: Rules, known: Map<string, Move>): Move {
  const [, by, cell, result, ship] =
    /^([12]) (\w+) (miss|hit|sunk|gameOver)(?: (.+))?$/.exec(text) ?? [];
  const shot = {
    cell: cellIn(cell, rules, 'moves'),
    result,
    ...(ship && { ship: labelIn(ship, 'moves') }),
  } as Shot;
  const move = { by: by === '1' ? 1 : 2, shot } as const;
  known.set(text, move);
  return move;
}

function endingIn(value: unknown): Ending | null {
  if (value === null) return null;
  const ending = value as Ending | undefined;
  expect(
    ending && PLAYERS.includes(ending.winner) && ['SUNK', 'FORFEIT'].includes(ending.how),
    'ending',
  );
  return ending;
}

function hintsIn(value: unknown): Player[] {
  expect(Array.isArray(value), 'hints');
  return PLAYERS.filter((player) => value.includes(player));
}

/** In UTC, so that times sort as text. */
function timeIn(value: unknown): string {
  expect(typeof value === 'string', 'time');
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value)) return value;
  const [, day, clock, zone] =
    /^(\d{4}-\d\d-\d\d)[T ]([\d:.]+) ?(Z|[+-]\d\d(?::?\d\d)?)?$/i.exec(value) ?? [];
  if (day && !zone) throw new Damage('its "time" has no zone, such as Z or +02:00');
  // eslint-disable-next-line no-restricted-globals -- It parses a time, and reads no clock.
  const date = new Date(`${day}T${clock}${zone?.length === 3 ? `${zone}:00` : zone}`);
  expect(day && !Number.isNaN(date.getTime()), 'time');
  return date.toISOString();
}

function recordIn(fields: Fields): GameRecord {
  const rules = rulesNamed(fields.rules);
  const { player, against, fleets, moves, writer, fault, hints } = fields;
  expect(rules, 'rules');
  const time = timeIn(fields.time);
  expect(player === 1 || player === 2, 'player');
  expect(against === 'computer' || against === 'person' || against === 'bot', 'against');
  expect(fleets, 'fleets');
  expect(typeof moves === 'string', 'moves');
  const texts = moves ? moves.split('; ') : [];
  expect(texts.length <= 2 * rules.size ** 2 + 1, 'moves');
  const known = knownMoves.get(rules) as Map<string, Move>;
  const game: Game = {
    rules,
    fleets: { 1: fleetIn((fleets as Fields)[1], rules), 2: fleetIn((fleets as Fields)[2], rules) },
    moves: texts.map((text) => known.get(text) ?? moveIn(text, rules, known)),
    verdict: endingIn(fields.ending),
  };
  return {
    time,
    player,
    against,
    opponent: labelIn(fields.opponent, 'opponent'),
    game,
    writer: Number(writer) || undefined,
    ...(fault !== undefined && { fault: labelIn(fault, 'fault', MOST_FAULT_CHARACTERS) }),
    ...(hints !== undefined && { hints: hintsIn(hints) }),
  };
}

function fieldsIn(text: string): Fields {
  if (text === '') throw new Damage('it is empty');
  if (!text.startsWith('{')) throw new Damage('it is not a JSON object');
  try {
    return JSON.parse(text) as Fields;
  } catch (error) {
    throw new Damage(`its JSON is broken (${(error as Error).message})`);
  }
}

/** Every line of a trace has this key, and no record has. */
const TRACE_KEY = /[{,]\s*"program"\s*:/;

/** `NO_RECORD` is for a trace. */
export function parseRecord(text: string): Result<GameRecord, 'NO_RECORD' | 'DAMAGED' | 'NEWER'> {
  try {
    const fields = fieldsIn(text.trim());
    if (!('rules' in fields)) throw new Damage('it is not the record of a game');
    if (Number(fields.version) > RECORD_VERSION)
      return refuse('NEWER', 'it is from a later version');
    expect(fields.version === RECORD_VERSION, 'version');
    return accept(recordIn(fields));
  } catch (error) {
    if (TRACE_KEY.test(text)) return refuse('NO_RECORD', 'it is a trace, not the record of a game');
    return refuse('DAMAGED', printable((error as Error).message));
  }
}
