import { required } from '../game/result.js';
import type { Entry, MenuView, Page, Settings } from '../machines/app/view.js';
import { loungeName } from '../protocol/lounge.js';
import { NO_GAME_TO_RESIGN } from '../protocol/questions.js';
import {
  clipWithDots,
  columnsOf,
  padded,
  SMALL_WINDOW,
  textLine,
  wrapped,
  type Frame,
  type Line,
} from './frame.js';
import { firstRows } from './frames/panel.js';
import { gameText, historyPage, NO_GAMES, speakHistory } from './history.js';
import { IDLE_HELP } from './speech/ways.js';

const COLUMNS = 76;
const LEAST_LABEL_COLUMNS = 26;
const ROWS = 12;

const FOOTER = 'Arrows + Enter, its key or a click';
const NAME_PROMPT = 'Type your new name.';
const NAMING_FOOTER = 'Type your name   Enter takes it   Escape keeps the old one';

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
  saved: 'Carry on which game?',
  history: 'History',
  help: 'Help',
  settings: 'Settings',
};

export const LABELS: Readonly<Record<string, readonly [label: string, detail?: string]>> = {
  computer: ['Play the computer'],
  friends: ['Play with friends', 'in a lounge on this network, or by SSH'],
  history: ['History', 'your games, and a review of each'],
  help: ['Help'],
  settings: ['Settings', 'your name, the bell, splashes and more'],
  quit: ['Quit'],
  back: ['Back'],
  older: ['Older games'],
  newest: ['The newest games'],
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
  'Every shot is saved, so you can leave a game against the computer and carry it on: Escape lists the ways out. A review shows which shots cost you most.',
  'battleship --help lists every command and option.',
];

const SPOKEN_HELP = [
  'Sink the other fleet first. Type a cell such as B4 and press Enter. In a game, ? names the likeliest cells, and help lists all that you can type.',
  'Every shot is saved, so you can leave a game against the computer and carry it on. A review tells which shots cost you most.',
  'battleship --help lists every command and option.',
];

type Label = readonly [label: string, detail?: string];

const SETTINGS: Readonly<Record<keyof Settings, Label>> = {
  name: ['Name'],
  rules: ['Rules', 'for the computer, and for a challenge'],
  level: ['Level', 'how well the computer plays'],
  bell: ['Bell', 'rings when a friend ends a long wait'],
  quiet: ['Quiet', 'line mode leaves the grids out'],
  effects: ['Effects', 'splashes, blasts and the final banner'],
};

function settingLabel(name: keyof Settings, { settings, userName = '', draft }: MenuView): Label {
  const [label, detail] = SETTINGS[name];
  if (name === 'name' && draft !== null) return [`${label}: ${draft}_`];
  const value = name === 'name' ? settings.name || loungeName(userName) : settings[name];
  const text = typeof value === 'string' ? value : value ? 'on' : 'off';
  return detail ? [`${label}: ${text}`, detail] : [`${label}: ${text}`];
}

function labelOf({ name, setting }: Entry, view: MenuView): Label {
  const { page, history } = view;
  const { games, unfinished } = history;
  if (setting) return settingLabel(setting, view);
  const game = (page === 'history' || page === 'saved') && games.find(({ id }) => id === name);
  // Scripts read these lines as they are.
  const time = view.isInteractive && history.times?.[name];
  if (game) return time ? [gameText(game), time] : [gameText(game)];
  if (name === 'resume')
    return [
      'Carry on a saved game',
      unfinished ? gameText(unfinished).replace(' unfinished,', '') : 'there is none',
    ];
  return LABELS[name] ?? [name];
}

function paragraphsOf({ page, notice, history: { games } }: MenuView): string[] {
  if (page === 'main') return notice ? [notice] : [];
  if (page === 'settings') return ['These hold for games from the menu, and in the lounge.'];
  if (page !== 'history') return page === 'help' ? HELP : [];
  if (games.length === 0) return [NO_GAMES];
  return ['Choose a game to review it.'];
}

