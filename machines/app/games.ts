// What the application makes of a game as it goes: its notices, its result, and the next meeting.
import { required } from '../../game/result.js';
import type { Meeting } from '../classic/context.js';
import type { Prompt } from '../input/setup.js';
import type { Notice } from '../player/context.js';
import type { Request } from '../player/orders.js';
import { EVERY_ADDRESS } from '../services.js';
import { classicWire, planOf, refereedWire, type AppContext, type GameResult } from './context.js';
import type { GameState } from './game-state.js';

/** The game's newest notice is shown. One that the input gave goes when the game moves on. */
export function noticeAfter(context: AppContext, next: GameState): Notice | null {
  const { game, notice } = context;
  if (next.notice !== game.notice) return next.notice;
  if (planOf(context).unfinished && next.isPlaying && !game.isPlaying) return { kind: 'carriedOn' };
  const hasMovedOn =
    next.moves.length !== game.moves.length ||
    next.volley.length !== game.volley.length ||
    (next.mine.fleet !== game.mine.fleet && next.mine.fleet.length > 0);
  return hasMovedOn && notice !== game.notice ? null : notice;
}

/** What the keys are for, when this move or none is due. */
export function promptFor(context: AppContext, request: Request | null): Prompt {
  const { computer, autopilot } = planOf(context);
  const wire = refereedWire(context);
  const { rules, isPlaying } = context.game;
  // Where no person plays, line mode leaves its input unread, so that it can run in the background.
  const hasListener = context.hasScreen || !(autopilot ?? wire?.watches);
  // A search for a peer may be long. Otherwise lines that were typed ahead wait for the game.
  const isOpen = isPlaying || !(wire ?? computer);
  const wants = request?.wants ?? (hasListener && isOpen ? 'questions' : 'nothing');
  return { wants, rules, hasChat: wire !== undefined && !wire.watches && !computer };
}

export function resultOf(
  { game, isImplausible }: AppContext,
  hardShots: number | null,
): GameResult {
  return {
    won: game.ending?.winner === game.player,
    shots: game.theirs.shots.length,
    hardShots,
    ...(isImplausible && { isDoubted: true }),
    ...(!game.table && game.ending?.cause && { hasResigned: true }),
  };
}

/** To meet again with no announcement, Player 1 reopens its port and Player 2 dials it. */
export function nextMeeting(context: AppContext): Meeting {
  const { meeting } = classicWire(context);
  const { address, player } = context.game;
  if (meeting.by === 'join') return meeting;
  if (meeting.by === 'host') return { ...meeting, port: required(context.meeting).port };
  return player === 1
    ? { by: 'host', host: EVERY_ADDRESS, port: address.port }
    : { by: 'join', ...address };
}

/** Whether a session that began with a search is trying to meet its last opponent directly. */
export function isReuniting(context: AppContext): boolean {
  const isDirect = context.meeting?.by !== classicWire(context).meeting.by;
  return isDirect && context.game.moves.length === 0;
}

/** One machine may run several clients, so after a new search its address alone proves nothing. */
export function isNewOpponent({ opponent, meeting }: AppContext, next: GameState): boolean {
  const { address, player, moves } = next;
  // Until a shot is answered, it may be a stranger.
  if (!opponent || moves.length === 0) return false;
  const isSamePort = player === 2 && opponent.myPlayer === 2 && address.port === opponent.port;
  return address.host !== opponent.host || (meeting?.by === 'search' && !isSamePort);
}
