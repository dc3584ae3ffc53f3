// Line mode, for every game: two views in a row become the sentences for what changed.
import { bowOf, collidingShips, liesAcross } from '../../game/arrangement.js';
import { otherPlayer, type Move } from '../../game/game.js';
import { required } from '../../game/result.js';
import { hasOneShip } from '../../game/rules.js';
import { cellsOf, shipAt, type Fleet, type Ship } from '../../game/ship.js';
import { count } from '../../game/text.js';
import type {
  Arrangement,
  Offer,
  Phase,
  SessionView,
  Table,
  View,
} from '../../machines/app/view.js';
import { hurryText, limitText } from '../clock.js';
import { lessonText } from '../lesson.js';
import * as say from '../sentences.js';
import { speakAnswer } from './answers.js';
import { spokenGrid, type Look } from './grids.js';
import { IDLE_HELP } from './ways.js';

function ordersText({ rules, ending }: View, { buttons, hasWayBack }: Arrangement): string {
  const order = hasOneShip(rules)
    ? 'Type its three cells, like A1 B2 C3.'
    : 'Type a ship, a cell, and across or down, like: cruiser B2 down.';
  const last = buttons.includes('last') ? " last brings back your last game's fleet." : '';
  const back = ending ? ' back calls the rematch off.' : ' back leaves this game.';
  return `Arrange your fleet. ${order} Or type shuffle, show or done.${last}${hasWayBack ? back : ''}`;
}

function speakShips({ rules }: View, fleet: Fleet, ships: Fleet): string[] {
  const overlapping = collidingShips(fleet).map((ship) => ship.name);
  const placeOf = (ship: Ship): string =>
    hasOneShip(rules)
      ? ship.cells.join(' ')
      : `${bowOf(ship)} ${liesAcross(ship) ? 'across' : 'down'}`;
  return [
    ...ships.map((ship) => `${ship.name}: ${placeOf(ship)}.`),
    ...(overlapping.length > 0 ? [`These ships overlap for now: ${overlapping.join(', ')}.`] : []),
  ];
}

function speakArrangement(view: View, now: Arrangement, before?: Arrangement | null): string[] {
  const { fleet } = now;
  if (now.helpRequests !== before?.helpRequests) {
    // A script may wait for the orders, as its prompt.
    const isBrief = now.wantsFleetOnly && view.session?.isInteractive;
    const isUnasked = view.input.isQuiet && !before;
    return [
      ...(isUnasked ? [] : spokenGrid(view.rules, 'Your fleet:', { fleet, shots: [] })),
      ...speakShips(view, fleet, fleet),
      ...(isBrief ? [] : [ordersText(view, now), ...(before && now.takesWaysOut ? IDLE_HELP : [])]),
    ];
  }
  if (now.refusal && now.refusal !== before.refusal) return [now.refusal.reason];
  const moved = fleet.filter((ship) => !before.fleet.includes(ship));
  return moved.length > 0 ? speakShips(view, fleet, moved) : [];
}

function hasWholeFleet({ isPlaying, mine, rules }: View): boolean {
  return isPlaying && mine.fleet.length === rules.fleet.length;
}

/** A fleet is told once, when the game has it. A lone ship has a sentence of its own. */
function speakFleet(view: View, before?: View): string[] {
  const isNews = hasWholeFleet(view) && !(before && hasWholeFleet(before));
  if (!isNews || hasOneShip(view.rules) || view.session?.isAuto) return [];
  const ships = view.mine.fleet.map((ship) => `${ship.name} ${say.positionText(ship)}`);
  return [`Your ships: ${ships.join(', ')}.`];
}

/** Scripts read the shot's own line, so the ship that was hit has another. */
function speakMove({ player, mine, rules }: View, { by, shot }: Move): string[] {
  const isNamed = by !== player && shot.result === 'hit' && !hasOneShip(rules);
  const ship = isNamed ? shipAt(mine.fleet, shot.cell) : undefined;
  return [say.shotText(by === player, shot), ...(ship ? [`Your ${ship.name} was hit.`] : [])];
}

