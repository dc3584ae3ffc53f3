// What F1 and `/` show.
import type { Arrangement, View } from '../../machines/app/view.js';
import { padded, textLine, type Frame, type KeyList } from '../frame.js';

/** Where there is chat, every letter and digit is for a message. */
export function arrangingKeys({ hasChat, buttons }: Arrangement): KeyList {
  const letters: KeyList = [
    ['R or T, 1-5', 'turn the chosen ship, choose another'],
    ['S', 'a new fleet'],
    ...(buttons.includes('last') ? [['L', 'the fleet of your last game'] as const] : []),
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

export function gameKeys({ phase, rules, table, session, lounge }: View): KeyList {
  const fires = rules.hasVolleys ? 'name' : 'fire at';
  const isRemote = table && !session?.rival;
  const chat: KeyList = session?.hasChat
    ? [
        [lounge?.isHome ? 'Words, Enter' : 'T', 'chat'],
        ['/resign, Enter', 'give this game up'],
      ]
    : [];
  if (phase === 'choosingStart' || phase === 'turning') return [...PLACING_KEYS, ...chat];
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
    lounge
      ? ['Y, V, Q, Escape', 'after the game: rematch, review, quit, the lounge']
      : ['Y, V, M, Q', 'where they are offered: rematch, review, menu, quit'],
  ];
}

export function keysFrame(keys: KeyList = [], canSuspend = true, isSlashTyped = false): Frame {
  const all: KeyList = [
    ...keys,
    [isSlashTyped ? 'F1' : 'F1, /', 'this list'],
    canSuspend ? ['Ctrl-L, Ctrl-Z', 'redraw, suspend'] : ['Ctrl-L', 'redraw'],
    ['Ctrl-C', 'quit; in a game against a person, that resigns'],
  ];
  return {
    lines: [
      textLine('Keys', 'title'),
      [],
      ...all.map(([names, meaning]) => [
        { text: padded(names, 18), tone: 'title' } as const,
        { text: meaning },
      ]),
      [],
    ],
    footer: [textLine('Escape goes back', 'faint')],
    columns: 18 + Math.max(...all.map(([, meaning]) => meaning.length)),
  };
}
