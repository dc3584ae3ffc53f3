// The mini game's screen. Its grids are fixed to the character, so all else stands outside them.
import { gridRows, rowName, type Cell } from '../../game/cell.js';
import { otherPlayer, type GameView } from '../../game/game.js';
import { wasFiredAt } from '../../game/shot.js';
import type { Phase, View } from '../../machines/app/view.js';
import {
  plainText,
  sideBySide,
  textLine,
  wrapped,
  type Frame,
  type Line,
  type Span,
  type Tone,
} from '../frame.js';
import { countdownText, hurryText, limitText } from '../clock.js';
import { bestCellsText, chancesOn, heatOf } from '../hints.js';
import { markAt, type Mark } from '../marks.js';
import * as say from '../sentences.js';
import type { Look } from '../speech/grids.js';
import { gameKeys } from './keys.js';
import { chatLines, connectingFrame, promptLine } from './prompts.js';

const COLUMNS = 60;
const ASIDE_COLUMN = 18;
const CHAT_ROWS = 6;
const SYMBOLS: Readonly<Record<Mark, string>> = { water: ' ', ship: 'x', hit: 'H', miss: 'M' };
const TONES: Readonly<Partial<Record<Mark, Tone>>> = { ship: 'good', hit: 'hit', miss: 'miss' };
const WAITING_KEYS = 'Arrows move   / keys   Ctrl-C quits';
const SPENT_KEYS = 'Arrows aim at a new cell   ? hints   / keys   Ctrl-C quits';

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
  aiming: ['Your turn.', 'Arrows aim   Space fires   ? hints   / keys   Ctrl-C quits', 'theirs'],
  fired: ['Waiting for the referee.', WAITING_KEYS, 'theirs'],
  catchingUp: ['Waiting for the referee.', WAITING_KEYS, 'theirs'],
  theirTurn: ["Opponent's turn.", WAITING_KEYS, 'theirs'],
};

const TITLES = { mine: 'Your ship:', theirs: 'Your opponent:' };

/** Neither the cursor nor a hint changes a character of it. */
function gridLines(view: GameView, side: Side, look?: (cell: Cell) => Partial<Span>): Line[] {
  const rule = textLine(`${'+-'.repeat(view.rules.size)}+`);
  const spansOf = (cell: Cell): Span[] => {
    const mark = markAt(view[side], cell);
    const tone = mark === 'hit' && side === 'theirs' ? 'score' : TONES[mark];
    return [{ text: '|' }, { text: SYMBOLS[mark], tone, ...look?.(cell) }];
  };
  const rows = gridRows(view.rules.size).map((cells) => [...cells.flatMap(spansOf), { text: '|' }]);
  return [rule, ...rows.flatMap((row) => [row, rule])];
}

export const MINI_LOOK: Look = {
  grids: (view) =>
    (['mine', 'theirs'] as const).flatMap((side) => [
      TITLES[side],
      ...plainText(gridLines(view, side)),
    ]),
};

function showsHints({ input, ending, phase }: View): boolean {
  return input.showsHints && !ending && !(phase && PLACING_PROMPTS[phase]);
}

function labelledGrid(view: View, side: Side, cursor?: Cell): Line[] {
  const chances = side === 'theirs' && showsHints(view) ? chancesOn(view) : undefined;
  const heat = chances && heatOf(chances);
  const look = (cell: Cell): Partial<Span> => {
    const chance = chances?.get(cell);
    return {
      isReversed: cell === cursor,
      cell: cursor && cell,
      ...(heat && chance && { ground: `heat${heat(chance)}` }),
    };
  };
  const label = (text: string, isLit: boolean): Line => [{ text, tone: isLit ? 'title' : 'faint' }];
  const numbers = Array.from({ length: view.rules.size }, (_, column) => `${column + 1}`);
  return [
    textLine(TITLES[side], 'title'),
    [{ text: '  ' }, ...numbers.flatMap((text) => label(` ${text}`, text === cursor?.slice(1)))],
    ...gridLines(view, side, look).map((line, index) => {
      const name = index % 2 ? rowName((index - 1) / 2) : ' ';
      return [...label(`${name} `, name === cursor?.[0]), ...line];
    }),
  ];
}

/** It offers only a shot that will be taken. */
function keysFor({ phase, input, theirs }: View, usual: string): string {
  if (phase !== 'aiming') return usual;
  if (input.typed) return 'Type a cell + Enter   Escape clears   Ctrl-C quits';
  return wasFiredAt(input.cursor, theirs.shots) ? SPENT_KEYS : usual;
}

/** Beside the grids, so that it never asks for a larger window. */
function asideLines(view: View): Line[] {
  const { table, session, player, notice, ending } = view;
  const columns = COLUMNS - ASIDE_COLUMN;
  const paragraph = (tone: Tone | undefined, ...texts: (string | false | undefined)[]): Line[] => {
    const lines = texts.flatMap((text) => (text ? wrapped(text, columns, tone) : []));
    return lines.length > 0 ? [[], ...lines] : [];
  };
  return [
    ...paragraph(
      'faint',
      table?.room && `Room: ${table.room}`,
      table?.names[otherPlayer(player)] && `Against ${say.opponentName(view)}`,
      session && say.hasSeveralGames(session) && say.scoreText(session),
      countdownText(view) ?? limitText(view),
    ),
    ...paragraph(
      undefined,
      ...say.lastShotTexts(view),
      !!ending && view.moves.length > 0 && say.accuracyText(view),
    ),
    ...paragraph(
      'warning',
      showsHints(view) && bestCellsText(chancesOn(view)),
      hurryText(view),
      say.absenceText(view) ?? (!!notice && !view.failure && say.noticeText(notice)),
      say.rematchLimitText(view),
    ),
    [],
    ...chatLines(view, columns, CHAT_ROWS),
  ];
}

function statusLine(view: View, prompt?: string): Line {
  const { phase, ending, player, input, session } = view;
  if (ending)
    return textLine(say.endingText(view, COLUMNS), ending.winner === player ? 'good' : 'bad');
  const typed =
    input.typed && !(phase && PLACING_PROMPTS[phase]) ? ` Fire at: ${input.typed}_` : '';
  return textLine(
    prompt ? `${session?.name || `Player ${player}`}: ${prompt}${typed}` : '',
    phase === 'aiming' ? 'good' : undefined,
  );
}

export function miniFrame(view: View): Frame {
  if (!view.isPlaying) return connectingFrame(view);
  const [prompt, keys, cursorOn] = (view.phase && PROMPTS[view.phase]) ?? [];
  const canAct = !view.session?.isAuto && !view.ending;
  const grids = (['mine', 'theirs'] as const).flatMap((side) =>
    labelledGrid(view, side, canAct && side === cursorOn ? view.input.cursor : undefined),
  );
  const footer = textLine(keys && canAct ? keysFor(view, keys) : 'Ctrl-C quits', 'faint');
  return {
    lines: [
      ...sideBySide(grids, asideLines(view).slice(-grids.length), ASIDE_COLUMN),
      statusLine(view, prompt),
    ],
    footer: [promptLine(view, COLUMNS) ?? footer],
    columns: COLUMNS,
    keys: gameKeys(view),
  };
}
