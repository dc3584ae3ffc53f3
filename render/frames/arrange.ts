import { collidingShips } from '../../game/arrangement.js';
import type { Rules } from '../../game/rules.js';
import type { ArrangeButton, Arrangement, View } from '../../machines/app/view.js';
import { textLine, wrapped, type Frame, type Line } from '../frame.js';
import { arrangingAdvice } from '../sentences.js';
import { hullTone, shipTile, waterBeside, type Tiles } from '../grid/cells.js';
import { arrangingKeys } from './keys.js';
import { MESSAGE_ROWS, type Layout } from './layout.js';
import { framed } from './panel.js';
import { chatLines, loungeNews, messagePanel, promptLine } from './prompts.js';
import { gridLines } from '../grid/tiles.js';

const CHAT_ROWS = 5;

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

const BUTTONS: Readonly<Record<ArrangeButton, readonly [label: string, key: string]>> = {
  shuffle: ['New fleet', 'S'],
  last: ['Last fleet', 'L'],
  start: ['Start', 'Enter'],
};

function listLines(rules: Rules, { fleet, selected, buttons, hasChat }: Arrangement): Line[] {
  const colliding = collidingShips(fleet);
  const marker = (index: number): string => ` ${index === selected ? '▶' : ' '} `;
  const ships = fleet.map((ship, index): Line => [
    {
      text: `${marker(index)}${hasChat ? '' : `${index + 1} `}${ship.name.padEnd(17)}`,
      button: ship.name,
    },
    {
      text: '■'.repeat(ship.cells.length),
      tone: index === selected ? 'sight' : hullTone(rules, ship.name),
      ground: 'sea',
      button: ship.name,
    },
    { text: ' '.repeat(6 - ship.cells.length) },
    { text: colliding.includes(ship) ? 'overlaps' : '', tone: 'bad' },
  ]);
  const pressable = buttons.map((button, index): Line => {
    const [label, key] = BUTTONS[button];
    // Enter presses whichever button is selected, and with chat no letter is a key.
    const hasKey =
      button === 'start' ? (buttons[selected - fleet.length] ?? button) === button : !hasChat;
    return [
      { text: marker(fleet.length + index) },
      {
        text: `[ ${label.padEnd(11)}]`,
        tone: 'title',
        isReversed: selected === fleet.length + index,
        button,
      },
      { text: hasKey ? `  ${key}` : '', tone: 'faint' },
    ];
  });
  return [[], ...ships, [], ...pressable];
}

function footerText({ session }: View, { fleet, selected }: Arrangement): string {
  const rest = `Escape: ${session?.escapeGoesBack ? 'back' : 'leave'}   / keys`;
  if (selected >= fleet.length) return `Space or Enter presses it   Tab: next   ${rest}`;
  return `Arrows move   Space turns   Tab: next   Enter starts   ${rest}`;
}

function statusText({ buttons, fleet }: Arrangement): string {
  if (collidingShips(fleet).length > 0) return 'Move the ships apart before you start.';
  return buttons.includes('last')
    ? 'Take this fleet, rearrange it, or bring back your last one.'
    : 'Take this fleet as it is, or rearrange it.';
}

export function arrangeFrame(
  view: View,
  arrangement: Arrangement,
  layout: Layout,
  title: Line,
): Frame {
  const { refusal, hasChat } = arrangement;
  const tiles = arrangedTiles(view.rules, arrangement, layout);
  const grid = gridLines(view.rules.size, layout, tiles, { takesClicks: true });
  const advice = refusal?.reason ?? loungeNews(view).at(-1) ?? arrangingAdvice(view) ?? '';
  const messages = messagePanel(
    view,
    layout.textColumns,
    hasChat ? CHAT_ROWS : MESSAGE_ROWS,
    (columns, rows) => {
      const news = wrapped(advice, columns, 'warning').slice(0, 2);
      return [...chatLines(view, columns, rows - news.length), ...news];
    },
  );
  const board = { title: 'Arrange your fleet', lines: grid };
  const ships = { title: 'Ships', lines: listLines(view.rules, arrangement) };
  const status = textLine(statusText(arrangement), 'good');
  return {
    lines: [title, ...framed([[board, ships], [messages]], layout.columns, status)],
    footer: [promptLine(view, layout.columns) ?? textLine(footerText(view, arrangement), 'faint')],
    columns: layout.columns + 1,
    keys: arrangingKeys(arrangement),
  };
}