export function menuFrame(view: MenuView, window = SMALL_WINDOW): Frame {
  const { page, entries, selected, draft } = view;
  const labels = entries.map((entry) => labelOf(entry, view));
  // The details stand in one column.
  const widths = labels.map(([label, detail]) => (detail ? columnsOf(` 1  ${label} `) : 0));
  const labelColumns = Math.max(LEAST_LABEL_COLUMNS, ...widths);
  const list = entries.map((entry, index): Line => {
    const [label, detail = ''] = required(labels[index]);
    const key = entry.letter ?? `${index + 1}`;
    const aside = detail && ` ${detail}`;
    const room = COLUMNS - 2 - columnsOf(aside);
    const text = clipWithDots(padded(` ${key}  ${label} `, Math.min(labelColumns, room)), room);
    return [
      { text: `${index === selected ? '▶' : ' '} `, tone: 'good', key },
      {
        text,
        tone: 'title',
        isReversed: index === selected,
        key,
      },
      { text: aside, tone: 'faint', key },
    ];
  });
  const ways = page === 'main' ? 'Q or Escape quits' : 'Escape goes back   Q quits';
  const gap = page === 'help' ? [[]] : [];
  const text = paragraphsOf(view).flatMap((one) => [
    ...wrapped(one, COLUMNS, page === 'main' ? 'warning' : undefined),
    ...gap,
  ]);
  const body = [
    textLine(TITLES[page], 'title'),
    [],
    ...(page === 'history' ? historyPage(view.history, window.rows - list.length - 5) : []),
    ...text,
    ...(text.length > 0 && page !== 'help' ? [[]] : []),
    ...list,
  ];
  const picture = [
    ...SHIP.map((row) => textLine(`${' '.repeat(16)}${row}`, 'ship')),
    textLine('≈ '.repeat(COLUMNS / 2), 'miss'),
    [],
  ];
  // One height for every page, so that the menu does not jump.
  const lines = firstRows(body, Math.max(ROWS, body.length));
  return {
    lines: window.rows > picture.length + lines.length ? [...picture, ...lines] : lines,
    footer: [textLine(draft === null ? `${FOOTER}   ${ways}` : NAMING_FOOTER, 'faint')],
    columns: COLUMNS,
    keys: [
      ['Up, Down, Enter', 'choose an entry'],
      ['Its key, a click', 'the same at once'],
      ['Left, Right', 'change a setting'],
      ['Escape', 'go back'],
      ['Q', 'quit'],
    ],
  };
}

function spokenEntries(view: MenuView): string[] {
  return view.entries
    .map((entry, index) => ({ entry, number: entry.number ?? index + 1 }))
    .sort((one, other) => one.number - other.number)
    .map(({ entry, number }) => `${number}. ${labelOf(entry, view).join(': ')}`);
}

/** The answer to a word that has led nowhere. */
function speakWord({ refusedWord }: MenuView): string[] {
  if (refusedWord === 'help') return IDLE_HELP;
  if (refusedWord === 'resign') return [NO_GAME_TO_RESIGN];
  return refusedWord ? ["This is the menu's first page. The word quit leaves."] : [];
}

export function speakMenu(view: MenuView, before?: MenuView): string[] {
  const choices = view.entries.length;
  const prompt =
    choices === 1 && view.isInteractive
      ? 'Type 1 to go back.'
      : `Type a number from 1 to ${choices}.`;
  if (view.page !== before?.page)
    return [
      TITLES[view.page],
      ...(view.page === 'history' ? speakHistory(view.history) : []),
      // A script gets the released text.
      ...(view.page === 'help' && view.isInteractive
        ? [...SPOKEN_HELP, ...IDLE_HELP]
        : paragraphsOf(view)),
      ...spokenEntries(view),
      prompt,
    ];
  if (view.skipped !== before.skipped) return [...spokenEntries(view), prompt];
  if (view.draft !== null) {
    if (view.refusals !== before.refusals) return [...speakWord(view), NAME_PROMPT];
    return before.draft === null ? [NAME_PROMPT] : [];
  }
  const changed = (Object.keys(SETTINGS) as (keyof Settings)[]).filter(
    (name) =>
      view.settings[name] !== before.settings[name] || (name === 'name' && before.draft !== null),
  );
  if (view.refusals !== before.refusals) return [...speakWord(view), prompt];
  return changed.map((name) => `${settingLabel(name, view)[0]}.`);
}
