import { and, assign, emit, enqueueActions, not, raise, setup } from 'xstate';
import { endingOf } from '../../game/game.js';
import { required } from '../../game/result.js';
import {
  MAX_PEOPLE,
  type Cancellation,
  type Challenge,
  type GameTerms,
} from '../../protocol/lounge.js';
import { errorMessage, type MiniErrorCode } from '../../protocol/mini-errors.js';
import { missedLines, RETOLD_KEYWORDS } from '../../protocol/missed-game.js';
import { fitsIn, MAX_CHAT_CHARACTERS } from '../../protocol/peer-text.js';
import { formatLine, SILENCE_MS } from '../../protocol/refereed.js';
import { as } from '../events.js';
import { timerMs, unprovided } from '../services.js';
import type { Attendance, Dispatch, MatchWanted, Terms } from './events.js';
import {
  changed,
  incomingOf,
  involves,
  isUsualClock,
  MAX_KEPT_CHAT,
  MAX_LOUNGE_LINES,
  memberNamed,
  memberWith,
  obstacleTo,
  otherOf,
  personLine,
  present,
  returnerOf,
  rivalLine,
  senderOf,
  tell,
  termsOf,
  welcome,
  withNewcomer,
  type LoungeContext,
  type LoungeEvent,
  type LoungeWireService,
  type Member,
  type Step,
} from './lounge-context.js';
import { MAX_STRIKES, STRIKE_WINDOW_MS, write } from './match-context.js';

type Score = Pick<Member, 'wins' | 'losses'>;
type Emitted = Dispatch | MatchWanted | Attendance;

/** What the helpers below need of an action's `enqueue`. */
interface Queue {
  assign(context: Partial<LoungeContext>): void;
  emit(event: Emitted): void;
}

/** Takes the new context, and tells everyone but `newcomer` of each person whose row it changes. */
function update(
  queue: Queue,
  before: LoungeContext,
  after: LoungeContext,
  newcomer?: Member,
): void {
  const rows = new Map(before.members.map((one) => [one.id, one]));
  const lines = after.members.flatMap((one) => {
    const [old, line] = [rows.get(one.id), personLine(after, one)];
    if (old === one && after.seeker === before.seeker) return [];
    return old && formatLine(personLine(before, old)) === formatLine(line) ? [] : line;
  });
  queue.assign(after);
  queue.emit(
    tell(
      after.members.filter(({ id }) => id !== newcomer?.id),
      ...lines,
    ),
  );
  const names = present(after).map(({ name }) => name);
  if (names.length !== present(before).length) queue.emit({ type: 'attendance', names });
}

function partiesTo(context: LoungeContext, challenge: Challenge): Member[] {
  return context.members.filter((one) => involves(challenge, one));
}

/** Returns the context without those challenges, and tells both sides of each why it has ended. */
function cancelled(
  queue: Queue,
  context: LoungeContext,
  why: Cancellation,
  isMeant: (challenge: Challenge) => boolean,
): LoungeContext {
  for (const challenge of context.challenges.filter(isMeant)) {
    const { name, to } = challenge;
    queue.emit(tell(partiesTo(context, challenge), { type: 'CANCELLED', name, to, why }));
  }
  return { ...context, challenges: context.challenges.filter((one) => !isMeant(one)) };
}

function withoutSeek(context: LoungeContext, { id }: Member): LoungeContext {
  return context.seeker === id ? { ...context, seeker: null } : context;
}

function matchFor(
  players: readonly Member[],
  { rules, seconds }: GameTerms,
  room?: string | null,
): MatchWanted {
  const entrants = players.map(({ name, token }) => ({ name, member: token }));
  return { type: 'matchWanted', entrants, rules, seconds, room };
}

function seatedAt({ members }: LoungeContext, match: number): Member[] {
  return members.filter(({ seat }) => seat?.match === match);
}

function waitsInOpenSeat({ presence, seat }: Member): boolean {
  return presence === 'here' && seat?.status === 'seeking';
}

/** A run of games ends for both when either plays someone else. */
function scoreAgainst({ name, rival }: Member, other: Member): Score {
  return rival?.name === other.name && other.rival?.name === name ? rival : { wins: 0, losses: 0 };
}

/** `PAUSE` is counted, because all are told of it. */
const UNCOUNTED: readonly string[] = ['PING', 'LEAVE', 'dropped', 'overflowed'];

function isOver({ context, event }: Step, limit: number): boolean {
  const isCounted = !UNCOUNTED.includes(as(event, 'heard').event.type);
  return isCounted && senderOf({ context, event }).lines >= limit;
}

const MISSED_GAME = [...RETOLD_KEYWORDS, 'MISSED'];

