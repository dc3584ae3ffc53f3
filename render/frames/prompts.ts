import type { Aside, Offer, View } from '../../machines/app/view.js';
import {
  clipStart,
  packed,
  textLine,
  wrapped,
  type Frame,
  type Line,
  type WindowSize,
} from '../frame.js';
import {
  challengeText,
  fromLounge,
  happeningText,
  pauseText,
  rematchText,
} from '../lounge/sentences.js';
import { meetingText, remarkText, screenName } from '../sentences.js';
import { wayBackText } from '../ssh.js';
import { layoutFor, LEAST_TEXT_COLUMNS, MESSAGE_ROWS, type Layout } from './layout.js';
import { lastRows, type Panel } from './panel.js';

const OFFERS = {
  rematch: ['y', 'Rematch'],
  review: ['v', 'Review'],
  menu: ['m', 'Menu'],
  lounge: ['\x1b', 'Lounge'],
  quit: ['q', 'Quit'],
} as const;

const CONFIRMING = ' Resign? Ctrl-C resigns and quits. R only resigns. Any other key plays on. ';

export function connectingFrame(view: View): Frame {
  const text = view.phase ? meetingText(view) : '';
  return { lines: [textLine(text)], footer: [], columns: Math.min(text.length, 60) };
}

/** The longest name and message, in characters that are all wide. */
const MOST_REMARK_COLUMNS = 310;

function asideText(view: View, aside: Aside): string {
  if (!('kind' in aside)) return remarkText(view, aside, `> ${screenName(view, aside.player)}`);
  const text = happeningText(view.lounge?.name ?? '', aside);
  if (aside.kind !== 'said' || !aside.to) return fromLounge(text);
  // It is between the two players alone.
  return aside.name === view.lounge?.name ? text : `> ${text}`;
}

/** What the lounge has for a player who is at a game: a challenge, a pause or the rematch, and a refusal. */
export function loungeNews({ lounge, ending }: View): string[] {
  if (!lounge) return [];
  const { name, challenges, reply } = lounge;
  const challenge = challenges.at(-1);
  return [
    challenge && `${fromLounge(challengeText(name, challenge))} Type /accept or /decline.`,
    pauseText(lounge) ?? (ending ? rematchText(lounge) : undefined),
    reply?.kind === 'refused' ? reply.reason : undefined,
  ].filter((text) => text !== undefined);
}

export function loungeNewsLines(view: View, columns: number): Line[] {
  return loungeNews(view).flatMap((text) => wrapped(text, columns, 'warning'));
}

/** The latest remark, however many rows it takes, and before it those that fit `rows` whole. */
export function chatLines(view: View, columns: number, rows: number): Line[] {
  let lines: Line[] = [];
  for (const remark of (view.lounge?.asides ?? view.table?.chat ?? []).toReversed()) {
    const text = asideText(view, remark);
    const byWords = wrapped(text, columns);
    const isTooTall = byWords.length > Math.ceil(MOST_REMARK_COLUMNS / columns);
    const more = [...(isTooTall ? packed(text, columns) : byWords), ...lines];
    if (lines.length > 0 && more.length > rows) break;
    lines = more;
  }
  return lines;
}

/** A guest's secret is always on show, because after a drop this screen is all that they have. */
function wayBackLines({ lounge }: View, columns: number): Line[] {
  return lounge?.guest ? wrapped(wayBackText(lounge.guest.wayBack), columns, 'faint') : [];
}

/** Gives the messages for a panel of this size. They may need more rows. */
export type Messages = (columns: number, rows: number) => Line[];

export function messagePanel(view: View, columns: number, rows: number, of: Messages): Panel {
  const wayBack = wayBackLines(view, columns);
  const left = rows - wayBack.length;
  const title = view.session?.hasChat || view.table?.isSpectator ? 'Chat' : 'Messages';
  return { title, lines: [...wayBack, ...lastRows(of(columns, left), left)] };
}

/** A layout with room for the messages, and their panel. Only a window under 24 rows cuts them. */
export function layoutWithMessages(
  view: View,
  window: WindowSize,
  messages: Messages,
): { layout: Layout; panel: Panel } {
  const messageRows =
    wayBackLines(view, LEAST_TEXT_COLUMNS).length +
    Math.max(MESSAGE_ROWS, messages(LEAST_TEXT_COLUMNS, MESSAGE_ROWS).length);
  const layout = layoutFor(view.rules, window, { messageRows, hasChat: view.session?.hasChat });
  return { layout, panel: messagePanel(view, layout.textColumns, layout.messageRows, messages) };
}

export function draftLine(draft: string, columns: number, advice: string): Line {
  const label = { text: 'Say: ', tone: 'title' } as const;
  if (draft === '') return [label, { text: `_  (${advice})`, tone: 'faint' }];
  return [label, { text: clipStart(`${draft}_`, columns - label.text.length - 1) }];
}

function offerLine(offers: readonly Offer[], { session, lounge }: View): Line {
  const hasChat = session?.hasChatAfterGame;
  const isAsked = lounge !== undefined && lounge.rivalOffer?.to === lounge.name;
  const open = offers.filter((offer) => offer !== 'rematch' || lounge?.rival?.status !== 'gone');
  const buttons = [...open, 'quit' as const].flatMap((offer): Line => {
    const [key, label] = OFFERS[offer];
    const text = offer === 'rematch' && isAsked ? 'Accept' : label;
    return [
      { text: ` ${offer === 'lounge' ? 'Esc' : key.toUpperCase()} `, isReversed: true, key },
      { text: ` ${text}   `, tone: 'title', key },
    ];
  });
  return hasChat ? [...buttons, { text: 'Type to chat', tone: 'faint' }] : buttons;
}

/** The footer, while the keys are for something other than the game. */
export function promptLine(view: View, columns: number): Line | undefined {
  const {
    input: { draft, isConfirming },
    session,
    ending,
  } = view;
  if (isConfirming) return [{ text: CONFIRMING, tone: 'warning', isReversed: true }];
  if (session?.offers.length) return offerLine(session.offers, view);
  if (draft === undefined) return undefined;
  if (ending && !session?.hasChatAfterGame)
    return textLine('The game is over, so nothing was said. Press Enter.', 'title');
  return draftLine(draft, columns, 'Enter sends, Escape cancels');
}
