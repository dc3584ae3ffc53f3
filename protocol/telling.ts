// A game as the referee tells it.
import {
  bothPlaced,
  endingOf,
  otherPlayer,
  PLAYERS,
  shotsDue,
  turnOf,
  type Game,
  type Move,
  type Player,
} from '../game/game.js';
import { hasOneShip } from '../game/rules.js';
import { isSinking } from '../game/shot.js';
import { printable } from '../game/text.js';
import { fieldsOf, type RefereeLine } from './refereed.js';

/** What the referee knows of a match. */
export interface Table {
  readonly game: Game;
  readonly names: Readonly<Record<Player, string>>;
  readonly moveTimeMs?: number;
  /** Those who have used hints. */
  readonly hinted?: readonly Player[];
}

export type Listener = { readonly player: Player; readonly token: string } | 'spectator';

export function shotLines({ rules }: Game, moves: readonly Move[]): RefereeLine[] {
  const lines: RefereeLine[] = [];
  for (const { by: player, shot } of moves) {
    const { cell, result, ship } = shot;
    lines.push({ type: result === 'miss' ? 'MISS' : 'HIT', player, cell });
    if (ship && !hasOneShip(rules)) lines.push({ type: 'SUNK', player, cell, ship });
  }
  return lines;
}

function turnLine(game: Game, player: Player): RefereeLine {
  return game.rules.hasVolleys
    ? { type: 'TURN', player, shots: shotsDue(game, player) }
    : { type: 'TURN', player };
}

/** `TURN`, while there is one. */
export function turnLines(game: Game): RefereeLine[] {
  if (!bothPlaced(game) || endingOf(game)) return [];
  return [turnLine(game, turnOf(game))];
}

function shipLines(type: 'PLACED' | 'REVEAL', game: Game, owner: Player): RefereeLine[] {
  return game.fleets[owner]?.map((ship) => ({ type, ...fieldsOf(game.rules, ship) })) ?? [];
}

/** The only lines that show a ship to anyone but its owner. There are none before the end. */
export function endingLines(game: Game, to: Player | 'spectator'): RefereeLine[] {
  const ending = endingOf(game);
  if (!ending) return [];
  const { winner, how, cause } = ending;
  const fleetOf = (player: Player): RefereeLine[] => shipLines('REVEAL', game, player);
  return [
    ...(cause ? [{ type: cause, player: otherPlayer(winner) }] : []),
    { type: 'GAME OVER', player: winner, how },
    ...(to === 'spectator'
      ? PLAYERS.flatMap((player): RefereeLine[] => [{ type: 'FLEET', player }, ...fleetOf(player)])
      : fleetOf(otherPlayer(to))),
  ];
}

/** The match so far, for whoever sits down, resumes or starts to watch. */
export function recap(
  { game, names, moveTimeMs, hinted = [] }: Table,
  to: Listener,
): RefereeLine[] {
  const me = to === 'spectator' ? to : to.player;
  const lines: RefereeLine[] = [{ type: 'RULES', rules: game.rules.name }];
  if (to !== 'spectator')
    lines.push({ type: 'SEAT', ...to }, ...shipLines('PLACED', game, to.player));
  if (moveTimeMs) lines.push({ type: 'CLOCK', seconds: moveTimeMs / 1000 });
  for (const player of PLAYERS)
    if (player !== me && names[player]) lines.push({ type: 'NAME', player, text: names[player] });
  for (const player of hinted) lines.push({ type: 'HINTED', player });
  return [...lines, ...shotLines(game, game.moves), ...turnLines(game), ...endingLines(game, me)];
}

/**
 * The lines that a referee would have sent, from move number `from` on, for a bot that plays
 * elsewhere. `isInTurn` says that the `TURN` before that move has been told.
 */
export function retelling(game: Game, from: number, isInTurn: boolean): RefereeLine[] {
  const turnAt = (index: number): RefereeLine => {
    const before = { ...game, moves: game.moves.slice(0, index) };
    return turnLine(before, game.moves[index]?.by ?? turnOf(before));
  };
  const lines = game.moves.slice(from).flatMap(({ by, shot }, offset) => {
    const startsTurn = offset === 0 ? !isInTurn : by !== game.moves[from + offset - 1]?.by;
    // A classic peer may name a ship as it likes, or not at all.
    const ship = isSinking(shot) ? printable(shot.ship ?? 'Ship') : undefined;
    return [
      ...(startsTurn ? [turnAt(from + offset)] : []),
      ...shotLines(game, [{ by, shot: { ...shot, ship } }]),
    ];
  });
  return endingOf(game) ? lines : [...lines, turnAt(game.moves.length)];
}
