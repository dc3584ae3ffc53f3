import { endingOf, viewOf, type GameView } from '../game/game.js';
import type { ReviewView } from '../machines/app/view.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import {
  SMALL_WINDOW,
  textLine,
  type Frame,
  type KeyList,
  type Line,
  type WindowSize,
} from './frame.js';
import { boardBands } from './frames/boards.js';
import type { Aim } from './grid/cells.js';
import { layoutFor } from './frames/layout.js';
import { firstRows, framed } from './frames/panel.js';
import { NO_SHOT, shotText } from './sentences.js';
import { CLASSIC_LOOK } from './speech/grids.js';

const COACH_ROWS = 4;

export const CUT_SHORT = 'The trace ends here, before the game was over.';

export const STEPPING_KEYS: KeyList = [
  ['Right, Enter', 'the next step, as does Space'],
  ['Left', 'the one before'],
  ['Down, Up', 'ten steps on, or back'],
  ['Q', 'quit'],
];

export function endingLines({ ending, player }: GameView): string[] {
  return ending ? [ending.winner === player ? 'You won.' : 'You lost.'] : [];
}

export interface Commentary {
  readonly title: string;
  readonly aim?: Aim;
  /** A review shows one shot at a time, so it has no log, and the coach has four lines. */
  readonly isCoached?: boolean;
  readonly lines: (columns: number) => readonly Line[];
  readonly status?: Line;
  readonly footer: string;
  readonly keys: KeyList;
}

/** The screen of `replay` and of `review`. */
export function steppingFrame(view: GameView, window: WindowSize, said: Commentary): Frame {
  const needs = said.isCoached ? { hasLog: false, messageRows: COACH_ROWS } : {};
  const layout = layoutFor(view.rules, window, needs);
  const bands = boardBands(view, layout, { theirs: said.aim });
  const lines = firstRows(said.lines(layout.textColumns), layout.messageRows);
  const notes = { title: said.isCoached ? 'Coach' : 'This move', lines };
  return {
    lines: [
      [{ text: 'Battleship  ', tone: 'title' }, { text: said.title }],
      ...framed([...bands, [notes]], layout.columns, said.status),
    ],
    footer: [textLine(said.footer, 'faint')],
    columns: layout.columns + 1,
    keys: said.keys,
  };
}

/** The wire never tells where the ships are, so the grids show only shots. */
export function replayFrame(view: ReviewView, window = SMALL_WINDOW): Frame {
  const move = view.moves.at(-1);
  return steppingFrame(view, window, {
    title: `Replay: game ${view.step.game + 1}, move ${view.shown} of ${view.total}`,
    lines: () => [
      textLine(move ? shotText(move.by === view.player, move.shot) : NO_SHOT),
      textLine(endingLines(view)[0] ?? (view.shown === view.total ? CUT_SHORT : ''), 'title'),
    ],
    footer: 'Right or Space: next   Left: back   Down, Up: ten   Escape: menu   Q quits',
    keys: [...STEPPING_KEYS, ['Escape, M', 'the menu']],
  });
}

/** Line mode's account of one game, with the grids after each move. */
export function speakGame(
  { game, player }: RecordedGame,
  number: number,
): { lines: string[]; isOver: boolean } {
  const moves = game.moves.flatMap(({ by, shot }, index) => {
    const view = viewOf({ ...game, moves: game.moves.slice(0, index + 1) }, player);
    return [shotText(by === player, shot), ...CLASSIC_LOOK.grids(view), ...endingLines(view)];
  });
  return { lines: [`Game ${number}.`, ...moves], isOver: endingOf(game) !== null };
}
