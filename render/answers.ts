import { gridRows, rowName, type Cell } from '../game/cell.js';
import type { Board, GameView } from '../game/game.js';
import { fleetStatus } from '../game/shot.js';
import { quote } from '../game/text.js';
import type { View } from '../machines/player/view.js';
import { markAt } from './boards.js';
import { bestCellsText, type Chances } from './hints.js';
import { lastShotTexts } from './sentences.js';

/** All that line mode does differently for one game. */
export interface Look {
  readonly grids: (view: GameView) => string[];
  readonly chances: (view: GameView) => Chances;
  /** What the grids' marks mean. With one, a game starts with an introduction. */
  readonly legend?: string;
}

const HELP = [
  'Type a cell, such as B3, to fire. These cost no turn:',
  'row B: that row of both grids.',
  'fleets: which ships are afloat and which are sunk.',
  'last: the last shot of each side.',
  '? or hint: the three best cells.',
  'grids: both grids.',
  'quiet: stop showing the grids at every turn, or start again.',
];
const SALVO_HELP = [
  'In salvo, name several cells on a line, or one at a time. The last one fires them all.',
  'undo: take the last named cell back.',
];
const TABLE_HELP = ['say good luck: chat.', 'resign or quit: give up, and leave.'];

function rowText(board: Board, cells: readonly Cell[], otherwise: string): string {
  const parts = (['ship', 'hit', 'miss'] as const).flatMap((mark) => {
    const marked = cells.filter((cell) => markAt(board, cell) === mark);
    return marked.length > 0 ? [`${mark} at ${marked.join(', ')}`] : [];
  });
  return parts.length > 0 ? parts.join('; ') : otherwise;
}

function speakRow({ rules, mine, theirs }: GameView, letter: string): string[] {
  const name = letter.toUpperCase();
  const cells = gridRows(rules.size).find((_, row) => rowName(row) === name);
  if (!cells) {
    return [`There is no row ${quote(letter)}: say row A to row ${rowName(rules.size - 1)}.`];
  }
  return [
    `Row ${name}, your opponent's grid: ${rowText(theirs, cells, 'no shots yet')}.`,
    `Row ${name}, your grid: ${rowText(mine, cells, 'all water')}.`,
  ];
}

function fleetText({ rules }: GameView, { shots }: Board): string {
  const ships = fleetStatus(rules, shots).map(
    ({ name, isSunk }) => `${name} ${isSunk ? 'sunk' : 'afloat'}`,
  );
  const hits = new Set(shots.filter((shot) => shot.result !== 'miss').map((shot) => shot.cell));
  return `${ships.join(', ')}. Cells hit: ${hits.size}.`;
}

/** The answer to the question just asked in line mode. */
export function speakAnswer({ grids, chances }: Look, view: View): string[] {
  const { mine, theirs } = view;
  const { question, isQuiet } = view.helm;
  switch (question?.kind) {
    case 'row':
      return speakRow(view, question.letter);
    case 'fleets':
      return [`Your fleet: ${fleetText(view, mine)}`, `Their fleet: ${fleetText(view, theirs)}`];
    case 'last': {
      const lines = lastShotTexts(view);
      return lines.length > 0 ? lines : ['No shot has been fired yet.'];
    }
    case 'hint':
      return [bestCellsText(chances(view))];
    case 'grids':
      return grids(view);
    case 'quiet':
      return [isQuiet ? 'The grids are off. Type grids to get them once.' : 'The grids are on.'];
    case 'undo':
      return view.rules.hasVolleys ? [] : ['Only a cell of a salvo can be taken back.'];
    case 'say':
    case 'resign':
      return view.table ? [] : ['Only a game through a referee has that. Ctrl-C quits.'];
    default:
      return [
        ...HELP,
        ...(view.rules.hasVolleys ? SALVO_HELP : []),
        ...(view.table ? TABLE_HELP : []),
        'help: this list. Ctrl-C quits.',
      ];
  }
}
