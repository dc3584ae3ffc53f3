// What each page of the menu lists, and which entry a key or a line means.
import { LISTED_RULES, type Rules } from '../../game/rules.js';
import { ALL_LEVELS } from '../../game/strategies/levels.js';
import { isResumable, type GameSummary, type Tally } from '../../protocol/game-summary.js';
import { says } from '../events.js';
import { valueAfter } from '../input/cycle.js';
import type { KeyboardEvent } from '../input/keys.js';
import {
  ANY_REFEREE,
  LAN_REFEREE,
  lanWire,
  LOUNGE_OFFERS,
  planOn,
  soloPlan,
  type Plan,
  type Start,
} from './plan.js';
import { SETTING_NAMES, type Settings } from './settings.js';

/** With "Back", each has a key of its own. */
const GAMES_LISTED = 8;

export type Page = 'main' | 'rules' | 'levels' | 'saved' | 'history' | 'help' | 'settings';

const COMMON_WORDS = ['back', 'menu', 'resign', 'quit', 'help'] as const;

export type CommonWord = (typeof COMMON_WORDS)[number];

/** One line of a page. It names what it stands for, and `render/` words it. */
export interface Entry {
  readonly name: string;
  readonly rules?: Rules;
  readonly setting?: keyof Settings;
  /** On a screen, the key that stands for it in place of its number. */
  readonly letter?: string;
  /** Its number, if that is not its place in the list. */
  readonly number?: number;
  /** It turns to the games after so many newer ones. */
  readonly skips?: number;
  /** Where the application goes on. */
  readonly start?: Start;
}

/** What the menu shows of the kept games. */
export interface History {
  /** The latest ones, newest first. */
  readonly games: readonly GameSummary[];
  /** The results of those that are too old to be listed. */
  readonly older?: readonly Tally[];
  readonly unfinished?: GameSummary;
  /** By id, the time of each game as the player's clock had it. */
  readonly times?: Readonly<Record<string, string>>;
}

export interface MenuInput {
  readonly settings: Settings;
  readonly userName?: string;
  /** A script is not asked which saved game it means. */
  readonly isInteractive?: boolean;
  /** The id of the game whose review the player comes back from. */
  readonly reviewed?: string;
  /** Whether the player has stepped back from a game against the computer before it began. */
  readonly opensLevels?: boolean;
}

export interface MenuContext extends MenuInput {
  /** The name, while it is being typed. */
  readonly draft: string | null;
  readonly history: History;
  readonly page: Page;
  readonly selected: number;
  /** On a page of games, how many newer ones come before those that are listed. */
  readonly skipped: number;
  readonly rules: Rules;
  /** Counts the lines that named no entry, so that each can be told from the last. */
  readonly refusals: number;
  /** The last of them, if it is one of the words that a person has on every screen. */
  readonly refusedWord?: CommonWord;
  readonly start: Start | null;
}

export interface MenuView extends Omit<MenuContext, 'rules' | 'start'> {
  readonly entries: readonly Entry[];
  /** Why the last choice failed. */
  readonly notice?: string;
}

const BACK: Entry = { name: 'back' };
const MENU: Entry = { name: 'menu' };
const QUIT: Entry = { name: 'quit', letter: 'Q' };
const QUIET: Entry = { name: 'quiet', setting: 'quiet' };

const game = (plan: Plan): Start => ({ at: 'game', plan });

const LOUNGE: Start = {
  at: 'lounge',
  plan: { ...planOn({ ...ANY_REFEREE, server: LAN_REFEREE }), offers: LOUNGE_OFFERS },
  seeks: true,
};

function gamesOn({ games }: History, page: Page): readonly GameSummary[] {
  return page === 'saved' ? games.filter(isResumable) : games;
}

function gameEntries({ page, history, skipped }: MenuContext): Entry[] {
  const games = gamesOn(history, page);
  const at = page === 'saved' ? 'resume' : 'keptGame';
  const listed = games
    .slice(skipped, skipped + GAMES_LISTED)
    .map(({ id }): Entry => ({ name: id, start: { at, id } }));
  if (games.length <= GAMES_LISTED) return [...listed, BACK];
  const isLast = skipped + GAMES_LISTED >= games.length;
  const skips = isLast ? 0 : skipped + GAMES_LISTED;
  // It comes last, so that "Back" has the number that scripts know.
  return [...listed, BACK, { name: isLast ? 'newest' : 'older', letter: '0', skips }];
}

