// The screen of the classic game, and of `play` under any rules.
import { openTarget, otherPlayer } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip } from '../../game/rules.js';
import { count } from '../../game/text.js';
import type { Phase, SessionView, View } from '../../machines/app/view.js';
import { cellIn } from '../../protocol/questions.js';
import {
  clipStart,
  clipWithDots,
  padded,
  SMALL_WINDOW,
  textLine,
  wrapped,
  type Frame,
  type Line,
} from '../frame.js';
import { countdownText, hurryText, limitText } from '../clock.js';
import type { Playing } from '../effects.js';
import { bestCellsText, chancesOn } from '../hints.js';
import { lessonText } from '../lesson.js';
import * as say from '../sentences.js';
import { arrangeFrame } from './arrange.js';
import { withBanner } from './banner.js';
import { boardBands, LEGEND, type Sides } from './boards.js';
import { gameKeys } from './keys.js';
import { layoutFor, MESSAGE_ROWS, type Layout } from './layout.js';
import { PLACING_PROMPTS } from './mini.js';
import { framed } from './panel.js';
import {
  chatLines,
  connectingFrame,
  layoutWithMessages,
  loungeNewsLines,
  promptLine,
} from './prompts.js';

const STARTING = 'Starting the game.';
const NAME = 'Battleship  ';
/** What the longest status leaves for a salvo's cells. */
const MOST_TYPED_COLUMNS = 24;

function titleLine(view: View, session: SessionView, { columns, hasArt }: Layout): Line {
  // In the lounge it may be the other side who has chosen the rules.
  const rules = view.lounge && !session.rival ? `, ${view.rules.name}` : '';
  const hints = view.table?.hinted.includes(otherPlayer(view.player)) ? ' (using hints)' : '';
  const hasRival = session.rival !== null || (view.isPlaying && !session.isAlone);
  const against = !hasRival ? '' : ` against ${say.opponentName(view)}${hints}`;
  const players = `${session.name || (hasRival ? 'You' : '')}${against}${rules}`;
  const isRematch = session.results.length > 0 && (!view.ending || session.arrangement !== null);
  const showsScore = say.hasSeveralGames(session) || isRematch;
  const countdown = countdownText(view);
  const legend = hasArt || session.arrangement ? '' : LEGEND;
  const aside =
    countdown ?? say.loungeScoreText(view) ?? (showsScore ? say.scoreText(session) : legend);
  const room = columns - NAME.length - aside.length;
  return [
    { text: NAME, tone: 'title' },
    { text: padded(clipWithDots(players, room - 1), room) },
    { text: aside, tone: hurryText(view) ? 'bad' : countdown ? 'title' : 'faint' },
  ];
}

function newsText(view: View, session: SessionView): string | undefined {
  const { results, scoreFrom } = session;
  const { shots } = view.theirs;
  const lastResult = shots.length > 0 || view.table ? undefined : results.at(-1);
  const news = say.absenceText(view) ?? (view.notice && say.noticeText(view.notice));
  if (news) return news;
  if (view.ending) return session.lesson ? lessonText(session.lesson) : say.rematchLimitText(view);
  if (scoreFrom > 0 && scoreFrom === results.length && shots.length < 3) return say.NEW_OPPONENT;
  const warning = view.isPlaying ? undefined : session.warning;
  return (
    say.invitation(view) ??
    warning ??
    (lastResult && `Last game: ${say.screenResultText(lastResult)}`)
  );
}

/** Next to the status, where the player is looking. What matters most comes last. */
function messageLines(view: View, session: SessionView, columns: number, rows: number): Line[] {
  const showsHints = view.isPlaying && !view.ending && view.input.showsHints;
  const news = [
    ...(showsHints ? [textLine(bestCellsText(chancesOn(view)), 'warning')] : []),
    ...(view.ending && view.moves.length > 0 ? [textLine(say.accuracyText(view))] : []),
    ...wrapped(newsText(view, session) ?? '', columns, 'warning').slice(0, 2),
    ...(view.isImplausible ? [textLine(say.IMPLAUSIBLE, 'warning')] : []),
    ...loungeNewsLines(view, columns),
    ...wrapped(hurryText(view) ?? '', columns, 'bad'),
  ].slice(-MESSAGE_ROWS);
  const lines = [...chatLines(view, columns, rows - news.length), ...news];
  const filler = lines.length < rows ? [textLine(limitText(view) ?? '', 'faint')] : [];
  return [...filler, ...lines];
}

/** It offers only a shot that will be taken. */
function choiceText({ rules, theirs, volley, shotsDue, input: { typed, cursor } }: View): string {
  const isOpen = openTarget(rules, theirs.shots, cellIn(typed || cursor)).ok;
  if (typed && rules.hasVolleys) return `Add: ${clipStart(typed, MOST_TYPED_COLUMNS)}_`;
  if (typed) return `Fire at: ${typed}_  (${isOpen ? 'Enter fires, ' : ''}Escape clears)`;
  if (!isOpen) return 'Move the cursor, or type a cell.';
  const undo = volley.length > 0 ? ` Backspace undoes ${String(volley.at(-1))}.` : '';
  if (volley.includes(cursor)) return `${cursor} is named.${undo}`;
  return `Space ${volley.length + 1 === shotsDue ? 'fires at' : 'adds'} ${cursor}.${undo}`;
}

