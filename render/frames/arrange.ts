import { collidingShips } from '../../game/arrangement.js';
import type { Cell } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import type { Arrangement } from '../../machines/app/view.js';
import { sideBySide, textLine, wrap, type Frame, type Line } from '../frame.js';
import { GAP, hullTone, WATER, type Layout } from './boards.js';
import { ARRANGING_KEYS } from './keys.js';
import { gridLines, type Tile } from './tiles.js';

const FOOTER = 'Arrows or a click move   Space turns   Tab next ship   Enter starts   / keys';
const LOUNGE_FOOTER =
  'Arrows move   Space turns   Tab next   Enter starts   / keys   Escape: lounge';

export const CHAT_ROWS = 4;

interface Surround {
  readonly title: Line;
  readonly advice?: string;
  readonly chat?: readonly Line[];
  /** Whether Escape leads to a lounge. */
  readonly hasWayBack?: boolean;
}

export function arrangeFrame(
  rules: Rules,
  { fleet, selected, refusal, hasChat }: Arrangement,
  layout: Layout,
  { title, advice = '', chat = [], hasWayBack }: Surround,
): Frame {
  function tileAt(cell: Cell): Tile {
    const [ship, other] = fleet.filter(({ cells }) => cells.includes(cell));
    if (!ship) return WATER;
    const isSelected = fleet[selected]?.cells.includes(cell);
    const tone = other ? 'fire' : isSelected ? 'sight' : hullTone(rules, ship.name);
    return {
      mark: other ? '!' : ship.name.charAt(0),
      tone: 'ink',
      ground: 'sea',
      hull: { tone, cells: ship.cells },
      brackets: isSelected ? '[]' : undefined,
    };
  }
  const colliding = collidingShips(fleet);
  const list = fleet.map((ship, index): Line => [
    {
      text: `${index === selected ? '▶' : ' '} ${index + 1} ${ship.name.padEnd(17)}`,
      key: `${index + 1}`,
    },
    { text: '■'.repeat(ship.cells.length).padEnd(6), tone: 'ship' },
    { text: colliding.includes(ship) ? 'overlaps' : '', tone: 'bad' },
  ]);
  const buttons = [
    { text: ' Start ', isReversed: true, key: '\r' },
    { text: '  ' },
    { text: ' Shuffle ', isReversed: true, key: 's' },
  ];
  const grid = gridLines(rules.size, layout, tileAt, { takesClicks: true });
  return {
    lines: [
      title,
      textLine('   Arrange your fleet', 'title'),
      ...sideBySide(grid, [[], ...list, [], [{ text: '  ' }, ...buttons]], layout.panel + GAP),
      [],
      ...wrap(refusal?.reason ?? advice, layout.columns, 2, 'warning'),
      ...Array.from({ length: Math.max(CHAT_ROWS, chat.length) }, (_, row) => chat[row] ?? []),
    ],
    footer: [textLine(hasWayBack ? LOUNGE_FOOTER : FOOTER, 'faint')],
    columns: layout.columns + 1,
    keys: hasChat ? [...ARRANGING_KEYS, ['Words, Enter', 'chat']] : ARRANGING_KEYS,
  };
}
