import { allCells, parseCell, rowName, type Cell } from '../../game/cell.js';
import type { Board, GameView } from '../../game/game.js';
import type { Ship } from '../../game/ship.js';
import { fleetStatus, isSunk, wasFiredAt } from '../../game/shot.js';
import { quote } from '../../game/text.js';
import { openHits } from '../../game/wrecks.js';
import type { View } from '../../machines/app/view.js';
import { bestCellsText, chancesOn } from '../hints.js';
import { BESIDE_HELP } from '../lounge/speech.js';
import { markAt, wrecksOn } from '../marks.js';
import { lastShotTexts, NO_SHOT, positionText, shotText } from '../sentences.js';
import type { Look } from './grids.js';
import { IDLE_HELP, WAYS_HELP } from './ways.js';

const PLACING_HELP = [
  'Place your ship: type its three cells, like A1 B2 C3.',
  'They must be neighbours along a row, a column or a diagonal. Rows are A to D, columns 1 to 4.',
];
const HELP = [
  'Type a cell, such as B3, to fire. These cost no turn:',
  'row B, column 4 or cell B7: that part of both grids.',
  'hits: your hits on ships that have not sunk.',
  'fleets: which ships are afloat and which are sunk, and where they lie.',
  'last: the last shot of each side. history: every shot.',
  '? or hint: the three best cells.',
  'grids: both grids.',
  'quiet: stop showing the grids at every turn, or start again.',
];
const SALVO_HELP = [
  'In salvo, name several cells on a line, or one at a time. The last one fires them all.',
  'undo: take the last named cell back.',
];

function rowText(board: Board, cells: readonly Cell[], otherwise: string): string {
  const parts = (['ship', 'hit', 'miss'] as const).flatMap((mark) => {
    const marked = cells.filter((cell) => markAt(board, cell) === mark);
    return marked.length > 0 ? [`${mark} at ${marked.join(', ')}`] : [];
  });
  return parts.length > 0 ? parts.join('; ') : otherwise;
}

function speakCells({ mine, theirs }: GameView, part: string, cells: readonly Cell[]): string[] {
  return [
    `${part}, your opponent's grid: ${rowText(theirs, cells, 'no shots yet')}.`,
    `${part}, your grid: ${rowText(mine, cells, 'all water')}.`,
  ];
}

function speakPart(view: GameView, kind: 'row' | 'column' | 'cell', text: string): string[] {
  const { size } = view.rules;
  const name = text.toUpperCase();
  if (kind === 'cell') {
    const cell = parseCell(text, size);
    return cell.ok ? speakCells(view, `Cell ${cell.value}`, [cell.value]) : [cell.reason];
  }
  const cells = allCells(size).filter(
    (cell) => (kind === 'row' ? cell[0] : cell.slice(1)) === name,
  );
  if (cells.length > 0)
    return speakCells(view, `${kind === 'row' ? 'Row' : 'Column'} ${name}`, cells);
  const range = kind === 'row' ? `row A to row ${rowName(size - 1)}` : `column 1 to column ${size}`;
  return [`There is no ${kind} ${quote(text)}: say ${range}.`];
}

/** Where a ship lies, and where it has been hit, as far as the player knows. */
function berthText(ship: Ship | undefined, { shots }: Board): string {
  if (!ship) return '';
  const hits = ship.cells.filter((cell) => wasFiredAt(cell, shots));
  const damage = hits.length > 0 && !isSunk(ship, shots) ? `, hit at ${hits.join(' and ')}` : '';
  return ` (${positionText(ship)}${damage})`;
}

function fleetText({ rules }: GameView, board: Board): string {
  const known = board.fleet.length > 0 ? board.fleet : wrecksOn(rules, board);
  const ships = fleetStatus(rules, board.shots).map((status) => {
    const ship = known.find(
      ({ name, cells }) => name === status.name && cells.length === status.length,
    );
    return `${status.name} ${status.isSunk ? 'sunk' : 'afloat'}${berthText(ship, board)}`;
  });
  const hits = new Set(
    board.shots.filter((shot) => shot.result !== 'miss').map((shot) => shot.cell),
  );
  return `${ships.join(', ')}. Cells hit: ${hits.size}.`;
}

function speakHelp({ phase, rules, session, lounge }: View): string[] {
  if (phase === 'choosingStart') return [...PLACING_HELP, ...WAYS_HELP];
  // The game is over, and the question about what follows is asked again.
  if (session?.offers.length) return IDLE_HELP;
  const chat = session?.hasChat ? ['say good luck: chat.'] : [];
  return [
    ...HELP,
    ...(rules.hasVolleys ? SALVO_HELP : []),
    ...chat,
    ...(lounge ? [BESIDE_HELP] : []),
    ...WAYS_HELP,
  ];
}

/** The answer to the question just asked in line mode. */
export function speakAnswer({ grids }: Look, view: View): string[] {
  const { rules, mine, theirs, moves, player } = view;
  const { question } = view.input;
  switch (question?.kind) {
    case 'row':
    case 'column':
    case 'cell':
      return speakPart(view, question.kind, question.text);
    case 'fleets':
      return [`Your fleet: ${fleetText(view, mine)}`, `Their fleet: ${fleetText(view, theirs)}`];
    case 'hits': {
      const cells = openHits(rules, theirs.shots);
      return [
        cells.length > 0
          ? `Hits that are not yet sunk: ${cells.join(', ')}.`
          : 'You have no hit that is not yet sunk.',
      ];
    }
    case 'last':
      return moves.length > 0 ? lastShotTexts(view) : [NO_SHOT];
    case 'history':
      return moves.length > 0
        ? moves.map(({ by, shot }, index) => `${index + 1}. ${shotText(by === player, shot)}`)
        : [NO_SHOT];
    case 'hint':
      return [bestCellsText(chancesOn(view))];
    case 'grids':
      return grids(view);
    case 'undo':
      return rules.hasVolleys ? [] : ['Only a cell of a salvo can be taken back.'];
    case 'say':
      return view.table || view.lounge ? [] : ['Only a game through a referee has chat.'];
    case 'help':
      return speakHelp(view);
    default:
      return [];
  }
}
