// What the application makes of a game as it goes: its notices, its result, and the next meeting.
import { inReadingOrder } from '../../game/arrangement.js';
import { hasPlaced, PLAYERS } from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Fleet } from '../../game/ship.js';
import { harmless } from '../../protocol/peer-text.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';
import type { Meeting } from '../classic/context.js';
import type { ArrangeInput } from '../input/arrange.js';
import type { Prompt } from '../input/setup.js';
import type { Notice } from '../player/context.js';
import type { Request } from '../player/orders.js';
import { EVERY_ADDRESS } from '../services.js';
import {
  classicWire,
  dealtFleet,
  planOf,
  refereedWire,
  seedsFor,
  type AppContext,
  type GameResult,
} from './context.js';
import { hasNamedCell, recordedGame, type GameState } from './game-state.js';
import type { Belongings, LoungeStart, Unfinished } from './plan.js';
import { hasLounge, rivalOf, type Consequence } from './lounge/context.js';
import { isAgainstPerson, rivalOffer } from './lounge/visit.js';
import { consequenceOf, refusal } from './lounge/wishes.js';
import { hasPlaceBehind, resignsAnyTime } from './ways.js';

/** The game's newest notice is shown. One that the input gave goes when the game moves on. */
export function noticeAfter(context: AppContext, next: GameState): Notice | null {
  const { game, notice } = context;
  if (next.notice !== game.notice) return next.notice;
  if (planOf(context).unfinished && next.isPlaying && !game.isPlaying) return { kind: 'carriedOn' };
  const hinter = next.table?.hinted.find((one) => !game.table?.hinted.includes(one));
  if (hinter) return { kind: hinter === next.player ? 'hintsTold' : 'theyUseHints' };
  const hasMovedOn =
    next.moves.length !== game.moves.length ||
    (next.ending === null) !== (game.ending === null) ||
    next.volley.length !== game.volley.length ||
    (next.mine.fleet !== game.mine.fleet && next.mine.fleet.length > 0);
  return hasMovedOn && notice !== game.notice ? null : notice;
}

export function hasChat(context: AppContext): boolean {
  return hasLounge(context) || (refereedWire(context) !== undefined && isAgainstPerson(context));
}

/** A game may have ended before its fleet was placed. */
function lastFleet({ lastPlayed, game }: AppContext): Fleet | undefined {
  if (lastPlayed?.game.rules.size !== game.rules.size) return undefined;
  const { game: last, player } = lastPlayed;
  return hasPlaced(last, player) ? inReadingOrder(required(last.fleets[player])) : undefined;
}

export function arrangeInput(context: AppContext): ArrangeInput {
  const { game, halfArranged } = context;
  return {
    rules: game.rules,
    lastFleet: lastFleet(context),
    fleet: halfArranged?.rules === game.rules.name ? halfArranged.fleet : dealtFleet(context),
    seeds: seedsFor(context, 'shuffles'),
    // At a referee, a person may take the other seat at any moment.
    hasWayBack:
      game.ending !== null ||
      (hasPlaceBehind(context) && !(game.table && isAgainstPerson(context))),
    takesWaysOut: !resignsAnyTime(context),
    hasChat: hasChat(context),
  };
}

/** What the keys are for, when this move or none is due. */
export function promptFor(context: AppContext, request: Request | null): Prompt {
  const { computer, autopilot } = planOf(context);
  const wire = refereedWire(context);
  const { rules, isPlaying } = context.game;
  // A spectator fires no shot, so on the screen all that they type is chat, as in the lounge.
  if (wire?.watches && context.hasScreen && hasLounge(context))
    return { wants: 'choice', rules, offers: ['lounge'], hasChat: true, expectsWords: true };
  // Where no person plays, line mode leaves its input unread, so that it can run in the background.
  const hasListener = context.hasScreen || hasLounge(context) || !(autopilot ?? wire?.watches);
  // A search for a peer may be long. Otherwise lines that were typed ahead wait for the game.
  const isOpen = isPlaying || !(wire ?? computer);
  const idle = wire?.watches && !context.hasScreen ? 'words' : 'questions';
  const early = context.hasScreen ? 'nothing' : 'quiet';
  const wants = request?.wants ?? (!hasListener ? 'nothing' : isOpen ? idle : early);
  return { wants, rules, hasChat: hasChat(context), expectsWords: context.isLoungeHome };
}

