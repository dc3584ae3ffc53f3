// The rules of play, for every board and fleet. A statechart holds the turn as a state, and asks
// these functions all the rest.
import { parseCell, type Cell } from './cell.js';
import { accept, refuse, required, type Result } from './result.js';
import { fleetCells, type Rules } from './rules.js';
import type { Fleet, Ship } from './ship.js';
import { answerShot, isSinking, wasFiredAt, type Shot } from './shot.js';

export type Player = 1 | 2;

export const PLAYERS: readonly Player[] = [1, 2];

export interface Move {
  readonly by: Player;
  readonly shot: Shot;
}

export interface Ending {
  readonly winner: Player;
  readonly how: 'SUNK' | 'FORFEIT';
  /** Why the loser forfeited, unless it was by staying away. */
  readonly cause?: 'RESIGNED' | 'LATE';
}

/** A game as plain data. Whoever holds it fills in as much as they know. */
export interface Game {
  readonly rules: Rules;
  /** Null for a fleet that is not placed yet, or not known here. */
  readonly fleets: Readonly<Record<Player, Fleet | null>>;
  readonly moves: readonly Move[];
  /** An ending that the moves do not show: a forfeit, or a referee's word. */
  readonly verdict: Ending | null;
}

/** One grid: the ships that may be shown on it, and the shots that fell on it. */
export interface Board {
  readonly fleet: Fleet;
  readonly shots: readonly Shot[];
}

/** What one player may know of a game. */
export interface GameView {
  readonly rules: Rules;
  readonly player: Player;
  readonly mine: Board;
  /** Its fleet is empty until the game has ended. */
  readonly theirs: Board;
  readonly moves: readonly Move[];
  readonly ending: Ending | null;
}

export function otherPlayer(player: Player): Player {
  return player === 1 ? 2 : 1;
}

export function newGame(rules: Rules): Game {
  return { rules, fleets: { 1: null, 2: null }, moves: [], verdict: null };
}

export function withFleet(game: Game, player: Player, fleet: Fleet | null): Game {
  return { ...game, fleets: { ...game.fleets, [player]: fleet } };
}

/** Adds a ship to a fleet, in place of one of the same name. */
export function withShip(game: Game, player: Player, ship: Ship): Game {
  const others = game.fleets[player]?.filter(({ name }) => name !== ship.name) ?? [];
  return withFleet(game, player, [...others, ship]);
}

export function withVerdict(game: Game, verdict: Ending): Game {
  return { ...game, verdict };
}

/** Adds a shot that somebody else has answered: the opponent, a referee or a trace. */
export function withShot(game: Game, by: Player, shot: Shot): Game {
  return { ...game, moves: [...game.moves, { by, shot }] };
}

/** Notes that the hit on `cell` sank a ship, for a wire that says so only afterwards. */
export function withSinking(game: Game, by: Player, cell: Cell, ship: string): Game {
  const isThatHit = (move: Move): boolean =>
    move.by === by && move.shot.cell === cell && move.shot.result === 'hit';
  const sinking: Move = { by, shot: { cell, result: 'sunk', ship } };
  return { ...game, moves: game.moves.map((move) => (isThatHit(move) ? sinking : move)) };
}

export function shotsBy({ moves }: Game, player: Player): Shot[] {
  const shots: Shot[] = [];
  for (const { by, shot } of moves) if (by === player) shots.push(shot);
  return shots;
}

export function hasPlaced({ rules, fleets }: Game, player: Player): boolean {
  return fleets[player]?.length === rules.fleet.length;
}

export function bothPlaced(game: Game): boolean {
  return hasPlaced(game, 1) && hasPlaced(game, 2);
}

/** Player 1 fires first, and a hit earns no extra shot. */
export function turnOf({ moves }: Pick<Game, 'moves'>): Player {
  return otherPlayer(moves.at(-1)?.by ?? 2);
}

/** How many cells a player names in a turn. */
export function shotsDue(game: Game, player: Player): number {
  const { hasVolleys, fleet, size } = game.rules;
  if (!hasVolleys) return 1;
  const afloat = fleet.length - shotsBy(game, otherPlayer(player)).filter(isSinking).length;
  return Math.min(afloat, size ** 2 - shotsBy(game, player).length);
}

/** A player's shots, turn by turn. */
export function volleysOf({ moves }: Pick<Game, 'moves'>, player: Player): Shot[][] {
  const volleys: Shot[][] = [];
  for (const [index, { by, shot }] of moves.entries()) {
    if (by !== player) continue;
    if (moves[index - 1]?.by === player) volleys.at(-1)?.push(shot);
    else volleys.push([shot]);
  }
  return volleys;
}

