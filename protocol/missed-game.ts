// A game that has ended without one of its players, as the lounge tells it to them afterwards.
import { parseCell } from '../game/cell.js';
import {
  continues,
  newGame,
  otherPlayer,
  PLAYERS,
  shotsBy,
  withShip,
  withShot,
  withSinking,
  withVerdict,
  type Game,
  type Player,
} from '../game/game.js';
import { rulesNamed } from '../game/rules.js';
import { wasFiredAt } from '../game/shot.js';
import type { RecordedGame } from './recorded-games.js';
import { shipFrom, type RefereeLine } from './refereed.js';
import { recap, type Table } from './telling.js';

/** The lines of a game that are told before `MISSED`. */
export const RETOLD_KEYWORDS: readonly string[] = [
  'PLACED',
  'NAME',
  'HINTED',
  'HIT',
  'MISS',
  'SUNK',
  'RESIGNED',
  'LATE',
  'GAME OVER',
  'REVEAL',
];
/** More than the longest game has. */
export const MAX_RETOLD_LINES = 250;

/** A game that has ended, and one of its seats. */
export interface LastGame {
  readonly table: Table;
  readonly player: Player;
  readonly token: string;
}

/** The whole game, with its ending and both fleets. */
export interface MissedGame extends RecordedGame {
  /** The seat's, which is also the key of the game's record. */
  readonly token: string;
  /** Empty if they gave no name. */
  readonly opponent: string;
}

export function missedLines({ table, player, token }: LastGame): RefereeLine[] {
  return [
    ...recap(table, { player, token }).filter(({ type }) => RETOLD_KEYWORDS.includes(type)),
    { type: 'MISSED', token, player, rules: table.game.rules.name },
  ];
}

/** A line that does not fit the rules, or the game so far, changes nothing. */
function withLine(game: Game, line: RefereeLine, me: Player): Game {
  switch (line.type) {
    case 'PLACED':
    case 'REVEAL': {
      const ship = shipFrom(game.rules, line);
      return ship ? withShip(game, line.type === 'PLACED' ? me : otherPlayer(me), ship) : game;
    }
    case 'HIT':
    case 'MISS': {
      const { type, player, cell } = line;
      const isOpen =
        parseCell(cell, game.rules.size).ok && !wasFiredAt(cell, shotsBy(game, player));
      const result = type === 'HIT' ? 'hit' : 'miss';
      return isOpen ? withShot(game, player, { cell, result }) : game;
    }
    case 'SUNK':
      return withSinking(game, line.player, line.cell, line.ship);
    default:
      return game;
  }
}

/** The inverse of `missedLines`. Nothing, if the rules are not known or no ending was told. */
export function readMissedGame(
  lines: readonly RefereeLine[],
  { token, player, rules: name }: RefereeLine & { type: 'MISSED' },
): MissedGame | undefined {
  const rules = rulesNamed(name);
  const end = lines.find((line) => line.type === 'GAME OVER');
  if (!rules || !end) return undefined;
  const cause = lines.find((line) => line.type === 'RESIGNED' || line.type === 'LATE')?.type;
  const played = lines.reduce((game, line) => withLine(game, line, player), newGame(rules));
  const game = withVerdict(played, { winner: end.player, how: end.how, ...(cause && { cause }) });
  const hints = PLAYERS.filter((one) =>
    lines.some((line) => line.type === 'HINTED' && line.player === one),
  );
  const opponent = lines.find((line) => line.type === 'NAME')?.text ?? '';
  return { game, player, token, opponent, ...(hints.length > 0 && { hints }) };
}

function isStartOf({ game, player }: RecordedGame, missed: MissedGame): boolean {
  return (
    player === missed.player &&
    game.rules.name === missed.game.rules.name &&
    continues(missed.game, game)
  );
}

/** The kept game, played out to its end. Nothing, if it is another game. */
export function concluded<Kept extends RecordedGame>(
  kept: Kept,
  missed: MissedGame,
): Kept | undefined {
  if (!isStartOf(kept, missed)) return undefined;
  // Our own `HINTS` may have been lost with the connection.
  const hints = PLAYERS.filter((one) => [kept, missed].some((told) => told.hints?.includes(one)));
  return { ...kept, game: missed.game, ...(hints.length > 0 && { hints }) };
}
