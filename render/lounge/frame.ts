// The lounge's screen: what can be chosen, the people with their standings, and the chat.
import type { LoungeEntry, LoungeScreen, LoungeView, Reply } from '../../machines/app/view.js';
import {
  clip,
  clipStart,
  columnsOf,
  padded,
  textLine,
  wrapped,
  type Frame,
  type KeyList,
  type Line,
  type Tone,
  type WindowSize,
} from '../frame.js';
import {
  BORDER_COLUMNS,
  firstRows,
  framed,
  lastRows,
  type Band,
  type Panel,
} from '../frames/panel.js';
import { draftLine } from '../frames/prompts.js';
import { soloText } from '../sentences.js';
import { LABELS } from '../menu.js';
import { UNKNOWN_CODE, wayBackText } from '../ssh.js';
import * as say from './sentences.js';

type State = NonNullable<LoungeView['state']>;

const LEAST = { columns: 70, rows: 18 };
const MOST = { columns: 100, rows: 37 };
/** The title, the first border, the chat's, the last with the message in it, and the footer. */
const OTHER_ROWS = 5;
const LEAST_LIST_ROWS = 4;
const LEAST_CHAT_ROWS = 5;
const NAME_COLUMNS = 26;
/** Shorter names leave more room for what each person is doing. */
const LEAST_NAME_COLUMNS = 16;
const SCORE_HEADING = ' Won Lost ';

const HELP =
  'Choose a line with Up, Down and Enter, or type to chat. F1 lists the keys. Also: /challenge NAME, /accept, /watch NAME, /review, /quit.';

const SSH_QUESTION =
  'Open a port for SSH? Anyone who can reach this machine may then enter with no password, for as long as the lounge is open.';

const KEYS: KeyList = [
  ['Up, Down, Enter', 'choose an entry: a free person to challenge, a player to watch'],
  ['A click', 'the same at once'],
  ['Text, Enter', 'chat with everyone in the lounge'],
  ['/challenge bob', 'a word of line mode, such as accept, watch, review or quit'],
  ['Left, Right', 'before a game: change the clock, or the level'],
  ['Escape', 'clear what is typed, stop waiting, or go back'],
];

function labelOf(
  { kind, challenge, solo, rules = '' }: LoungeEntry,
  state: State,
  screen: LoungeScreen,
): readonly [string, string?] {
  const offer = challenge && `${challenge.name}'s ${challenge.isRematch ? 'rematch' : 'challenge'}`;
  switch (kind) {
    case 'accept':
      return [`Accept ${offer}`, challenge && say.termsText(challenge)];
    case 'decline':
      return [`Decline ${offer}`];
    case 'next':
      return ['Play the next free player', say.termsText(state.terms)];
    case 'cancel':
      return ['Stop waiting', 'you get the next free player'];
    case 'carryOn':
      return ['Carry on', solo && soloText(solo)];
    case 'computer':
      return ['Play the computer', 'you can be challenged meanwhile'];
    case 'dealt':
      return ['My fleet: dealt', 'choose this to arrange it yourself'];
    case 'arranged':
      return ['My fleet: I arrange it', 'choose this to have it dealt'];
    case 'ssh':
      return ['Let friends in by SSH', 'they need nothing installed'];
    case 'openDoor':
      return ['Open the port for SSH'];
    case 'stay':
      return ['Stay'];
    case 'clock':
      return [
        `Clock: ${screen.seconds > 0 ? `${screen.seconds} s a move` : 'none'}`,
        'Left and Right change it',
      ];
    case 'level':
      return [`Level: ${screen.level}`, 'Left and Right change it'];
    default:
      return LABELS[kind === 'rules' ? rules : kind] ?? [rules];
  }
}

/** One of wide characters keeps its end, where the number of a namesake is. */
function nameText(name: string): string {
  if (columnsOf(name) <= NAME_COLUMNS) return name;
  return `${clip(name, NAME_COLUMNS - 8)}..${clipStart(name, 6)}`;
}

function nameColumns({ people }: State): number {
  return Math.max(LEAST_NAME_COLUMNS, ...people.map(({ name }) => columnsOf(nameText(name))));
}

