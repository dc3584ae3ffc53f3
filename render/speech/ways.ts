// The words that mean the same on every screen of line mode.

const OTHER_WAYS = [
  'back: go one step back, to the page, the menu or the lounge that you came from.',
  "menu: go to the menu's first page, where there is a menu.",
  'help: this list.',
];

export const WAYS_HELP = ['resign: give the game up. quit: leave, as Ctrl-C does.', ...OTHER_WAYS];

/** The same where there is no game to resign. */
export const IDLE_HELP = [
  'resign: give up a game, once it has begun. quit: leave, as Ctrl-C does.',
  ...OTHER_WAYS,
];

/** The last line that a person gets, so that the program never ends without a word. */
export const GOODBYE = 'Goodbye.';
