// The rules of play, for every board and fleet. A statechart holds the turn as a state, and asks
// these functions all the rest.
import { parseCell, type Cell } from './cell.js';
import { refuse, required, type Result } from './result.js';
import type { Rules } from './rules.js';
import type { Fleet } from './ship.js';
import { answerShot, wasFiredAt, type Shot } from './shot.js';

export type Player = 1 | 2;

export const PLAYERS: readonly Player[] = [1, 2];

export interface Move {
  readonly by: Player;
  readonly shot: Shot;
}

export interface Ending {
  readonly winner: Player;
  readonly how: 'SUNK' | 'FORFEIT';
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

export function withVerdict(game: Game, verdict: Ending): Game {
  return { ...game, verdict };
}

/** Adds a shot that somebody else has answered: the opponent, a referee or a trace. */
export function withShot(game: Game, by: Player, shot: Shot): Game {
  return { ...game, moves: [...game.moves, { by, shot }] };
}

export function shotsBy({ moves }: Game, player: Player): Shot[] {
  const shots: Shot[] = [];
  for (const { by, shot } of moves) if (by === player) shots.push(shot);
  return shots;
}

export function bothPlaced({ fleets }: Game): boolean {
  return fleets[1] !== null && fleets[2] !== null;
}

/** Player 1 fires first, and a hit earns no extra shot. */
export function turnOf({ moves }: Game): Player {
  return otherPlayer(moves.at(-1)?.by ?? 2);
}

type Target = Result<Cell, 'BAD_CELL' | 'OFF_GRID' | 'REPEATED'>;

/** Reads a cell to fire at: it must be on the grid, and not among the shooter's earlier shots. */
export function openTarget({ size }: Rules, earlier: readonly Shot[], text: string): Target {
  const cell = parseCell(text, size);
  return cell.ok && wasFiredAt(cell.value, earlier)
    ? refuse('REPEATED', `You already fired at ${cell.value}.`)
    : cell;
}

export function aim(game: Game, player: Player, text: string): Target {
  return openTarget(game.rules, shotsBy(game, player), text);
}

/** Fires at the other fleet, which must be known, and adds the shot with its answer. */
export function play(game: Game, by: Player, cell: Cell): Game {
  const fleet = required(game.fleets[otherPlayer(by)]);
  return withShot(game, by, answerShot(fleet, shotsBy(game, by), cell));
}

export function lastMove({ moves }: Game): Move {
  return required(moves.at(-1));
}

export function endingOf({ moves, verdict }: Game): Ending | null {
  const last = moves.at(-1);
  return verdict ?? (last?.shot.result === 'gameOver' ? { winner: last.by, how: 'SUNK' } : null);
}

/** The ending by the count of hits alone, for a wire whose answers never say that a ship sank. */
export function endingByHits(game: Game): Ending | null {
  const cells = game.rules.fleet.reduce((sum, { length }) => sum + length, 0);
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
    mine: { fleet: game.fleets[player] ?? [], shots: shotsBy(game, other) },
    theirs: { fleet: (ending && game.fleets[other]) ?? [], shots: shotsBy(game, player) },
    ending,
  };
}
