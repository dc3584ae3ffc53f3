import { collidingShips } from '../game/arrangement.js';
import type { Cell } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import type { Arrangement } from '../machines/player/view.js';
import { cellSpan, CLASSIC_COLUMNS, gridLines, PANEL_WIDTH } from './classic-grid.js';
import { sideBySide, textLine, wrap, type Frame, type Line, type Span } from './frame.js';

export function arrangeFrame(
  rules: Rules,
  arrangement: Arrangement,
  title: Line,
  advice = '',
): Frame {
  const { fleet, selected, refusal } = arrangement;
  const keys = `Arrows move  Space turns  Tab or 1-${fleet.length} picks a ship  S shuffles  Enter starts`;
  function spanOf(cell: Cell): Span {
    const here = fleet.filter((ship) => ship.cells.includes(cell));
    const isSelected = here.some((ship) => ship === fleet[selected]);
    const span: Span =
      here.length > 1 ? { text: ' ! ', tone: 'bad' } : cellSpan({ fleet, shots: [] }, cell);
    return isSelected ? { ...span, text: `[${span.text.charAt(1)}]`, isCursor: true } : span;
  }
  const colliding = collidingShips(fleet);
  const list = fleet.map((ship, index): Line => [
    { text: `${index === selected ? '>' : ' '} ${index + 1} ${ship.name.padEnd(17)}` },
    { text: '#'.repeat(ship.cells.length).padEnd(6), tone: 'ship' },
    { text: colliding.includes(ship) ? 'overlaps' : '', tone: 'bad' },
  ]);
  return {
    lines: [
      title,
      ...sideBySide(gridLines(rules, 'Arrange your fleet', spanOf), [[], [], ...list], PANEL_WIDTH),
      [],
      ...wrap(refusal?.reason ?? advice, CLASSIC_COLUMNS - 1, 2, 'warning'),
    ],
    footer: [textLine(keys, 'faint')],
    columns: CLASSIC_COLUMNS,
  };
}
