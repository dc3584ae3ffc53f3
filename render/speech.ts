// Line mode, for both games: two views in a row become the sentences for what changed.
import { bowOf, collidingShips, liesAcross } from '../game/arrangement.js';
import { cellsOf, type Fleet } from '../game/ship.js';
import { quote } from '../game/text.js';
import type { Arrangement, Phase, SeriesView, View } from '../machines/player/view.js';
import { speakAnswer, type Look } from './answers.js';
import { LEGEND, spokenGrid } from './classic-grid.js';
import * as say from './sentences.js';

const ORDERS =
  'Arrange your fleet. Type a ship, a cell, and across or down, like: cruiser B2 down. Or type shuffle, show or done.';

function speakShips(fleet: Fleet, ships: Fleet): string[] {
  const overlapping = collidingShips(fleet).map((ship) => ship.name);
  return [
    ...ships.map((ship) => `${ship.name}: ${bowOf(ship)} ${liesAcross(ship) ? 'across' : 'down'}.`),
    ...(overlapping.length > 0 ? [`These ships overlap for now: ${overlapping.join(', ')}.`] : []),
  ];
}

function speakArrangement(
  { rules }: View,
  now: Arrangement,
  before?: Arrangement | null,
): string[] {
  const { fleet } = now;
  if (now.helpRequests !== before?.helpRequests) {
    return [
      ...spokenGrid(rules, 'Your fleet:', { fleet, shots: [] }),
      ...speakShips(fleet, fleet),
      ORDERS,
    ];
  }
  if (now.refusal && now.refusal !== before.refusal) return [now.refusal.reason];
  const moved = fleet.filter((ship) => !before.fleet.includes(ship));
  return moved.length > 0 ? speakShips(fleet, moved) : [];
}

function speakSeries(view: View, series: SeriesView, before?: View): string[] {
  const { results, games, arrangement, isAuto } = series;
  const lines = !before && series.warning ? [series.warning] : [];
  if (series.scoreFrom > (before?.series?.scoreFrom ?? 0)) lines.push(say.NEW_OPPONENT);
  if (results !== before?.series?.results) {
    lines.push(...results.slice(-1).map(say.resultText));
    if (results.length > 0 && say.hasSeveralGames(series)) lines.push(say.scoreText(series));
    if (games > 1 && results.length < games) lines.push(`Game ${results.length + 1} of ${games}.`);
  }
  if (arrangement) lines.push(...speakArrangement(view, arrangement, before?.series?.arrangement));
  if (view.isPlaying && !before?.isPlaying) {
    lines.push(
      `Playing ${say.opponentName(view)}. You are Player ${view.player}.`,
      `On the grids: ${LEGEND}.`,
    );
    if (!isAuto) lines.push('Type help for the questions that you can ask.');
  }
  return lines;
}

function speakMeeting(view: View, before?: View): string[] {
  const { phase, address, wait, series } = view;
  if (!phase || phase === 'openingPort' || series?.rivalLevel) return [];
  const isSame = before?.phase !== undefined && say.meetingText(before) === say.meetingText(view);
  if (phase !== 'announced' && phase !== 'settlingTie') {
    return isSame ? [] : [say.meetingText(view), say.invitation(view) ?? []].flat();
  }
  // Coming back from a stranger or a dead host is no new announcement.
  if (wait?.announcements !== before?.wait?.announcements) {
    return [`Announcing TCP port ${address.port}; waiting for an opponent.`];
  }
  return isSame ? [] : [`Still waiting on TCP port ${address.port}.`];
}

/** Aiming and awaiting the answer are one turn. */
function stageOf(view?: View): Phase | undefined {
  return view?.phase === 'fired' ? 'aiming' : view?.phase;
}

function speakStage(look: Look, view: View): string[] {
  const grids = view.helm.isQuiet ? [] : look.grids(view);
  switch (stageOf(view)) {
    case 'choosingStart':
      return [`You are player ${view.player}. Type your ship's three cells, like A1 B2 C3.`];
    case 'waiting':
      return [
        `Your ship is at ${cellsOf(view.mine.fleet).join(' ')}. Waiting for your opponent${view.room ? ` in the room ${quote(view.room)}` : ''}.`,
      ];
    case 'aiming':
      return [...grids, view.series?.isAuto ? 'Your turn.' : 'Your turn. Fire at which cell?'];
    case 'theirTurn':
      return [...grids, "Opponent's turn."];
    case 'over':
      // A series tells the result with its score.
      return view.series ? grids : [...grids, say.endingText(view)];
    default:
      return [];
  }
}

export function speak(look: Look, view: View, before?: View): string[] {
  const { notice, helm, series } = view;
  const lines = series ? speakSeries(view, series, before) : [];
  lines.push(...say.shotTexts(view, before?.theirs.shots.length, before?.mine.shots.length));
  if (notice && notice !== before?.notice) lines.push(say.noticeText(notice));
  if (view.isImplausible && !before?.isImplausible) lines.push(say.IMPLAUSIBLE);
  const wasAsked = helm.question !== null && helm.question !== before?.helm.question;
  if (wasAsked) lines.push(...speakAnswer(look, view));
  if (!view.isPlaying) return [...lines, ...speakMeeting(view, before)];
  // After an answer, the request for a ship is made again: the help speaks only of firing.
  const asksAgain = wasAsked && view.phase === 'choosingStart';
  return asksAgain || stageOf(view) !== stageOf(before)
    ? [...lines, ...speakStage(look, view)]
    : lines;
}
