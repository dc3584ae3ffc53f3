import { openTarget } from '../game/game.js';
import { required } from '../game/result.js';
import type { Shot } from '../game/shot.js';
import { shipChances } from '../game/strategies/chances.js';
import type { SeriesView, View } from '../machines/player/view.js';
import { cellIn } from '../protocol/questions.js';
import type { Look } from './answers.js';
import { arrangeFrame } from './arrange-frame.js';
import { boardLines, CLASSIC_COLUMNS, LEGEND, spokenGrids } from './classic-grid.js';
import { textLine, wrap, type Frame, type Line } from './frame.js';
import { bestCellsText, type Chances } from './hints.js';
import * as say from './sentences.js';

const PLAYING_KEYS = 'Type a cell + Enter, arrows + Space, or two clicks   ? hints   Ctrl-C quits';
const REMATCH_KEYS = 'Rematch? Y plays again, N quits.';

export const CLASSIC_LOOK: Look = { grids: spokenGrids, chances: shipChances };

// Every key draws a frame, but the chances change only with the last shot.
const knownChances = new WeakMap<object, Chances>();

function chancesAfter(shots: readonly Shot[]): Chances {
  const key = shots.at(-1) ?? knownChances;
  const chances = knownChances.get(key) ?? shipChances(shots);
  knownChances.set(key, chances);
  return chances;
}

function titleLine(view: View, series: SeriesView): Line {
  const players = view.isPlaying ? `Player ${view.player} against ${say.opponentName(view)}` : '';
  const showsScore = say.hasSeveralGames(series) || (series.results.length > 0 && !view.ending);
  const aside = showsScore ? say.scoreText(series) : LEGEND;
  return [
    { text: 'Battleship  ', tone: 'title' },
    { text: players.padEnd(CLASSIC_COLUMNS - 13 - aside.length) },
    { text: aside, tone: 'faint' },
  ];
}

/** The two lines for whatever needs saying. A warning keeps the first for itself. */
function messageLines(view: View, series: SeriesView, chances?: Chances): Line[] {
  const { results, scoreFrom } = series;
  const isNew = scoreFrom > 0 && scoreFrom === results.length && view.theirs.shots.length < 3;
  const lastResult = view.theirs.shots.length > 0 ? undefined : results.at(-1);
  const text =
    (view.notice && say.noticeText(view.notice)) ??
    (chances && bestCellsText(chances)) ??
    (isNew ? say.NEW_OPPONENT : undefined) ??
    (view.isPlaying ? undefined : (say.invitation(view) ?? series.warning)) ??
    (lastResult ? `Last game: ${say.resultText(lastResult)}` : '');
  const lines = wrap(text, CLASSIC_COLUMNS - 1, view.isImplausible ? 1 : 2, 'warning');
  if (view.isImplausible) return [textLine(say.IMPLAUSIBLE, 'warning'), ...lines];
  // Next to the status line, where the player is looking.
  return text.length < CLASSIC_COLUMNS ? lines.toReversed() : lines;
}

/** It offers only a shot that will be taken. */
function choiceText({ rules, theirs, helm: { typed, cursor } }: View): string {
  const isOpen = openTarget(rules, theirs.shots, cellIn(typed || cursor)).ok;
  if (typed) return `Fire at: ${typed}_  (${isOpen ? 'Enter fires, ' : ''}Escape clears)`;
  return isOpen ? `Space fires at ${cursor}.` : `${cursor} is already shot: move, or type a cell.`;
}

function statusLine(view: View, { results }: SeriesView, leftMs?: number): Line {
  const { phase, target } = view;
  const { typed } = view.helm;
  if (!phase || view.failure) return [];
  const result = results.at(-1);
  if (view.ending)
    return result ? textLine(say.resultText(result), result.won ? 'good' : 'bad') : [];
  if (!view.isPlaying) {
    const countdown = leftMs === undefined ? '' : ` Announcing in ${Math.ceil(leftMs / 1000)} s.`;
    return textLine(say.meetingText(view) + countdown);
  }
  if (phase === 'aiming')
    return [{ text: 'Your turn. ', tone: 'good' }, { text: choiceText(view) }];
  const status =
    phase === 'fired'
      ? `Fired at ${required(target)}, waiting for the answer.`
      : "Opponent's turn.";
  return [{ text: status }, { text: typed && ` Next: ${typed}_` }];
}

/** The classic game's screen, `waitedMs` into the view's wait. */
export function classicFrame(view: View, waitedMs: number): Frame {
  const { phase, helm, wait } = view;
  const series = required(view.series);
  const title = titleLine(view, series);
  if (series.arrangement) return arrangeFrame(view.rules, series.arrangement, title);

  const isInPlay = view.isPlaying && !view.ending && !view.failure;
  const canAim = isInPlay && !series.isAuto;
  const chances = isInPlay && helm.showsHints ? chancesAfter(view.theirs.shots) : undefined;
  const isWaiting = wait && (phase === 'listening' || phase === 'announced');
  const leftMs = isWaiting ? Math.max(0, wait.lengthMs - waitedMs) : undefined;
  const keys = textLine(canAim ? PLAYING_KEYS : 'Ctrl-C quits', 'faint');
  return {
    lines: [
      title,
      ...boardLines(view, { cursor: canAim ? helm.cursor : undefined, chances }),
      ...messageLines(view, series, chances),
      statusLine(view, series, leftMs),
    ],
    footer: [series.offersRematch ? textLine(REMATCH_KEYS, 'title') : keys],
    columns: CLASSIC_COLUMNS,
    refreshInMs: leftMs ? leftMs % 1000 || 1000 : undefined,
  };
}