/** The keywords that each action may put on the wire, for the diagrams and the reference. */
export const LOUNGE_SENDS = {
  admit: ['WELCOME', 'PERSON', 'CHAT', 'OFFER', 'RIVAL', ...MISSED_GAME, 'PLAY', 'READY', 'ERROR'],
  turnAway: ['ERROR'],
  holdPlace: ['PERSON'],
  dismiss: ['PERSON', 'CANCELLED'],
  offer: ['OFFER', 'CANCELLED'],
  decline: ['CANCELLED'],
  withdraw: ['PERSON', 'CANCELLED'],
  keepSeeker: ['PERSON'],
  callToOpenSeat: ['PLAY', 'PERSON', 'CANCELLED'],
  followSeats: ['PERSON', 'CANCELLED', 'RIVAL', 'PLAY'],
  scoreGame: ['PERSON', 'RIVAL', ...MISSED_GAME],
  closeMatch: ['PERSON'],
  reportNoMatch: ['ERROR', 'PERSON', 'CANCELLED'],
  passOn: ['CHAT'],
  passOnPrivately: ['TOLD'],
  noteHeartbeat: ['PERSON'],
  notePastime: ['PERSON'],
  pong: ['PONG'],
  refuse: ['ERROR'],
  reportShutdown: ['ERROR'],
};