function entryLine(entry: LoungeEntry, state: State, screen: LoungeScreen, columns: number): Line {
  const { id: button, person, challenge, kind } = entry;
  const labelColumns = (person ? nameColumns(state) : NAME_COLUMNS) + 2;
  const isSelected = screen.entries[screen.selected] === entry;
  const marker = { text: isSelected ? '▶ ' : '  ', tone: 'good', button } as const;
  const label = (text: string, tone?: Tone): Line[number] => ({
    text: padded(` ${text} `, labelColumns),
    tone,
    isReversed: isSelected,
    button,
  });
  if (!person) {
    const [text, detail = ''] = labelOf(entry, state, screen);
    const first = label(clip(text, columns - 4), kind === 'accept' ? 'good' : 'title');
    return [
      marker,
      first,
      { text: clip(` ${detail}`, columns - 2 - columnsOf(first.text)), tone: 'faint', button },
    ];
  }
  const { name, status, wins, losses } = person;
  const isMe = name === state.name;
  const doing = challenge ? 'has your challenge' : say.statusText(person, state.people);
  const room = columns - 2 - labelColumns - SCORE_HEADING.length;
  const tone = status === 'gone' || status === 'away' ? 'faint' : undefined;
  return [
    marker,
    label(nameText(name), tone),
    {
      text: padded(clip(` ${isMe ? `you, ${doing}` : doing}`, room), room),
      tone: challenge
        ? 'warning'
        : !isMe && (status === 'free' || status === 'seeking')
          ? 'good'
          : tone,
      button,
    },
    { text: `${wins}`.padStart(4) + `${losses}`.padStart(5), tone, button },
  ];
}

/** What Enter does to the selected entry, where its label does not say. */
function enterText({ person, wish, opens }: LoungeEntry): string {
  if (!person) return 'Enter chooses';
  if (opens) return 'Enter challenges';
  const verbs: Partial<Record<string, string>> = {
    cancel: 'takes it back',
    watch: 'watches',
    next: 'plays them',
  };
  return wish ? `Enter ${verbs[wish.kind]}` : '';
}

/** At most `rows` of the list around the selected entry, one of which says what is left out. */
function shownPart(
  { entries, selected }: LoungeScreen,
  rows: number,
): [readonly LoungeEntry[], Line[]] {
  if (entries.length <= rows) return [entries, []];
  const first = Math.max(0, Math.min(selected - Math.floor(rows / 2), entries.length - rows + 1));
  const hidden = entries.length - first - (rows - 1);
  const more = hidden > 0 ? `   ${hidden} more below` : `   ${first} more above`;
  return [entries.slice(first, first + rows - 1), [textLine(more, 'faint')]];
}

/** The games and the people scroll as one list. Its `rows` count the border between them. */
function listPanels(state: State, screen: LoungeScreen, columns: number, rows: number): Panel[] {
  const { page } = screen;
  const [shown, more] = shownPart(screen, rows - Number(page === 'main'));
  const lineOf = (entry: LoungeEntry): Line => entryLine(entry, state, screen, columns);
  const games = shown.filter(({ person }) => !person).map(lineOf);
  const isQuestion = page === 'leaving' || page === 'ssh';
  if (page !== 'main')
    return [{ title: isQuestion ? 'What now?' : 'Games', lines: [...games, ...more] }];
  const here = state.people.filter(({ status }) => status !== 'gone').length;
  const lines = [...shown.filter(({ person }) => person).map(lineOf), ...more];
  const people = { title: `People: ${here}`, heading: SCORE_HEADING, lines };
  // The blank line stands for the border that is gone, so that the chat stays where it is.
  if (games.length === 0) return [{ ...people, lines: [...lines, []] }];
  return [{ title: 'Games', lines: games }, people];
}

function logLines({ name, log }: State, columns: number, rows: number): Line[] {
  const lines = log.slice(-rows).flatMap((one) => {
    const isMinor = ['came', 'left', 'won'].includes(one.kind);
    const tone = one.kind === 'said' ? undefined : isMinor ? 'faint' : 'warning';
    return wrapped(say.happeningText(name, one), columns, tone);
  });
  return lastRows(lines, rows);
}

