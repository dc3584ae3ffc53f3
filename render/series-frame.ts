import type { Shot } from '../game/shot.js';
import { shipChances } from '../game/strategies/chances.js';
import type { GameView, SeriesContext } from '../machines/series/context.js';
import { arrangeFrame } from './arrange-frame.js';
import { boardLines, CLASSIC_COLUMNS, LEGEND } from './classic-grid.js';
import { textLine, wrap, type Frame, type Line } from './frame.js';
import { bestCellsText, type Chances } from './hints.js';
import {
  boardsOf,
  IMPLAUSIBLE,
  isDecided,
  isSeries,
  meetingText,
  noticeText,
  opponentName,
  resultText,
  scoreText,
  type SeriesSnapshot,
} from './series-text.js';

const PLAYING_KEYS = 'Type a cell + Enter, arrows + Space, or click   ? hints   Ctrl-C quits';
const WATCHING_KEYS = 'Ctrl-C quits';
const REMATCH_KEYS = 'Rematch? Y plays again, N quits.';

// Every key draws a frame, but the chances change only with the shots.
const knownChances = new WeakMap<readonly Shot[], Chances>();

function chancesAfter(shots: readonly Shot[]): Chances {
  const chances = knownChances.get(shots) ?? shipChances(shots);
  knownChances.set(shots, chances);
  return chances;
}

function titleLine(context: SeriesContext): Line {
  const { game, results } = context;
  const players = game?.state.startsWith('Playing')
    ? `Player ${game.player} against ${opponentName(context, game)}`
    : '';
  const aside =
    isSeries(context) || (results.length > 0 && !isDecided(game)) ? scoreText(context) : LEGEND;
  return [
    { text: 'Battleship  ', tone: 'title' },
    { text: players.padEnd(CLASSIC_COLUMNS - 13 - aside.length) },
    { text: aside, tone: 'faint' },
  ];
}

/** The two lines for whatever needs saying. A warning keeps the first for itself. */
function messageLines({ game, firedEarly, results }: SeriesContext, chances?: Chances): Line[] {
  const isWarned = game?.answersArePlausible === false;
  const lastResult = game?.fired.length ? undefined : results.at(-1);
  const text =
    (firedEarly && 'Not your turn yet: nothing was fired.') ||
    (game?.notice && noticeText(game.notice)) ||
    (chances && bestCellsText(chances)) ||
    (lastResult && `Last game: ${resultText(lastResult)}`) ||
    '';
  const lines = wrap(text, CLASSIC_COLUMNS - 1, isWarned ? 1 : 2, 'warning');
  if (isWarned) return [textLine(IMPLAUSIBLE, 'warning'), ...lines];
  // Next to the status line, where the player is looking.
  return text.length < CLASSIC_COLUMNS ? lines.toReversed() : lines;
}

/** The time until the next announcement, if one is being waited for. */
function countdownMs(game: GameView | null, nowMs: number): number | undefined {
  const isWaiting = game && /Listening30s|Announcing|AwaitingConnect/.test(game.state);
  return isWaiting ? Math.max(0, game.deadlineMs - nowMs) : undefined;
}

function statusLine(
  { game, typed, cursor, results, failure }: SeriesContext,
  leftMs?: number,
): Line {
  if (!game || game.failure || failure) return [];
  const result = results.at(-1);
  if (isDecided(game))
    return result ? textLine(resultText(result), result.won ? 'good' : 'bad') : [];
  if (!game.state.startsWith('Playing')) {
    const countdown = leftMs === undefined ? '' : ` Announcing in ${Math.ceil(leftMs / 1000)} s.`;
    return textLine(meetingText(game) + countdown);
  }
  if (game.state.endsWith('Aiming')) {
    const choice =
      typed === ''
        ? `Space fires at ${cursor}.`
        : `Fire at: ${typed}_  (Enter fires, Escape clears)`;
    return [{ text: 'Your turn. ', tone: 'good' }, { text: choice }];
  }
  const status = game.state.endsWith('TheirTurn')
    ? "Opponent's turn."
    : `Fired at ${game.target ?? ''}, waiting for the answer.`;
  return [{ text: status }, { text: typed === '' ? '' : ` Next: ${typed}_` }];
}

/** The classic game's screen. */
export function seriesFrame({ value, context }: SeriesSnapshot, nowMs: number): Frame {
  const { game, arrangement, settings } = context;
  if (arrangement) return arrangeFrame(arrangement, titleLine(context));

  const isInPlay =
    game !== null && game.state.startsWith('Playing') && !isDecided(game) && !context.failure;
  const canAim = isInPlay && !settings.myLevel;
  const chances = isInPlay && context.showsHints ? chancesAfter(game.fired) : undefined;
  const leftMs = countdownMs(game, nowMs);
  const keys = textLine(canAim ? PLAYING_KEYS : WATCHING_KEYS, 'faint');
  return {
    lines: [
      titleLine(context),
      ...boardLines(boardsOf(context), { cursor: canAim ? context.cursor : undefined, chances }),
      ...messageLines(context, chances),
      statusLine(context, leftMs),
    ],
    footer: [value === 'OfferingRematch' ? textLine(REMATCH_KEYS, 'title') : keys],
    columns: CLASSIC_COLUMNS,
    refreshInMs: leftMs ? leftMs % 1000 || 1000 : undefined,
  };
}