export const loungeSetup = setup({
  types: {} as { context: LoungeContext; events: LoungeEvent; input: Terms; emitted: Emitted },
  actors: { wire: unprovided<LoungeWireService>() },
  delays: {
    window: STRIKE_WINDOW_MS,
    silence: SILENCE_MS,
    grace: ({ context }) => timerMs(context.graceMs),
  },
  guards: {
    hasRoom: (step) =>
      (returnerOf(step)?.presence ?? 'gone') !== 'gone' ||
      present(step.context).length < MAX_PEOPLE,
    isFlood: (step) => isOver(step, MAX_STRIKES),
    isTooFast: (step) => isOver(step, MAX_LOUNGE_LINES),
    hasSeat: (step) => senderOf(step).seat !== null,
    hasSeeker: ({ context }) => context.seeker !== null,
    isSeeker: (step) => senderOf(step).id === step.context.seeker,
    hasOpenSeat: ({ context }) => context.hasOpenSeat,
    wantsOpenSeat: (step) => {
      if (obstacleTo(step) !== 'BUSY' || !waitsInOpenSeat(required(otherOf(step)))) return false;
      return termsOf(step).rules === step.context.terms.rules && isUsualClock(step);
    },
    canChallenge: (step) => obstacleTo(step) === undefined,
    isChallenged: (step) => incomingOf(step) !== undefined,
    answersPaused: (step) => incomingOf(step) !== undefined && otherOf(step)?.heartbeat === 'PAUSE',
    crosses: and(['canChallenge', 'isChallenged']),
    hasNoSeeker: not('hasSeeker'),
    namesPerson: (step) => otherOf(step)?.presence === 'here',
    isBlank: ({ event }) => as(event, 'SAY', 'TELL').text === '',
    isTooLong: ({ event }) => !fitsIn(as(event, 'SAY', 'TELL').text, MAX_CHAT_CHARACTERS),
  },
  actions: {
    admit: enqueueActions(({ context, event, enqueue }) => {
      const { connection, token, secret, isPrivate = false } = as(event, 'arrive');
      const returner = returnerOf({ context, event });
      const known = returner ? context : withNewcomer({ context, event });
      const old = returner ?? memberWith(known, known.lastId);
      const from = old.id;
      const after = changed(known, old, {
        presence: 'here',
        connection,
        isPrivate,
        heartbeat: null,
        pastime: undefined,
        unseenGame: null,
        token: old.token === token ? token : secret,
      });
      const member = memberWith(after, from);
      enqueue.emit(tell([old], errorMessage('REPLACED')));
      for (const timer of ['silence', 'grace']) enqueue.cancel(`${timer}${from}`);
      enqueue.stopChild(`wire${from}`);
      enqueue.spawnChild('wire', { id: `wire${from}`, input: { connection, from } });
      enqueue.emit(tell([member], ...welcome(after, member, old.unseenGame)));
      update(enqueue, context, after, member);
    }),
    turnAway: emit(({ event }) => ({
      ...write([as(event, 'arrive').connection], [errorMessage('LOUNGE_FULL')]),
      thenClose: true,
    })),
    closeWire: enqueueActions(({ enqueue, ...step }) => {
      const { id } = senderOf(step);
      enqueue.cancel(`silence${id}`);
      enqueue.stopChild(`wire${id}`);
    }),
    holdPlace: enqueueActions(({ enqueue, ...step }) => {
      const { context } = step;
      const member = senderOf(step);
      const after = changed(context, member, { presence: 'away', connection: null });
      update(enqueue, context, withoutSeek(after, member));
      enqueue.raise(
        { type: 'graceOver', from: member.id },
        { id: `grace${member.id}`, delay: 'grace' },
      );
    }),
    dismiss: enqueueActions(({ enqueue, ...step }) => {
      const member = senderOf(step);
      const gone = changed(step.context, member, { presence: 'gone', connection: null });
      const after = cancelled(enqueue, gone, 'left', (one) => involves(one, member));
      update(enqueue, step.context, withoutSeek(after, member));
    }),

    count: enqueueActions(({ enqueue, ...step }) => {
      const { context, event } = step;
      if (UNCOUNTED.includes(as(event, 'heard').event.type)) return;
      const member = senderOf(step);
      enqueue.assign(changed(context, member, { lines: member.lines + 1 }));
      if (context.members.every(({ lines }) => lines === 0))
        enqueue.raise({ type: 'windowOver' }, { id: 'window', delay: 'window' });
    }),
    obey: raise(({ event }) => {
      const { from, event: line } = as(event, 'heard');
      return { ...line, from };
    }),
    drop: raise((step) => ({ type: 'dropped' as const, from: senderOf(step).id })),
    forgive: assign({
      members: ({ context }) => context.members.map((one) => ({ ...one, lines: 0 })),
    }),
    refuse: emit((step, reason?: MiniErrorCode) => {
      const code = step.event.type === 'overflowed' ? step.event.code : reason;
      return tell([senderOf(step)], errorMessage(code ?? required(obstacleTo(step))));
    }),
    noteHeartbeat: enqueueActions(({ enqueue, ...step }) => {
      const [member, heartbeat] = [senderOf(step), as(step.event, 'PING', 'PAUSE').type];
      if (member.heartbeat === heartbeat) return;
      const after = changed(step.context, member, { heartbeat });
      update(enqueue, step.context, heartbeat === 'PAUSE' ? withoutSeek(after, member) : after);
    }),
    forgetUnseenGame: enqueueActions(({ enqueue, ...step }) => {
      const member = senderOf(step);
      if (member.unseenGame) enqueue.assign(changed(step.context, member, { unseenGame: null }));
    }),
    notePastime: enqueueActions(({ enqueue, ...step }) => {
      const { pastime } = as(step.event, 'DOING');
      update(enqueue, step.context, changed(step.context, senderOf(step), { pastime }));
    }),
    expectLine: enqueueActions(({ enqueue, ...step }) => {
      const { id: from, heartbeat } = senderOf(step);
      enqueue.cancel(`silence${from}`);
      if (heartbeat === 'PING')
        enqueue.raise({ type: 'dropped', from }, { id: `silence${from}`, delay: 'silence' });
    }),
    pong: emit((step) => tell([senderOf(step)], { type: 'PONG' })),

    offer: enqueueActions(({ enqueue, ...step }) => {
      const { name } = senderOf(step);
      const to = required(otherOf(step)).name;
      const challenge = { name, to, ...termsOf(step), isRematch: step.event.type === 'AGAIN' };
      // A new offer to the same person only changes the terms.
      const others = cancelled(
        enqueue,
        step.context,
        'withdrawn',
        (one) => one.name === name && one.to !== to,
      );
      enqueue.assign({
        challenges: [...others.challenges.filter((one) => one.name !== name), challenge],
      });
      enqueue.emit(tell(partiesTo(others, challenge), { type: 'OFFER', ...challenge }));
    }),
    decline: enqueueActions(({ enqueue, ...step }) => {
      const challenge = incomingOf(step);
      enqueue.assign(cancelled(enqueue, step.context, 'declined', (one) => one === challenge));
    }),
    withdraw: enqueueActions(({ enqueue, ...step }) => {
      const member = senderOf(step);
      const after = cancelled(
        enqueue,
        step.context,
        'withdrawn',
        ({ name }) => name === member.name,
      );
      update(enqueue, step.context, withoutSeek(after, member));
    }),
    noteOpenSeat: assign({ hasOpenSeat: ({ event }) => as(event, 'openSeat').isOpen }),
    keepSeeker: enqueueActions(({ enqueue, ...step }) =>
      update(enqueue, step.context, { ...step.context, seeker: senderOf(step).id }),
    ),

    startChallenge: emit((step) => {
      const challenge = required(incomingOf(step));
      const players = [required(otherOf(step)), senderOf(step)] as const;
      const room = challenge.isRematch ? players[0].rival?.room : null;
      const wasFirst = challenge.isRematch && players[0].rival?.player === 1;
      return matchFor(wasFirst ? players.toReversed() : players, challenge, room);
    }),
    startSeek: emit((step) => {
      const { context } = step;
      return matchFor([memberWith(context, context.seeker), senderOf(step)], context.terms);
    }),
    callToOpenSeat: enqueueActions(({ context, event, enqueue }) => {
      const member =
        event.type === 'CHALLENGE' || event.type === 'AGAIN'
          ? senderOf({ context, event })
          : memberWith(context, context.seeker);
      const after = cancelled(enqueue, context, 'busy', (one) => involves(one, member));
      update(enqueue, context, withoutSeek(after, member));
      enqueue.emit(tell([member], { type: 'PLAY', token: '' }));
    }),
    reportNoMatch: enqueueActions(({ context, event, enqueue }) => {
      const pair = as(event, 'noMatch').entrants.map(({ name }) =>
        required(memberNamed(context, name)),
      );
      enqueue.emit(tell(pair, errorMessage('NO_TABLE')));
      const after = cancelled(enqueue, context, 'withdrawn', (one) =>
        pair.every((member) => involves(one, member)),
      );
      update(enqueue, context, pair.reduce(withoutSeek, after));
    }),

    followSeats: enqueueActions(({ context, event, enqueue }) => {
      const { match, seats, isOpen, room, rules, seconds } = as(event, 'seatsChanged');
      // A second seat does not count, so nobody is in two of the lounge's games.
      const seated = context.members.flatMap((member) => {
        const seat = seats.find((one) => one.member === member.token);
        return seat && (member.seat?.match ?? match) === match ? { member, seat } : [];
      });
      const status = seats.length === 2 ? 'playing' : isOpen ? 'seeking' : 'waiting';
      let after = context;
      for (const member of seatedAt(context, match)) after = changed(after, member, { seat: null });
      // The challenge that has become this game ends without a word.
      const isThisGame = (one: Challenge): boolean =>
        seated.filter(({ member }) => involves(one, member)).length === 2;
      after = { ...after, challenges: after.challenges.filter((one) => !isThisGame(one)) };
      for (const { member, seat } of seated) {
        const { player, token } = seat;
        const other = seated.find((one) => one.member !== member)?.member;
        const rival = other
          ? { ...scoreAgainst(member, other), name: other.name, rules, seconds, player, room }
          : null;
        after = cancelled(enqueue, withoutSeek(after, member), 'busy', (one) =>
          involves(one, member),
        );
        after = changed(after, member, { seat: { match, player, token, status }, rival });
        enqueue.emit(tell([member], rivalLine({ ...member, rival })));
      }
      update(enqueue, context, after);
      // The lounge seats two at once. Whoever has sent `MEMBER` is in their seat already.
      if (seated.filter(({ member }) => !member.seat).length < 2) return;
      for (const { member, seat } of seated)
        enqueue.emit(tell([member], { type: 'PLAY', token: seat.token }));
    }),
    scoreGame: enqueueActions(({ context, event, enqueue }) => {
      const { match, table, away } = as(event, 'gameDecided');
      let after = context;
      for (const member of seatedAt(context, match)) {
        const { player, token } = required(member.seat);
        const won = Number(required(endingOf(table.game)).winner === player);
        const scored = ({ wins, losses }: Score): Score => ({
          wins: wins + won,
          losses: losses + 1 - won,
        });
        const rival = member.rival && { ...member.rival, ...scored(member.rival) };
        const unseenGame = { table, player, token };
        after = changed(after, member, { ...scored(member), seat: null, rival, unseenGame });
        const missed = away.includes(player) ? missedLines(unseenGame) : [];
        enqueue.emit(tell([member], rivalLine({ ...member, rival }), ...missed));
      }
      update(enqueue, context, after);
    }),
    closeMatch: enqueueActions(({ context, event, enqueue }) => {
      let after = context;
      for (const member of seatedAt(context, as(event, 'matchEnded').match))
        after = changed(after, member, { seat: null });
      if (after !== context) update(enqueue, context, after);
    }),

    passOn: enqueueActions(({ enqueue, ...step }) => {
      const { chat, members } = step.context;
      const { text } = as(step.event, 'SAY');
      const number = (chat.at(-1)?.number ?? 0) + 1;
      const line = { type: 'CHAT', number, name: senderOf(step).name, text } as const;
      enqueue.assign({ chat: [...chat, line].slice(-MAX_KEPT_CHAT) });
      enqueue.emit(tell(members, line));
    }),
    passOnPrivately: emit((step) => {
      const [sender, other] = [senderOf(step), required(otherOf(step))];
      const { text } = as(step.event, 'TELL');
      return tell([sender, other], { type: 'TOLD', name: sender.name, to: other.name, text });
    }),
    reportShutdown: emit(({ context }) => tell(context.members, errorMessage('SHUTDOWN'))),
  },
});