function speakScore({ table }: View, session: SessionView, before?: View): string[] {
  const { results, games } = session;
  if (results === before?.session?.results) return [];
  // A refereed game tells its own ending, which may be a forfeit.
  const lines = table ? [] : results.slice(-1).map(say.resultText);
  if (!table && session.isInteractive && results.slice(-1).some(say.isCompared))
    lines.push('For comparison, the hard level took your place and fired at the same fleet.');
  if (results.length > 0 && say.hasSeveralGames(session)) lines.push(say.scoreText(session));
  if (games > 1 && results.length < games) lines.push(`Game ${results.length + 1} of ${games}.`);
  return lines;
}

/** Scripts read the seat's number. A person who has a name needs only what it means. */
function seatText({ session, player }: View, word: 'Player' | 'player'): string {
  if (!session?.isInteractive || !session.name) return `You are ${word} ${player}.`;
  return `You fire ${player === 1 ? 'first' : 'second'}.`;
}

function matchText(view: View): string {
  const opponent = say.opponentName(view);
  if (!view.table) return opponent;
  // The opponent may have yet to come, or to be named.
  return opponent === say.UNNAMED ? view.rules.name : `${view.rules.name} against ${opponent}`;
}

function speakSession({ legend }: Look, view: View, session: SessionView, before?: View): string[] {
  const { arrangement, isAuto } = session;
  const lines = !before && session.warning ? [session.warning] : [];
  if (session.scoreFrom > (before?.session?.scoreFrom ?? 0)) lines.push(say.NEW_OPPONENT);
  if (!view.table) lines.push(...speakScore(view, session, before));
  if (legend && view.isPlaying && !before?.isPlaying) {
    lines.push(
      `Playing ${matchText(view)}. ${seatText(view, 'Player')}`,
      `On the grids: ${legend}.`,
    );
    if (!isAuto) lines.push('Type help for the questions that you can ask.');
    else if (session.isInteractive) lines.push(say.AUTOPILOT);
  }
  if (!arrangement) return lines;
  const earlier = before?.session?.arrangement;
  const advice = view.table ? undefined : say.arrangingAdvice(view);
  if (advice && !(earlier && advice === say.arrangingAdvice(before))) lines.push(advice);
  lines.push(...speakArrangement(view, arrangement, earlier));
  return lines;
}

function speakTable(view: View, { names, moveSeconds }: Table, before?: View): string[] {
  const other = otherPlayer(view.player);
  const lines = say.newRemarks(view, before);
  if (names[other] && names[other] !== before?.table?.names[other])
    lines.push(`Your opponent is ${names[other]}.`);
  if (moveSeconds && moveSeconds !== before?.table?.moveSeconds)
    lines.push(required(limitText(view)));
  const hurry = hurryText(view);
  if (hurry && !(before && hurryText(before))) lines.push(hurry);
  return lines;
}

function speakMeeting(view: View, before?: View): string[] {
  const { phase, address, wait, session } = view;
  const isSilent = phase === undefined || phase === 'openingPort';
  if (isSilent || session?.rival) return [];
  const isSame = before?.phase !== undefined && say.meetingText(before) === say.meetingText(view);
  if (phase !== 'announced' && phase !== 'settlingTie') {
    return isSame ? [] : [say.meetingText(view), say.invitation(view) ?? []].flat();
  }
  // Coming back from a stranger or a dead host is no new announcement.
  if (wait?.announcements !== before?.wait?.announcements) {
    return [`Announcing TCP port ${address.port}; waiting for an opponent.`];
  }
  return isSame ? [] : [`Still waiting on TCP port ${address.port}.`];
}

/** Aiming and awaiting the answer are one turn. */
function stageOf(view?: View): Phase | undefined {
  return view?.phase === 'fired' ? 'aiming' : view?.phase;
}

