import { openTarget, type GameView } from '../game/game.js';
import { required } from '../game/result.js';
import { hasOneShip } from '../game/rules.js';
import { shipChances } from '../game/strategies/chances.js';
import { miniChances } from '../game/strategies/mini.js';
import { count } from '../game/text.js';
import type { Phase, SeriesView, View } from '../machines/player/view.js';
import { cellIn } from '../protocol/questions.js';
import type { Look } from './answers.js';
import { arrangeFrame } from './arrange-frame.js';
import { chatLines, promptLine } from './chat.js';
import { boardLines, CLASSIC_COLUMNS, LEGEND, spokenGrids } from './classic-grid.js';
import { clip, padded, textLine, wrap, wrapped, type Frame, type Line } from './frame.js';
import { bestCellsText, type Chances } from './hints.js';
import { connectingFrame, PLACING_PROMPTS } from './mini-frame.js';
import * as say from './sentences.js';

const PLAYING_KEYS = 'Type a cell + Enter, arrows + Space, or two clicks   ? hints   Ctrl-C quits';
const TABLE_KEYS = 'Cell + Enter, arrows + Space, or two clicks   ? hints   t chat   Ctrl-C quits';

export const CLASSIC_LOOK: Look = { grids: spokenGrids, chances: chancesOn, legend: LEGEND };

// Every key draws a frame, but the chances change only with the last shot.
const knownChances = new WeakMap<object, Chances>();

function chancesOn({ rules, theirs: { shots } }: GameView): Chances {
  const key = shots.at(-1) ?? rules;
  const chances = knownChances.get(key) ?? (hasOneShip(rules) ? miniChances : shipChances)(shots);
  knownChances.set(key, chances);
  return chances;
}

function titleLine(view: View, series: SeriesView): Line {
  const players = view.isPlaying ? `Player ${view.player} against ${say.opponentName(view)}` : '';
  const showsScore = say.hasSeveralGames(series) || (series.results.length > 0 && !view.ending);
  const aside = showsScore ? say.scoreText(series) : LEGEND;
  const room = CLASSIC_COLUMNS - 13 - aside.length;
  return [
    { text: 'Battleship  ', tone: 'title' },
    { text: padded(clip(players, room - 1), room) },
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
    say.invitation(view) ??
    (view.isPlaying ? undefined : series.warning) ??
    (view.ending ? undefined : say.clockText(view)) ??
    (lastResult && !view.table ? `Last game: ${say.resultText(lastResult)}` : '');
  const chat = chatLines(view, CLASSIC_COLUMNS - 1);
  // The clock is no news, so it gives way.
  const news = text === say.clockText(view) ? '' : text;
  if (chat.length > 0)
    return [[], ...chat, ...wrapped(news, CLASSIC_COLUMNS - 1, 'warning')].slice(-2);
  const lines = wrap(text, CLASSIC_COLUMNS - 1, view.isImplausible ? 1 : 2, 'warning');
  if (view.isImplausible) return [textLine(say.IMPLAUSIBLE, 'warning'), ...lines];
  // Next to the status line, where the player is looking.
  return text.length < CLASSIC_COLUMNS ? lines.toReversed() : lines;
}

/** It offers only a shot that will be taken. */
function choiceText({ rules, theirs, volley, shotsDue, helm: { typed, cursor } }: View): string {
  const isOpen = openTarget(rules, theirs.shots, cellIn(typed || cursor)).ok;
  const isLast = volley.length + 1 === shotsDue;
  if (typed && rules.hasVolleys) return `Add: ${typed}_`;
  if (typed) return `Fire at: ${typed}_  (${isOpen ? 'Enter fires, ' : ''}Escape clears)`;
  if (!isOpen) return `${cursor} is already shot: move, or type a cell.`;
  const undo = volley.length > 0 ? ' Backspace undoes.' : '';
  if (volley.includes(cursor)) return `${cursor} is named.${undo}`;
  return `Space ${isLast ? 'fires at' : 'adds'} ${cursor}.${undo}`;
}

function statusLine(view: View, { results }: SeriesView, leftMs?: number): Line {
  const { phase, volley, shotsDue } = view;
  const { typed } = view.helm;
  if (!phase || view.failure) return [];
  const result = results.at(-1);
  const tone = view.ending?.winner === view.player ? 'good' : 'bad';
  if (view.ending && view.table) return textLine(say.endingText(view), tone);
  if (view.ending) return result ? textLine(say.resultText(result), tone) : [];
  if (!view.isPlaying) {
    const countdown = leftMs === undefined ? '' : ` Announcing in ${Math.ceil(leftMs / 1000)} s.`;
    return textLine(say.meetingText(view) + countdown);
  }
  if (phase === 'aiming') {
    const shots = view.rules.hasVolleys
      ? `: ${count(shotsDue, 'shot')}, ${volley.length} named`
      : '';
    return [{ text: `Your turn${shots}. `, tone: 'good' }, { text: choiceText(view) }];
  }
  const statuses: Partial<Record<Phase, string>> = {
    waiting: `Waiting for your opponent${say.roomText(view)}.`,
    fired: `Fired at ${volley.join(' ')}, waiting for the answer.`,
    catchingUp: 'Waiting for the referee.',
    theirTurn: "Opponent's turn.",
    left: 'You left the game.',
  };
  return [
    { text: statuses[phase] ?? PLACING_PROMPTS[phase]?.[0] ?? '' },
    { text: typed && ` Next: ${typed}_` },
  ];
}

/** The screen of the classic game and of `play`, `waitedMs` into the view's wait. */
export function classicFrame(view: View, waitedMs = 0): Frame {
  const { phase, helm, wait } = view;
  const series = required(view.series);
  const title = titleLine(view, series);
  if (series.arrangement)
    return arrangeFrame(view.rules, series.arrangement, title, say.clockText(view));
  // Only the referee knows which grid to draw.
  if (view.table && !view.isPlaying) return connectingFrame(view);

  const isInPlay = view.isPlaying && !view.ending && !view.failure;
  const canAim = isInPlay && !series.isAuto;
  const chances = isInPlay && helm.showsHints ? chancesOn(view) : undefined;
  const isWaiting = wait && (phase === 'listening' || phase === 'announced');
  const leftMs = isWaiting ? Math.max(0, wait.lengthMs - waitedMs) : undefined;
  const placing = phase && PLACING_PROMPTS[phase];
  const aim = placing
    ? { ownCursor: helm.cursor }
    : { cursor: canAim ? helm.cursor : undefined, chances };
  const keys = placing?.[1] ?? (canAim ? (view.table ? TABLE_KEYS : PLAYING_KEYS) : 'Ctrl-C quits');
  return {
    lines: [
      title,
      ...boardLines(view, { ...aim, volley: view.rules.hasVolleys ? view.volley : [] }),
      ...messageLines(view, series, chances),
      statusLine(view, series, leftMs),
    ],
    footer: [promptLine(view, CLASSIC_COLUMNS) ?? textLine(keys, 'faint')],
    columns: CLASSIC_COLUMNS,
    refreshInMs: leftMs ? leftMs % 1000 || 1000 : undefined,
  };
}
