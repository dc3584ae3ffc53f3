import type { Entry, History, MenuView, Page } from '../machines/app/view.js';
import { levelRecords } from '../protocol/game-summary.js';
import { clip, padded, SMALL_WINDOW, textLine, wrapped, type Frame, type Line } from './frame.js';
import { gameText, levelText, NO_GAMES } from './history.js';

const COLUMNS = 68;
const ROWS = 12;

const SHIP = [
  '                 ▐▌  ▄',
  '          ▄▄    ▄██▄▄██▄    ▄▄',
  '   ▄▄▄▄▄▄▄██▄▄▄██████████▄▄▄██▄▄▄▄▄▄▄▄',
  '    ▀███████████████████████████████▀',
];

const TITLES: Readonly<Record<Page, string>> = {
  main: 'Battleship',
  rules: 'Which game?',
  levels: 'How strong is the computer?',
  history: 'History',
  help: 'Help',
};

export const LABELS: Readonly<Record<string, readonly [label: string, detail?: string]>> = {
  computer: ['Play the computer'],
  friends: ['Play with friends', 'in a lounge on this network, or by SSH'],
  history: ['History', 'your games, and a review of each'],
  help: ['Help'],
  quit: ['Quit'],
  back: ['Back'],
  classic: ['Classic', '10x10, five ships, one shot a turn'],
  salvo: ['Salvo', 'one shot for each of your ships afloat'],
  mini: ['Mini', '4x4, one ship, over in a minute'],
  easy: ['Easy', 'fires at random until it hits'],
  normal: ['Normal', 'plays like a careful person'],
  hard: ['Hard', 'weighs every cell, and hides its fleet'],
  adaptive: ['Adaptive', 'hard, and it learns your habits'],
  broadcast: ['Peer to peer', "classic, against other people's clients"],
};

const HELP = [
  'Sink the other fleet first. Type a cell such as B4 and press Enter, or aim with the arrows or the mouse. ? shows the chance of a ship in each cell, and F1 or / lists every key.',
  'Your games are kept as you play, so Ctrl-C loses nothing against the computer. A review shows which shots cost you most.',
  'battleship --help lists every command and option.',
];

function labelOf(
  { name }: Entry,
  page: Page,
  { games, unfinished }: History,
): readonly [string, string?] {
  const game = page === 'history' && games.find(({ id }) => id === name);
  if (game) return [gameText(game)];
  if (name === 'resume')
    return [
      'Carry on a saved game',
      unfinished ? gameText(unfinished).replace(' unfinished,', '') : 'there is none',
    ];
  return LABELS[name] ?? [name];
}

function paragraphsOf({ page, notice, entries, history: { games, older } }: MenuView): string[] {
  if (page === 'main') return notice ? [notice] : [];
  if (page !== 'history') return page === 'help' ? HELP : [];
  if (games.length === 0) return [NO_GAMES];
  const hasMore = games.some(({ id }) => !entries.some(({ name }) => name === id));
  return [
    ...levelRecords(games, older).slice(0, 4).map(levelText),
    `Choose a game to review it.${hasMore ? ' battleship history lists older ones.' : ''}`,
  ];
}

export function menuFrame(view: MenuView, window = SMALL_WINDOW): Frame {
  const { page, entries, selected, history } = view;
  const list = entries.map((entry, index): Line => {
    const [label, detail = ''] = labelOf(entry, page, history);
    const key = `${index + 1}`;
    return [
      { text: `${index === selected ? '▶' : ' '} `, tone: 'good', key },
      {
        text: clip(padded(` ${key}  ${label} `, 26), COLUMNS - 2),
        tone: 'title',
        isReversed: index === selected,
        key,
      },
      { text: clip(detail && ` ${detail}`, COLUMNS - 28), tone: 'faint', key },
    ];
  });
  const gap = page === 'help' ? [[]] : [];
  const text = paragraphsOf(view).flatMap((one) => [
    ...wrapped(one, COLUMNS, page === 'main' ? 'warning' : undefined),
    ...gap,
  ]);
  const body = [
    textLine(TITLES[page], 'title'),
    [],
    ...text,
    ...(text.length > 0 && page !== 'help' ? [[]] : []),
    ...list,
  ];
  const picture = [
    ...SHIP.map((row) => textLine(`            ${row}`, 'ship')),
    textLine('≈ '.repeat(COLUMNS / 2), 'miss'),
    [],
  ];
  // One height for every page, so that the menu does not jump.
  const lines = Array.from({ length: Math.max(ROWS, body.length) }, (_, row) => body[row] ?? []);
  return {
    lines: window.rows > picture.length + lines.length ? [...picture, ...lines] : lines,
    footer: [textLine('Arrows + Enter, a number or a click   Escape goes back   Q quits', 'faint')],
    columns: COLUMNS,
    keys: [
      ['Up, Down, Enter', 'choose an entry'],
      ['1-9, a click', 'the same at once'],
      ['Escape', 'go back'],
      ['Q', 'quit'],
    ],
  };
}

export function speakMenu(view: MenuView, before?: MenuView): string[] {
  const linesOf = ({ entries, page, history }: MenuView): string[] =>
    entries.map((entry, index) => `${index + 1}. ${labelOf(entry, page, history).join(': ')}`);
  const prompt = `Type a number from 1 to ${view.entries.length}.`;
  if (view.page !== before?.page)
    return [TITLES[view.page], ...paragraphsOf(view), ...linesOf(view), prompt];
  return view.refusals === before.refusals ? [] : [prompt];
}