/** After a game, only the lounge can carry a message, and only to someone who is in it. */
export function hasChatAfterGame(context: AppContext): boolean {
  return context.isLoungeHome || rivalOf(context) !== undefined;
}

/** This session's game as it stands, to keep or to review. */
export function gameSoFar(context: AppContext): RecordedGame {
  const { game, computerFleet, hasUsedHints } = context;
  const hints = PLAYERS.filter(
    (player) =>
      game.table?.hinted.includes(player) === true || (hasUsedHints && player === game.player),
  );
  return { ...recordedGame(game, computerFleet), ...(hints.length > 0 && { hints }) };
}

/** A referee has revealed the computer's fleet, and may already hold the one for the next game. */
export function gameToReview(context: AppContext): RecordedGame {
  return gameSoFar({
    ...context,
    computerFleet: context.game.table ? null : context.computerFleet,
  });
}

/** Tells one game from another in the store. A killed client that gets its seat back gets the same. */
export function keyOf({ plan, game, token, entropy, round }: AppContext): string | null {
  return plan?.unfinished?.key ?? (game.table ? token : `${entropy} ${round}`);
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

/** A game against the computer that the lounge interrupts, to be carried on from there. */
function soloToSetAside(context: AppContext): Unfinished | undefined {
  const { plan, game } = context;
  if (!plan?.computer || game.ending) return undefined;
  // While a referee retells a game that is carried on, the plan has more of it.
  const hasMovedOn = game.moves.length > (plan.unfinished?.game.moves.length ?? 0);
  if (!hasMovedOn && (plan.unfinished || game.volley.length === 0)) return plan.unfinished;
  return { ...gameSoFar(context), level: plan.computer.level, key: required(keyOf(context)) };
}

/** What stays of the present game when the player leaves it, or drops out of it. */
export function setAside(context: AppContext): Pick<Belongings, 'solosSetAside' | 'halfNamed'> {
  const { game, solosSetAside } = context;
  const solo = soloToSetAside(context);
  const others = solosSetAside.filter(({ key }) => key !== solo?.key);
  return {
    solosSetAside: solo ? [solo, ...others] : others,
    halfNamed: hasNamedCell(game)
      ? { key: keyOf(context), moves: game.moves.length, cells: game.volley }
      : context.halfNamed,
  };
}

/** The start that leads back to the lounge with all that the player has there now. */
export function startAgain(context: AppContext): LoungeStart {
  const { visit, plan, arrangement, game } = context;
  // If it ends while the player is away, this is all of it that they will ever have.
  const isCutShort = plan !== null && isAgainstPerson(context) && game.moves.length > 0;
  const isWatching = game.table?.isSpectator && !game.ending && game.phase !== 'left';
  const belongings = {
    lastPlayed: isCutShort ? gameToReview(context) : context.lastPlayed,
    ...setAside(context),
    watched: isWatching ? required(refereedWire(context)?.match) : null,
    halfArranged: arrangement
      ? { rules: game.rules.name, fleet: arrangement.fleet }
      : context.halfArranged,
  };
  return { at: 'lounge', plan: required(visit), belongings };
}

/** After a game against a person, chat is for that person alone. Otherwise it is for the lounge. */
export function messageByLounge(context: AppContext, text: string): Consequence {
  if (!context.game.ending) return consequenceOf(context, { kind: 'say', text });
  const rival = rivalOf(context);
  if (!hasChatAfterGame(context)) return refusal('The game is over, so nothing was said.');
  if (rival?.status === 'gone') return refusal('Your opponent has left, so nothing was said.');
  const isOffered = rival !== undefined && rivalOffer(context)?.name === rival.name;
  if (isOffered && /^yes$/i.test(text.trim())) return { type: 'ask', message: { type: 'AGAIN' } };
  const consequence = consequenceOf(context, { kind: 'say', text });
  if (!rival || consequence.type !== 'ask') return consequence;
  return { type: 'ask', message: { type: 'TELL', name: rival.name, text: harmless(text) } };
}
