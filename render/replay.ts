import { endingOf, viewOf, type GameView } from '../game/game.js';
import type { ReplayView } from '../machines/replay.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { boardLines, CLASSIC_COLUMNS, spokenGrids } from './classic-grid.js';
import { textLine, type Frame } from './frame.js';
import { shotText } from './sentences.js';

const KEYS = 'Right or Space: next   Left: back   Down, Up: ten moves   Q quits';

export const CUT_SHORT = 'The trace ends here, before the game was over.';

function endingLines({ ending, player }: GameView): string[] {
  return ending ? [ending.winner === player ? 'You won.' : 'You lost.'] : [];
}

/** The wire never tells where the ships are, so the grids show only shots. */
export function replayFrame(view: ReplayView): Frame {
  const { move, player } = view;
  const place = `Replay: game ${view.gameNumber}, move ${view.shown} of ${view.total}`;
  return {
    lines: [
      [{ text: 'Battleship  ', tone: 'title' }, { text: place }],
      ...boardLines(view),
      [],
      textLine(move ? shotText(move.by === player, move.shot) : 'No shot has been fired yet.'),
      textLine(endingLines(view)[0] ?? (view.shown === view.total ? CUT_SHORT : ''), 'title'),
    ],
    footer: [textLine(KEYS, 'faint')],
    columns: CLASSIC_COLUMNS,
  };
}

/** Line mode's account of one game, with the grids after each move. */
export function speakGame(
  { game, player }: RecordedGame,
  number: number,
): { lines: string[]; isOver: boolean } {
  const moves = game.moves.flatMap(({ by, shot }, index) => {
    const view = viewOf({ ...game, moves: game.moves.slice(0, index + 1) }, player);
    return [shotText(by === player, shot), ...spokenGrids(view), ...endingLines(view)];
  });
  return { lines: [`Game ${number}.`, ...moves], isOver: endingOf(game) !== null };
}
