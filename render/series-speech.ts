import { bowOf, collidingShips, liesAcross } from '../game/arrangement.js';
import type { Fleet } from '../game/ship.js';
import { shipChances } from '../game/strategies/chances.js';
import type { ArrangeContext } from '../machines/series/arrange.js';
import type { GameView, SeriesContext } from '../machines/series/context.js';
import { speakAnswer } from './answers.js';
import { myShotText, theirShotText } from './boards.js';
import { LEGEND, spokenGrid, spokenGrids } from './classic-grid.js';
import {
  boardsOf,
  IMPLAUSIBLE,
  isDecided,
  isSeries,
  meetingText,
  noticeText,
  opponentName,
  resultText,
  scoreText,
  type SeriesSnapshot,
} from './series-text.js';

const ORDERS =
  'Arrange your fleet. Type a ship, a cell, and across or down, like: cruiser B2 down. Or type shuffle, show or done.';

function speakShips(fleet: Fleet, ships: Fleet): string[] {
  const overlapping = collidingShips(fleet).map((ship) => ship.name);
  return [
    ...ships.map((ship) => `${ship.name}: ${bowOf(ship)} ${liesAcross(ship) ? 'across' : 'down'}.`),
    ...(overlapping.length > 0 ? [`These ships overlap for now: ${overlapping.join(', ')}.`] : []),
  ];
}

function speakArrangement(now: ArrangeContext, before: ArrangeContext | null): string[] {
  const { fleet } = now;
  if (now.helpRequests !== before?.helpRequests) {
    return [
      ...spokenGrid('Your fleet:', { fleet, shots: [] }),
      ...speakShips(fleet, fleet),
      ORDERS,
    ];
  }
  if (now.refusal && now.refusal !== before.refusal) return [now.refusal.reason];
  const moved = fleet.filter((ship) => !before.fleet.includes(ship));
  return moved.length > 0 ? speakShips(fleet, moved) : [];
}

/** `MyTurn`, `TheirTurn` or `Closing`, or nothing before the players are connected. */
function turnOf(game: GameView | null): string | undefined {
  return /^Playing\.(\w+)/.exec(game?.state ?? '')?.[1];
}

function speakMeeting(context: SeriesContext, game: GameView, before: GameView | null): string[] {
  if (context.settings.rivalLevel || game.state.endsWith('OpeningPort')) return [];
  const hasNewWait = before?.deadlineMs !== game.deadlineMs;
  if (!hasNewWait && meetingText(before) === meetingText(game)) return [];
  if (!game.state.includes('Offering') || game.state.endsWith('Connecting'))
    return [meetingText(game)];
  // Only an announcement starts a new wait. Coming back from a stranger or a dead host does not.
  return [
    hasNewWait
      ? `Announcing TCP port ${game.gamePort}; waiting for an opponent.`
      : `Still waiting on TCP port ${game.gamePort}.`,
  ];
}

function speakGame(context: SeriesContext, game: GameView, before: GameView | null): string[] {
  const lines = game.notice && game.notice !== before?.notice ? [noticeText(game.notice)] : [];
  const turn = turnOf(game);
  if (!turn) return [...lines, ...speakMeeting(context, game, before)];
  if (!turnOf(before)) {
    lines.push(`Playing ${opponentName(context, game)}. You are Player ${game.player}.`);
    lines.push(`On the grids: ${LEGEND}.`);
    if (!context.settings.myLevel) lines.push('Type help for the questions that you can ask.');
  }
  lines.push(...game.fired.slice(before?.fired.length).map(myShotText));
  lines.push(...game.received.slice(before?.received.length).map(theirShotText));
  if (before?.answersArePlausible && !game.answersArePlausible) lines.push(IMPLAUSIBLE);
  if (turn === turnOf(before) || game.failure) return lines;

  if (!context.asking.isQuiet) lines.push(...spokenGrids(boardsOf(context)));
  if (isDecided(game)) return lines;
  if (turn === 'TheirTurn') return [...lines, "Opponent's turn."];
  return [...lines, context.settings.myLevel ? 'Your turn.' : 'Your turn. Fire at which cell?'];
}

/** What line mode says about one step of the series. */
export function speakSeries({ context }: SeriesSnapshot, earlier?: SeriesSnapshot): string[] {
  const before = earlier?.context;
  const { results, settings, arrangement, game, asking } = context;
  const lines: string[] = [];
  if (results !== before?.results) {
    lines.push(...results.slice(-1).map(resultText));
    if (results.length > 0 && isSeries(context)) lines.push(scoreText(context));
    if (isSeries(context) && results.length < settings.games) {
      lines.push(`Game ${results.length + 1} of ${settings.games}.`);
    }
  }
  if (arrangement) lines.push(...speakArrangement(arrangement, before?.arrangement ?? null));
  if (game) lines.push(...speakGame(context, game, before?.game ?? null));
  if (before && asking !== before.asking)
    lines.push(...speakAnswer(asking, boardsOf(context), spokenGrids, shipChances));
  return lines;
}