function statusLine(view: View, { result, isAuto, rival }: SessionView, leftMs?: number): Line {
  const { phase, volley, shotsDue, ending } = view;
  if (ending) {
    const text = view.table
      ? say.endingText(view, SMALL_WINDOW.columns - 3)
      : result && say.screenResultText(result);
    return [
      {
        text: text ? ` ${text} ` : '',
        tone: ending.winner === view.player ? 'good' : 'bad',
        isReversed: true,
      },
    ];
  }
  if (view.notice?.kind === 'brokenOff')
    return [{ text: ' The game broke off, with no result. ', tone: 'warning', isReversed: true }];
  if (!phase || view.failure) return [];
  const { typed } = view.input;
  const next = { text: typed && ` Next: ${clipStart(typed, MOST_TYPED_COLUMNS)}_` };
  if (!view.isPlaying && rival) return textLine(STARTING, 'title');
  if (!view.isPlaying) {
    const countdown = leftMs === undefined ? '' : ` Announcing in ${Math.ceil(leftMs / 1000)} s.`;
    return [{ text: say.meetingText(view) + (typed ? '' : countdown), tone: 'title' }, next];
  }
  if (phase === 'left') return textLine(say.leavingTexts(view).join(' '));
  if (phase === 'aiming') {
    if (isAuto) return textLine('Your turn.', 'good');
    const shots = view.rules.hasVolleys
      ? `: ${count(shotsDue, 'shot')}, ${volley.length} named`
      : '';
    return [{ text: `Your turn${shots}. `, tone: 'good' }, { text: choiceText(view) }];
  }
  const statuses: Partial<Record<Phase, string>> = {
    placing: isAuto ? `Placing your ${hasOneShip(view.rules) ? 'ship' : 'fleet'}.` : '',
    waiting: rival ? STARTING : `Waiting for your opponent${say.roomText(view)}.`,
    fired: `Fired at ${volley.join(' ')}, waiting for the answer.`,
    catchingUp: view.lounge ? 'One moment.' : 'Waiting for the referee.',
    theirTurn: "Opponent's turn.",
  };
  return [{ text: statuses[phase] ?? PLACING_PROMPTS[phase]?.[0] ?? '' }, next];
}

function footerText({ lounge, isPlaying }: View, session: SessionView, canAim: boolean): string {
  const { hasChat, isAuto, rival, escapeUndoes } = session;
  const place = lounge?.canGoBack && !rival ? 'lounge' : isPlaying ? 'leave' : 'back';
  const wayOut = `Escape: ${escapeUndoes ? 'undo' : place}`;
  if (!canAim) return `${isAuto ? `${say.AUTOPILOT}   ` : ''}/ keys   ${wayOut}`;
  if (lounge?.isHome)
    return `A cell + Enter, or Space   Type to chat   ? hints   / keys   ${wayOut}`;
  const chat = hasChat ? '   t chat' : '';
  return `A cell + Enter, or arrows + Space   ? hints${chat}   / keys   ${wayOut}`;
}

/** What a frame shows of time, which no view knows. */
export interface Moment {
  /** How far a search's wait has gone. */
  readonly waitedMs?: number;
  readonly effects?: readonly Playing[];
}

export function gameFrame(view: View, window = SMALL_WINDOW, moment: Moment = {}): Frame {
  const { waitedMs = 0, effects = [] } = moment;
  const { phase, input, wait, rules } = view;
  const session = required(view.session);
  if (session.arrangement) {
    const layout = layoutFor(rules, window);
    return arrangeFrame(view, session.arrangement, layout, titleLine(view, session, layout));
  }
  // Only the referee knows which grid to draw.
  if (view.table && !view.isPlaying) return connectingFrame(view);

  const { layout, panel } = layoutWithMessages(view, window, (columns, rows) =>
    messageLines(view, session, columns, rows),
  );
  const title = titleLine(view, session, layout);
  const isInPlay = view.isPlaying && !view.ending && !view.failure && phase !== 'left';
  const canAim = isInPlay && !session.isAuto;
  const placing = phase && PLACING_PROMPTS[phase];
  const theirs = {
    cursor: canAim ? input.cursor : undefined,
    chances: isInPlay && input.showsHints ? chancesOn(view) : undefined,
    volley: rules.hasVolleys && isInPlay ? view.volley : [],
  };
  const sides: Sides = placing ? { mine: { cursor: input.cursor } } : { theirs };
  const isWaiting = wait && (phase === 'listening' || phase === 'announced');
  const leftMs = isWaiting ? Math.max(0, wait.lengthMs - waitedMs) : undefined;
  const bands = boardBands(view, layout, { ...sides, effects });
  const table = framed([...bands, [panel]], layout.columns, statusLine(view, session, leftMs));
  const grids = { columns: layout.columns - 2, rows: 3 + rules.size * layout.height };
  return {
    lines: [title, ...withBanner(table, effects, { ...grids, isPlain: window.isPlain })],
    footer: [
      promptLine(view, layout.columns) ??
        textLine(placing?.[1] ?? footerText(view, session, canAim), 'faint'),
    ],
    columns: layout.columns + 1,
    keys: gameKeys(view),
    refreshInMs: leftMs ? leftMs % 1000 || 1000 : undefined,
  };
}
