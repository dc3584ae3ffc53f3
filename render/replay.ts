import { CLASSIC } from '../game/rules.js';
import type { ReplayContext } from '../machines/replay.js';
import type { Move } from '../protocol/recorded-moves.js';
import { myShotText, theirShotText, type Boards } from './boards.js';
import { boardLines, CLASSIC_COLUMNS, spokenGrids } from './classic-grid.js';
import { textLine, type Frame } from './frame.js';

const KEYS = 'Right or Space: next   Left: back   Down, Up: ten moves   Q quits';

/** The wire never tells where the ships are, so the grids show only shots. */
function boardsAfter({ moves, shown }: ReplayContext): Boards {
  const played = moves.slice(0, shown).filter((move) => move.game === moves[shown - 1]?.game);
  const board = (isMine: boolean): Boards['mine'] => ({
    fleet: [],
    shots: played.filter((move) => move.isMine === isMine).map((move) => move.shot),
  });
  return { rules: CLASSIC, mine: board(false), theirs: board(true) };
}

function moveText(move: Move): string {
  return (move.isMine ? myShotText : theirShotText)(move.shot);
}

function endingLines({ moves, shown }: ReplayContext): string[] {
  const move = moves[shown - 1];
  if (move?.shot.result === 'gameOver') return [move.isMine ? 'You won.' : 'You lost.'];
  return shown === moves.length ? ['The trace ends here, before the game was over.'] : [];
}

export function replayFrame({ context }: { context: ReplayContext }): Frame {
  const move = context.moves[context.shown - 1];
  const place = `Replay: game ${move?.game ?? 1}, move ${context.shown} of ${context.moves.length}`;
  return {
    lines: [
      [{ text: 'Battleship  ', tone: 'title' }, { text: place }],
      ...boardLines(boardsAfter(context)),
      [],
      textLine(move ? moveText(move) : 'No shot has been fired yet.'),
      textLine(endingLines(context).join(''), 'title'),
    ],
    footer: [textLine(KEYS, 'faint')],
    columns: CLASSIC_COLUMNS,
  };
}

/** Line mode's account of the last move shown. */
export function speakMove(context: ReplayContext): string[] {
  const { moves, shown } = context;
  const move = moves[shown - 1];
  if (!move) return endingLines(context);
  const heading = move.game === moves[shown - 2]?.game ? [] : [`Game ${move.game}.`];
  return [
    ...heading,
    moveText(move),
    ...spokenGrids(boardsAfter(context)),
    ...endingLines(context),
  ];
}
