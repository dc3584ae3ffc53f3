// What F1 and `/` show.
import type { Arrangement, Offer, SessionView, View } from '../../machines/app/view.js';
import {
  padded,
  SMALL_WINDOW,
  textLine,
  widthOf,
  wrapped,
  type Frame,
  type KeyList,
  type Line,
} from '../frame.js';

const NAME_COLUMNS = 18;

/** Where there is chat, every letter and digit is for a message. */
export function arrangingKeys({ hasChat, buttons }: Arrangement): KeyList {
  const letters: KeyList = [
    ['R or T, 1-5', 'turn the chosen ship, choose another'],
    ['S', 'a new fleet'],
    ...(buttons.includes('last') ? [['L', 'the fleet of your last game'] as const] : []),
    ['Q', 'quit'],
  ];
  return [
    ['Arrows', 'move the chosen ship'],
    ['Space', 'turn it, or press the chosen button'],
    ['Tab', 'choose the next ship, and then the buttons'],
    ['A click', 'choose a ship, turn the chosen one, or move it to open water'],
    ...(hasChat ? [['Words, Enter', 'chat'] as const] : letters),
    ['Enter', 'start'],
    ['Escape', 'go back, or if an opponent is waiting, list the ways out'],
  ];
}

/** For a spectator from the lounge. */
export const WATCHING_KEYS: KeyList = [
  ['Words, Enter', 'chat with everyone in the lounge'],
  ['Escape', 'go back to the lounge'],
];

const PLACING_KEYS: KeyList = [
  ['Arrows, Space', 'pick where the ship starts'],
  ['Left, Right', 'turn it'],
  ['Space, Escape', 'confirm it, or go back'],
  ['Clicks', 'two on the start, one to turn it there, and one to confirm'],
];

const OFFER_KEYS: Readonly<Record<Offer, KeyList[number]>> = {
  rematch: ['Y', 'a rematch'],
  review: ['V', "the coach's review of this game"],
  menu: ['M, Escape', 'the menu'],
  lounge: ['Escape', 'the lounge'],
};

function resultKeys({ offers, hasChatAfterGame }: SessionView): KeyList {
  const chat: KeyList = hasChatAfterGame ? [['Words, Enter', 'chat']] : [];
  return [...offers.map((offer) => OFFER_KEYS[offer]), ['Q', 'quit'], ...chat];
}

export function gameKeys(view: View): KeyList {
  const { phase, rules, table, session, lounge, isPlaying, ending } = view;
  if (session?.offers.length) return resultKeys(session);
  if (ending) return [];
  const fires = rules.hasVolleys ? 'name' : 'fire at';
  const isRemote = table && !session?.rival;
  const chat: KeyList = session?.hasChat
    ? [
        [lounge?.isHome ? 'Words, Enter' : 'T', 'chat'],
        ['/resign, Enter', 'give this game up'],
      ]
    : [];
  if (phase === 'choosingStart' || phase === 'turning') return [...PLACING_KEYS, ...chat];
  if (!isPlaying || session?.isAuto) return [['Escape', 'go back, or list the ways out'], ...chat];
  return [
    ['A cell, Enter', `${fires} that cell, such as B4`],
    ['Arrows', 'move the cursor'],
    ['Space, Enter', `${fires} the cell under it`],
    ['A click', `aim, or ${fires} the cell that is aimed at`],
    [
      'Escape, Backspace',
      `clear what is typed${rules.hasVolleys ? ', or take a named cell back' : ''}`,
    ],
    ['Escape', 'with nothing to clear: carry on, resign or leave'],
    ['?', `hints: each cell's chance of a ship${isRemote ? '; your opponent is told' : ''}`],
    ...chat,
  ];
}

export function keysFrame(keys: KeyList = [], canSuspend = true, isSlashTyped = false): Frame {
  const all: KeyList = [
    ...keys,
    [isSlashTyped ? 'F1' : 'F1, /', 'this list'],
    canSuspend ? ['Ctrl-L, Ctrl-Z', 'redraw, suspend'] : ['Ctrl-L', 'redraw'],
    ['Ctrl-C', 'quit; in a game against a person, that resigns'],
  ];
  const lines = all.flatMap(([names, meaning]) =>
    wrapped(meaning, SMALL_WINDOW.columns - NAME_COLUMNS - 1).map((line, row): Line => [
      { text: padded(row === 0 ? names : '', NAME_COLUMNS), tone: 'title' },
      ...line,
    ]),
  );
  return {
    lines: [textLine('Keys', 'title'), [], ...lines, []],
    footer: [textLine('Any key closes this list', 'faint')],
    columns: Math.max(...lines.map(widthOf)),
  };
}