function turnText({ rules, session, volley, shotsDue }: View): string {
  if (session?.isAuto) return 'Your turn.';
  if (!rules.hasVolleys) return 'Your turn. Fire at which cell?';
  const left = shotsDue - volley.length;
  if (volley.length > 0) return `Named so far: ${volley.join(' ')}. Name ${left} more.`;
  return `Your turn. Name ${count(left, 'cell')}.`;
}

function speakStage(look: Look, view: View): string[] {
  const grids = (): readonly string[] => (view.input.isQuiet ? [] : look.grids(view));
  const { rules, mine, session, table } = view;
  switch (stageOf(view)) {
    case 'placing':
      return session?.isAuto && !look.legend ? [seatText(view, 'player')] : [];
    case 'choosingStart':
      return [`${seatText(view, 'player')} Type your ship's three cells, like A1 B2 C3.`];
    case 'waiting': {
      const fleet = hasOneShip(rules)
        ? `ship is at ${cellsOf(mine.fleet).join(' ')}`
        : 'fleet is placed';
      // The computer keeps nobody waiting, but a script gets the released line.
      if (session?.rival && session.isInteractive)
        return hasOneShip(rules) ? [`Your ${fleet}.`] : [];
      return [
        `Your ${fleet}. Waiting for your opponent${say.roomText(view)}.`,
        say.invitation(view) ?? [],
      ].flat();
    }
    case 'aiming':
      return [...grids(), turnText(view)];
    case 'theirTurn':
      return [...grids(), "Opponent's turn."];
    case 'over':
      // Even `quiet` shows both fleets now. A session tells the result with its score.
      return [
        say.absenceText(view) ?? [],
        say.accuracyText(view),
        look.grids(view),
        table ? say.endingText(view) : [],
      ].flat();
    case 'left':
      return say.leavingTexts(view);
    default:
      return [];
  }
}

function offerText(offers: readonly Offer[]): string {
  const others = offers.filter((offer) => offer !== 'rematch').join(' or ');
  if (!offers.includes('rematch')) return `Type ${others}, or quit.`;
  return `Rematch? Type yes or no${others && `, or ${others}`}.`;
}

function speakPrompt(
  look: Look,
  view: View,
  before: View | undefined,
  wasAsked: boolean,
): string[] {
  if (!view.isPlaying) return speakMeeting(view, before);
  // After an answer, the request for a ship is made again.
  const asksAgain = wasAsked && view.phase === 'choosingStart';
  if (asksAgain || stageOf(view) !== stageOf(before)) return speakStage(look, view);
  const isNaming = view.phase === 'aiming' && view.volley.length !== before?.volley.length;
  return isNaming && !view.session?.isAuto ? [turnText(view)] : [];
}

export function speak(look: Look, view: View, before?: View): string[] {
  const { notice, input, session, table } = view;
  const lines = session ? speakSession(look, view, session, before) : [];
  if (table) lines.push(...speakTable(view, table, before));
  const offers = session?.offers ?? [];
  // A game's first view still has the last question of the game before.
  const wasAsked = before !== undefined && input.question !== before.input.question;
  const wantsHelp = wasAsked && input.question?.kind === 'help';
  const isOffered = offers.length > 0 && (wantsHelp || offers !== before?.session?.offers);
  const question = isOffered ? [offerText(offers)] : [];
  // After a rematch that came to nothing, the last game is back in view. It has been told.
  if (notice?.kind === 'noRematch')
    return [...(notice === before?.notice ? [] : [say.noticeText(notice)]), ...question];
  lines.push(...speakFleet(view, before));
  lines.push(...view.moves.slice(before?.moves.length).flatMap((move) => speakMove(view, move)));
  if (notice && notice !== before?.notice) lines.push(say.noticeText(notice));
  if (view.isImplausible && !before?.isImplausible) lines.push(say.IMPLAUSIBLE);
  if (wasAsked) lines.push(...speakAnswer(look, view));
  lines.push(...speakPrompt(look, view, before, wasAsked));
  if (table && session) lines.push(...speakScore(view, session, before));
  if (session?.lesson && session.lesson !== before?.session?.lesson)
    lines.push(lessonText(session.lesson));
  return [...lines, ...question];
}