function headingOf(
  view: LoungeView,
  { page, opponent }: LoungeScreen,
  reply?: Reply,
): [string, Tone] | undefined {
  if (page === 'challenge') return [`Challenge ${opponent} to which game?`, 'title'];
  if (page === 'leaving')
    return ['Leave the lounge? Your standing stays for as long as anyone is here.', 'title'];
  if (page === 'ssh') return [SSH_QUESTION, 'title'];
  if (page === 'computer') return ['Play the computer at which game?', 'title'];
  if (reply?.kind === 'refused') return [reply.reason, 'warning'];
  if (reply?.kind === 'placing') return [say.placingText(reply.placesByHand), 'good'];
  if (reply?.kind === 'help') return [HELP, 'good'];
  if (reply?.kind === 'who' || reply?.kind === 'standings')
    return ['The list below has the people and their standings, best first.', 'good'];
  if (!view.state?.isInside) return ['The connection dropped. Trying to come back.', 'warning'];
  return view.guest?.hasUnknownCode && !view.state.lastMatch
    ? [UNKNOWN_CODE, 'warning']
    : undefined;
}

/** The heading, and under it what must stay at hand: a guest's way back, or a host's ways in. */
function topLines(view: LoungeView, screen: LoungeScreen, columns: number, reply?: Reply): Line[] {
  const [heading = '', tone] = headingOf(view, screen, reply) ?? [];
  const ways = view.guest ? [wayBackText(view.guest.wayBack)] : say.invitationTexts(view);
  const lines = [
    ...wrapped(heading, columns, tone).slice(0, 2),
    ...(screen.page === 'main' ? ways : []).flatMap((way) =>
      wrapped(way, columns, 'faint').slice(0, 2),
    ),
    ...say.troubleTexts(view).flatMap((text) => wrapped(text, columns, 'warning').slice(0, 2)),
  ];
  return firstRows(lines, Math.max(2, lines.length));
}

export function loungeFrame(
  view: LoungeView,
  screen: LoungeScreen,
  window: WindowSize,
  reply?: Reply,
): Frame {
  const { state } = view;
  const columns = Math.max(LEAST.columns, Math.min(MOST.columns, window.columns - 1));
  const leaves = screen.leadsToMenu ? 'Escape: menu' : 'Escape leaves';
  if (!state?.hasEntered) {
    const lines = wrapped(say.enteringText(view), columns);
    const footer = screen.leadsToMenu ? leaves : 'Ctrl-C quits';
    return { lines, footer: [textLine(footer, 'faint')], columns };
  }
  const top = topLines(view, screen, columns, reply);
  const rows = Math.max(LEAST.rows, Math.min(MOST.rows, window.rows)) - OTHER_ROWS - top.length;
  const inside = columns - BORDER_COLUMNS;
  const list = listPanels(state, screen, inside, Math.max(LEAST_LIST_ROWS, rows - LEAST_CHAT_ROWS));
  const listRows = list.reduce((sum, { lines }) => sum + lines.length, list.length - 1);
  const chat = { title: 'Chat', lines: logLines(state, inside, rows - listRows) };
  const isMain = screen.page === 'main';
  const draft = isMain ? draftLine(screen.draft, inside - 2, 'just type, then Enter') : [];
  const entry = screen.entries[screen.selected];
  const keys = screen.draft
    ? ['Enter sends', 'Escape clears']
    : [
        'Up and Down select',
        entry && enterText(entry),
        !isMain ? 'Escape goes back' : state.isWaiting ? 'Escape stops waiting' : leaves,
        'F1 keys',
      ];
  return {
    lines: [
      [
        { text: 'Battleship  ', tone: 'title' },
        { text: clip(`The lounge. You are ${state.name}.`, columns - 12) },
      ],
      ...top,
      ...framed(
        [...list, chat].map((panel): Band => [panel]),
        columns,
        draft,
      ),
    ],
    footer: [textLine(keys.filter(Boolean).join('   '), 'faint')],
    columns,
    keys: KEYS,
  };
}
