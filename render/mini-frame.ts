import { gridRows, type Cell } from '../game/cell.js';
import type { GameView } from '../game/game.js';
import { wasFiredAt } from '../game/shot.js';
import { miniChances } from '../game/strategies/mini.js';
import type { Phase, View } from '../machines/player/view.js';
import type { Look } from './answers.js';
import { MARK_TONES, markAt, type Mark } from './boards.js';
import { plainText, textLine, type Frame, type Line, type Span } from './frame.js';
import { endingText, meetingText, noticeText, shotTexts } from './sentences.js';

const MINI_COLUMNS = 60;
const SYMBOLS: Readonly<Record<Mark, string>> = { water: ' ', ship: 'x', hit: 'H', miss: 'M' };
const WAITING_KEYS = 'Arrows move   Ctrl-C quits';
const SPENT_KEYS = 'Already shot here   Arrows or a click aim   Ctrl-C quits';

type Side = 'mine' | 'theirs';

const PROMPTS: Partial<Record<Phase, readonly [status: string, keys: string, cursorOn: Side]>> = {
  choosingStart: [
    'Choose where your ship starts.',
    'Arrows move   Space picks the start   Ctrl-C quits',
    'mine',
  ],
  turning: ['Turn your ship.', 'Left and Right turn   Space confirms   Escape goes back', 'mine'],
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
  chances: miniChances,
};

/** It offers only a shot that will be taken. */
function keysFor({ phase, helm, theirs }: View, usual: string): string {
  if (phase !== 'aiming') return usual;
  if (helm.typed) return 'Type a cell + Enter   Escape clears   Ctrl-C quits';
  return wasFiredAt(helm.cursor, theirs.shots) ? SPENT_KEYS : usual;
}

/** The mini game's screen. `isAuto` says that the computer plays, so no key is of use. */
export function miniFrame(view: View, isAuto = false): Frame {
  const { phase, ending, notice, player } = view;
  if (phase === 'seeking' || (phase === 'failed' && view.mine.fleet.length === 0)) {
    return { lines: [textLine(meetingText(view))], footer: [], columns: MINI_COLUMNS };
  }
  const [prompt, keys, cursorOn] = (phase && PROMPTS[phase]) ?? [];
  const typed = cursorOn === 'theirs' && view.helm.typed ? ` Fire at: ${view.helm.typed}_` : '';
  const room =
    view.room && view.mine.shots.length + view.theirs.shots.length === 0
      ? [`Room: ${view.room}`]
      : [];
  const news = notice
    ? textLine(noticeText(notice), 'warning')
    : textLine([...room, ...shotTexts(view, -1, -1)].join(' '));
  const status = ending
    ? textLine(endingText(view), ending.winner === player ? 'good' : 'bad')
    : textLine(
        prompt ? `Player ${player}: ${prompt}${typed}` : '',
        phase === 'aiming' ? 'good' : undefined,
      );
  return {
    lines: [
      ...miniGrids(view, isAuto ? undefined : cursorOn, view.helm.cursor),
      view.failure ? [] : news,
      status,
    ],
    footer: [textLine(keys && !isAuto ? keysFor(view, keys) : 'Ctrl-C quits', 'faint')],
    columns: MINI_COLUMNS,
  };
}
