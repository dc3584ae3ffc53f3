import type { ReplayView } from '../machines/replay.js';
import { boardLines, CLASSIC_COLUMNS, spokenGrids } from './classic-grid.js';
import { textLine, type Frame } from './frame.js';
import { shotText } from './sentences.js';

const KEYS = 'Right or Space: next   Left: back   Down, Up: ten moves   Q quits';

function endingLines({ ending, player, shown, total }: ReplayView): string[] {
  if (ending) return [ending.winner === player ? 'You won.' : 'You lost.'];
  return shown === total ? ['The trace ends here, before the game was over.'] : [];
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
      textLine(endingLines(view).join(''), 'title'),
    ],
    footer: [textLine(KEYS, 'faint')],
    columns: CLASSIC_COLUMNS,
  };
}

/** Line mode's account of the last move shown. */
export function speakMove(view: ReplayView): string[] {
  const { move, player, mine, theirs } = view;
  if (!move) return endingLines(view);
  const heading = mine.shots.length + theirs.shots.length === 1 ? [`Game ${view.gameNumber}.`] : [];
  return [
    ...heading,
    shotText(move.by === player, move.shot),
    ...spokenGrids(view),
    ...endingLines(view),
  ];
}
