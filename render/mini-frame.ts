import { gridRows, type Cell } from '../game/cell.js';
import { otherPlayer, type GameView } from '../game/game.js';
import { wasFiredAt } from '../game/shot.js';
import { miniChances } from '../game/strategies/mini.js';
import type { Phase, View } from '../machines/player/view.js';
import type { Look } from './answers.js';
import { MARK_TONES, markAt, type Mark } from './boards.js';
import { chatLines, promptLine } from './chat.js';
import {
  plainText,
  sideBySide,
  textLine,
  wrapped,
  type Frame,
  type Line,
  type Span,
} from './frame.js';
import {
  clockText,
  endingText,
  hasSeveralGames,
  lastShotTexts,
  meetingText,
  noticeText,
  opponentName,
  scoreText,
} from './sentences.js';

const MINI_COLUMNS = 60;
const ASIDE_COLUMN = 17;
const SYMBOLS: Readonly<Record<Mark, string>> = { water: ' ', ship: 'x', hit: 'H', miss: 'M' };
const WAITING_KEYS = 'Arrows move   Ctrl-C quits';
const SPENT_KEYS = 'Already shot here   Arrows or a click aim   Ctrl-C quits';

type Side = 'mine' | 'theirs';

type Prompts = Partial<Record<Phase, readonly [status: string, keys: string, cursorOn: Side]>>;

export const PLACING_PROMPTS: Prompts = {
  choosingStart: [
    'Choose where your ship starts.',
    'Arrows move   Space picks the start   Ctrl-C quits',
    'mine',
  ],
  turning: ['Turn your ship.', 'Left and Right turn   Space confirms   Escape goes back', 'mine'],
};

const PROMPTS: Prompts = {
  ...PLACING_PROMPTS,
  waiting: ['Waiting for your opponent.', WAITING_KEYS, 'theirs'],
  aiming: ['Your turn.', 'Arrows or a click aim   Space fires   Ctrl-C quits', 'theirs'],
  fired: ['Waiting for the referee.', WAITING_KEYS, 'theirs'],
  catchingUp: ['Waiting for the referee.', WAITING_KEYS, 'theirs'],
  theirTurn: ["Opponent's turn.", WAITING_KEYS, 'theirs'],
};

/** Both grids, one under the other. The cursor changes no character of them. */
function miniGrids(view: GameView, cursorOn?: Side, cursor?: Cell): Line[] {
  const rule = textLine(`${'+-'.repeat(view.rules.size)}+`);
  function grid(title: string, side: Side): Line[] {
    const spansOf = (cell: Cell): Span[] => {
      const mark = markAt(view[side], cell);
      const tone = mark === 'water' ? undefined : MARK_TONES[mark];
      const isCursor = side === cursorOn && cell === cursor;
      return [
        { text: '|' },
        { text: SYMBOLS[mark], tone, isCursor, ...(side === 'theirs' && { cell }) },
      ];
    };
    const rows = gridRows(view.rules.size).map((cells) => [
      ...cells.flatMap(spansOf),
      { text: '|' },
    ]);
    return [textLine(title, 'title'), rule, ...rows.flatMap((row) => [row, rule])];
  }
  return [...grid('Your ship:', 'mine'), ...grid('Your opponent:', 'theirs')];
}

export const MINI_LOOK: Look = {
  grids: (view) => plainText(miniGrids(view)),
  chances: ({ theirs }) => miniChances(theirs.shots),
};

/** It offers only a shot that will be taken. */
function keysFor({ phase, helm, theirs }: View, usual: string): string {
  if (phase !== 'aiming') return usual;
  if (helm.typed) return 'Type a cell + Enter   Escape clears   Ctrl-C quits';
  return wasFiredAt(helm.cursor, theirs.shots) ? SPENT_KEYS : usual;
}

export function connectingFrame(view: View): Frame {
  return {
    lines: [textLine(view.phase ? meetingText(view) : '')],
    footer: [],
    columns: MINI_COLUMNS,
  };
}

/** Beside the grids, so that it never asks for a larger window. */
function asideLines(view: View): Line[] {
  const { table, series, player } = view;
  const facts = [
    table?.names[otherPlayer(player)] && `Against ${opponentName(view)}`,
    series && hasSeveralGames(series) && scoreText(series),
    clockText(view),
  ];
  const columns = MINI_COLUMNS - ASIDE_COLUMN;
  return [
    ...facts.flatMap((fact) => (fact ? wrapped(fact, columns, 'faint') : [])),
    ...chatLines(view, columns).slice(-12),
  ];
}

/** The mini game's screen. */
export function miniFrame(view: View): Frame {
  const { phase, ending, notice, player, table } = view;
  if (!view.isPlaying) return connectingFrame(view);
  const isAuto = view.series?.isAuto;
  const [prompt, keys, cursorOn] = (phase && PROMPTS[phase]) ?? [];
  const typed = cursorOn === 'theirs' && view.helm.typed ? ` Fire at: ${view.helm.typed}_` : '';
  const room =
    table?.room && view.mine.shots.length + view.theirs.shots.length === 0
      ? [`Room: ${table.room}`]
      : [];
  const news = notice
    ? textLine(noticeText(notice), 'warning')
    : textLine([...room, ...lastShotTexts(view)].join(' '));
  const status = ending
    ? textLine(endingText(view), ending.winner === player ? 'good' : 'bad')
    : textLine(
        prompt ? `Player ${player}: ${prompt}${typed}` : '',
        phase === 'aiming' ? 'good' : undefined,
      );
  const grids = miniGrids(view, isAuto ? undefined : cursorOn, view.helm.cursor);
  const aside = asideLines(view);
  return {
    lines: [
      ...(aside.length > 0 ? sideBySide(grids, aside, ASIDE_COLUMN) : grids),
      view.failure ? [] : news,
      status,
    ],
    footer: [
      promptLine(view, MINI_COLUMNS) ??
        textLine(keys && !isAuto && !ending ? keysFor(view, keys) : 'Ctrl-C quits', 'faint'),
    ],
    columns: MINI_COLUMNS,
  };
}
