import { collidingShips } from '../../game/arrangement.js';
import type { Rules } from '../../game/rules.js';
import type { Arrangement, View } from '../../machines/app/view.js';
import { textLine, wrapped, type Frame, type Line } from '../frame.js';
import { arrangingAdvice } from '../sentences.js';
import { hullTone, shipTile, waterBeside, type Tiles } from './cells.js';
import { ARRANGING_KEYS } from './keys.js';
import type { Layout } from './layout.js';
import { framed } from './panel.js';
import { chatLines, loungeNews, messagePanel, promptLine } from './prompts.js';
import { gridLines } from './tiles.js';

const MESSAGE_ROWS = 6;

function arrangedTiles(rules: Rules, { fleet, selected }: Arrangement, layout: Layout): Tiles {
  return (cell) => {
    const [ship, other] = fleet.filter(({ cells }) => cells.includes(cell));
    if (!ship)
      return waterBeside(rules, () => fleet[0] && shipTile(fleet[0], 'sight', cell, layout));
    const isSelected = fleet[selected]?.cells.includes(cell);
    const tone = other ? 'fire' : isSelected ? 'sight' : hullTone(rules, ship.name);
    const tile = shipTile(ship, tone, cell, layout);
    if (other) return { ...tile, mark: '!', hidesMark: false };
    return isSelected && !layout.hasArt ? { ...tile, brackets: '[]' } : tile;
  };
}

export function arrangeFrame(
  view: View,
  arrangement: Arrangement,
  layout: Layout,
  title: Line,
): Frame {
  const { fleet, selected, refusal } = arrangement;
  const colliding = collidingShips(fleet);
  const list = fleet.map((ship, index): Line => [
    {
      text: ` ${index === selected ? '▶' : ' '} ${index + 1} ${ship.name.padEnd(17)}`,
      key: `${index + 1}`,
    },
    { text: '■'.repeat(ship.cells.length).padEnd(6), tone: 'ship' },
    { text: colliding.includes(ship) ? 'overlaps' : '', tone: 'bad' },
  ]);
  const tiles = arrangedTiles(view.rules, arrangement, layout);
  const grid = gridLines(view.rules.size, layout, tiles, { takesClicks: true });
  const advice = refusal?.reason ?? loungeNews(view).at(-1) ?? arrangingAdvice(view) ?? '';
  const messages = messagePanel(view, layout.textColumns, MESSAGE_ROWS, (columns, rows) => {
    const news = wrapped(advice, columns, 'warning').slice(0, 2);
    return [...chatLines(view, columns, rows - news.length), ...news];
  });
  const board = { title: 'Arrange your fleet', lines: grid };
  return {
    lines: [
      title,
      ...framed([[board, { title: 'Ships', lines: list }], [messages]], layout.columns),
    ],
    footer: [promptLine(view, layout.columns) ?? textLine('', 'faint')],
    columns: layout.columns + 1,
    keys: ARRANGING_KEYS,
  };
}
