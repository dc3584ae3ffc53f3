// The words that mean the same on every screen of line mode.

export const WAYS_HELP = [
  'resign: give up a game that has begun. quit: leave, as Ctrl-C does.',
  'back: go one step back, to the page, the menu or the lounge that you came from.',
  "menu: go to the menu's first page, where there is a menu.",
  'help: this list.',
];

/** The last line that a person gets, so that the program never ends without a word. */
export const GOODBYE = 'Goodbye.';