/** Without the first answers to a salvo whose last is yet to come. Half of one cannot be carried on. */
export function withWholeTurns(game: Game, turn: Player | null): Game {
  const by = game.moves.at(-1)?.by;
  if (!by || turn === otherPlayer(by) || !game.rules.hasVolleys || endingOf(game)) return game;
  const fired = required(volleysOf(game, by).at(-1)).length;
  const before = { ...game, moves: game.moves.slice(0, -fired) };
  return fired < shotsDue(before, by) ? before : game;
}

/** A referee tells of the last hit and of the end apart. If the fleet is known, the hit is enough. */
export function withForegoneEnding(game: Game): Game {
  const winner = game.moves.at(-1)?.by;
  if (!winner || endingOf(game)) return game;
  const [fleet, shots] = [game.fleets[otherPlayer(winner)], shotsBy(game, winner)];
  const isLost =
    fleet?.length === game.rules.fleet.length &&
    fleet.every(({ cells }) => cells.every((cell) => wasFiredAt(cell, shots)));
  return isLost ? { ...game, verdict: { winner, how: 'SUNK' } } : game;
}

type Refusal = 'BAD_CELL' | 'OFF_GRID' | 'REPEATED';

/** Reads a cell to fire at: it must be on the grid, and not among the shooter's earlier shots. */
export function openTarget(
  { size }: Rules,
  earlier: readonly Shot[],
  text: string,
): Result<Cell, Refusal> {
  const cell = parseCell(text, size);
  return cell.ok && wasFiredAt(cell.value, earlier)
    ? refuse('REPEATED', `You already fired at ${cell.value}.`)
    : cell;
}

type Volley = Result<readonly Cell[], Refusal>;

/** Reads the cells of one turn: each must be open, and named once. */
export function openVolley(
  rules: Rules,
  earlier: readonly Shot[],
  texts: readonly string[],
): Volley {
  const cells: Cell[] = [];
  for (const text of texts) {
    const cell = openTarget(rules, earlier, text);
    if (!cell.ok) return cell;
    if (cells.includes(cell.value))
      return refuse('REPEATED', `${cell.value} is in this volley already.`);
    cells.push(cell.value);
  }
  return accept(cells);
}

export function aim(game: Game, player: Player, texts: readonly string[]): Volley {
  return openVolley(game.rules, shotsBy(game, player), texts);
}

/** Fires at the other fleet, which must be known, and adds the shot with its answer. */
export function play(game: Game, by: Player, cell: Cell): Game {
  const fleet = required(game.fleets[otherPlayer(by)]);
  return withShot(game, by, answerShot(fleet, shotsBy(game, by), cell));
}

/** Fires at each cell in turn, until the game is won. */
export function playVolley(game: Game, by: Player, cells: readonly Cell[]): Game {
  return cells.reduce((before, cell) => (endingOf(before) ? before : play(before, by, cell)), game);
}

/** The moves of the latest turn. */
export function lastTurn({ moves }: Game): readonly Move[] {
  const last = required(moves.at(-1)).by;
  return moves.slice(moves.findLastIndex(({ by }) => by !== last) + 1);
}

export function lastMove({ moves }: Game): Move {
  return required(moves.at(-1));
}

export function endingOf({ moves, verdict }: Game): Ending | null {
  const last = moves.at(-1);
  return verdict ?? (last?.shot.result === 'gameOver' ? { winner: last.by, how: 'SUNK' } : null);
}

/** Whether `later` is `earlier`, at the same point or further on. */
export function continues(later: Game, earlier: Game): boolean {
  const hasItsMoves = earlier.moves.every(
    ({ by, shot }, index) =>
      later.moves[index]?.by === by && later.moves[index].shot.cell === shot.cell,
  );
  const ending = endingOf(earlier);
  if (!hasItsMoves || !ending) return hasItsMoves;
  return ending.winner === endingOf(later)?.winner;
}

/** The ending by the count of hits alone, for a player who missed the referee's word. */
export function endingByHits(game: Game): Ending | null {
  const cells = fleetCells(game.rules);
  const winner = PLAYERS.find(
    (player) => shotsBy(game, player).filter((shot) => shot.result !== 'miss').length === cells,
  );
  return winner ? { winner, how: 'SUNK' } : null;
}

/** Only false answers let a game get this far without an ending. */
export function hasNoCellLeft(game: Game, player: Player): boolean {
  return shotsBy(game, player).length === game.rules.size ** 2;
}

/** The one place where the other fleet is kept from a player. */
export function viewOf(game: Game, player: Player): GameView {
  const other = otherPlayer(player);
  const ending = endingOf(game);
  return {
    rules: game.rules,
    player,
    mine: {
      fleet: game.fleets[player] ?? [],
      shots: shotsBy(game, other),
    },
    theirs: {
      fleet: (ending && game.fleets[other]) ?? [],
      shots: shotsBy(game, player),
    },
    moves: game.moves,
    ending,
  };
}