export function entriesOf(context: MenuContext): Entry[] {
  const { page, history, rules, isInteractive } = context;
  switch (page) {
    case 'main':
      return [
        { name: 'computer' },
        { name: 'friends', start: LOUNGE },
        isInteractive && gamesOn(history, 'saved').length > 1
          ? { name: 'resume' }
          : { name: 'resume', start: { at: 'resume' } },
        { name: 'history' },
        { name: 'help' },
        { name: 'broadcast', letter: 'P', number: 7, start: game(planOn(lanWire())) },
        { name: 'settings', letter: 'S', number: 8 },
        // Scripts quit by this number, and must never start a broadcast instead.
        { ...QUIT, number: 6 },
      ];
    case 'rules':
      return [...LISTED_RULES.map((one) => ({ name: one.name, rules: one })), BACK];
    case 'levels':
      return [
        ...ALL_LEVELS.map((level) => ({ name: level, start: game(soloPlan(rules, { level })) })),
        BACK,
      ];
    case 'saved':
    case 'history':
      return gameEntries(context);
    case 'settings':
      return [...SETTING_NAMES.map((setting) => ({ name: setting, setting })), BACK];
    case 'help':
      return [BACK];
  }
}

/** Nothing for a script, whose lines keep the meanings that they have always had. */
export function commonWordIn(
  { isInteractive }: MenuContext,
  event: KeyboardEvent,
): CommonWord | undefined {
  if (!isInteractive || event.type !== 'line') return undefined;
  if (says(event, ['exit'])) return 'quit';
  return COMMON_WORDS.find((word) => says(event, [word]));
}

export function entryFor(context: MenuContext, event: KeyboardEvent): Entry | undefined {
  const entries = entriesOf(context);
  const word = commonWordIn(context, event);
  if ((word === 'back' || word === 'menu') && context.page === 'main') return undefined;
  if (word === 'menu') return MENU;
  if (word === 'quit') return QUIT;
  if (event.type === 'escape') return BACK;
  if (!('text' in event)) return entries[context.selected];
  // A screen shows a letter in place of the number, and a key that it does not show does nothing.
  const hasNumber = ({ letter, number }: Entry, index: number): boolean =>
    (event.type === 'line' || !letter) && says(event, [`${number ?? index + 1}`]);
  return (
    entries.find(hasNumber) ??
    [...entries, BACK, QUIT, QUIET].find(({ name, letter = name }) =>
      says(event, [name, letter.toLowerCase()]),
    )
  );
}

/** The first page's entries that are not named as the page that they open. */
const OPENERS: Partial<Record<Page, string>> = { saved: 'resume' };

/**
 * The first page opens on the entry that the player comes back from. The others open on the rules
 * or the level that were chosen last, or on the game that was reviewed.
 */
export function placeOn(
  context: MenuContext,
  page: Page,
): Pick<MenuContext, 'selected' | 'skipped'> {
  const { settings, history, reviewed, rules, page: left } = context;
  const places: Partial<Record<Page, number>> = {
    main: entriesOf({ ...context, page: 'main' }).findIndex(
      ({ name }) => name === (OPENERS[left] ?? left),
    ),
    rules: LISTED_RULES.findIndex(({ name }) => name === rules.name),
    levels: ALL_LEVELS.indexOf(settings.level),
    history: history.games.findIndex(({ id }) => id === reviewed),
  };
  const place = Math.max(0, places[page] ?? 0);
  const selected = place % GAMES_LISTED;
  return { selected, skipped: place - selected };
}

export function newerGames({ skipped }: MenuContext): Pick<MenuContext, 'selected' | 'skipped'> {
  return { skipped: skipped - GAMES_LISTED, selected: 0 };
}

/** With a setting other than the name at the value that is so many steps on. */
export function stepped(settings: Settings, name: keyof Settings, steps: number): Settings {
  const lists = { rules: LISTED_RULES.map((one) => one.name), level: ALL_LEVELS };
  const values: readonly unknown[] =
    name === 'rules' || name === 'level' ? lists[name] : [true, false];
  return { ...settings, [name]: valueAfter(settings[name], values, steps) };
}

export function selectedSetting(context: MenuContext): keyof Settings | undefined {
  return entriesOf(context)[context.selected]?.setting;
}
