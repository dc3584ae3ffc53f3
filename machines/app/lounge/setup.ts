// The application's guards and actions for a lounge, and for a game beside one.
import { assign, enqueueActions, raise, sendTo, spawnChild, stopChild } from 'xstate';
import { required } from '../../../game/result.js';
import { NO_GAME_TO_RESIGN } from '../../../protocol/questions.js';
import { personNamed } from '../../client/member-context.js';
import { LOUNGE_CLOSED } from '../../client/seat.js';
import { as } from '../../events.js';
import { CATCH_UP_MS } from '../../input/setup.js';
import { entersLounge, newSession, planOf } from '../context.js';
import { withSighting } from '../finder.js';
import { messageByLounge, setAside } from '../games.js';
import { withWire } from '../plan.js';
import { baseSetup, startingPlan } from '../setup.js';
import {
  hasLounge,
  isWorthAnAside,
  loungeState,
  NO_VISIT,
  notEntered,
  rivalOf,
  withAsides,
} from './context.js';
import {
  bestLounge,
  gamePlan,
  hasOpponent,
  isAgainstPerson,
  LOUNGE_GATHER_MS,
  LOUNGE_SEARCH_MS,
  memberInput,
  pastimeOf,
  rivalOffer,
  rosterOf,
  visitWire,
} from './visit.js';
import { consequenceOf, refusal, watchingAgain } from './wishes.js';

/** In a game, the answer to a command is on show for this long. */
export const REPLY_MS = 6000;

/** After these nobody is left to play, so the lounge is no use either. */
const NO_PLAYER = ['NO_INPUT', 'NO_FLEET', 'NO_SHOT'];

/** A call of the action `startMember`. Within `extend()`, the types do not yet know its name. */
const START_MEMBER = { type: 'startMember' } as never;

export const appSetup = baseSetup.extend({
  delays: {
    searchTime: LOUNGE_SEARCH_MS,
    gatherTime: LOUNGE_GATHER_MS,
    catchUpTime: CATCH_UP_MS,
    replyTime: REPLY_MS,
  },
  guards: {
    knowsLounge: ({ context }) => visitWire(context).address !== undefined,
    seesLounge: ({ context }) => bestLounge(context) !== undefined || context.ownRank !== null,
    seesOlderLounge: ({ context }) => {
      const rank = bestLounge(context)?.rank;
      return rank !== undefined && (context.ownRank === null || rank < context.ownRank);
    },
    isMember: ({ context }) => context.lounge !== null,
    hasEntered: ({ context }) => context.lounge?.hasEntered === true,
    hasLoungeSeat: ({ context }) => {
      const lounge = required(context.lounge);
      return Boolean(personNamed(lounge, lounge.name)?.match);
    },
    isLoungeHome: ({ context }) => context.isLoungeHome,
    isAcceptance: ({ event }) => as(event, 'ask').message.type === 'ACCEPT',
    isCallForThisGame: ({ context }) => {
      const { token } = required(context.answeredCall);
      // A `SEEK` that was sent twice is answered twice.
      const isRepeated = token === '' && isAgainstPerson(context) && !context.game.ending;
      return isRepeated || token === context.lastToken;
    },
    choosesRematchInLounge: ({ context, event }) =>
      as(event, 'choose').offer === 'rematch' && rivalOf(context) !== undefined,
    fallsBackToLounge: ({ context: { isLoungeHome, failure, wasInterrupted } }) => {
      if (!isLoungeHome || failure === null || wasInterrupted) return false;
      return !NO_PLAYER.includes(failure.code) && failure.reason !== LOUNGE_CLOSED;
    },
    chatsAtTable: ({ context }) =>
      (isAgainstPerson(context) && hasOpponent(context)) || !hasLounge(context),
    hasLounge: ({ context }) => hasLounge(context),
    leavesForLounge: ({ context, event }) => hasLounge(context) && !as(event, 'leave').wantsMenu,
    showsRefusal: ({ context }) => context.reply?.kind === 'refused',
  },
  actions: {
    openLounge: assign(({ context }) => ({
      ...newSession(null, 0),
      visit: context.visit ?? required(startingPlan(context)),
      isLoungeHome: true,
      reply: context.failure && { kind: 'refused', reason: context.failure.reason },
      failure: null,
      review: null,
    })),
    closeLounge: enqueueActions(({ context, event, enqueue }) => {
      const draft = context.loungeInput?.draft;
      if (draft && event.type === 'called') enqueue.sendTo('input', { type: 'resumeChat', draft });
      enqueue.assign({ loungeInput: null, soloChoice: undefined });
    }),
    rejoinServer: spawnChild('server', {
      id: 'server',
      input: ({ context }) => ({ ...required(visitWire(context).server), isOnlyRejoined: true }),
    }),
    forgetVisit: assign(NO_VISIT),
    listAdverts: assign({
      adverts: ({ context, event }) => withSighting(context.adverts, as(event, 'found', 'gone')),
    }),
    takeOwnLounge: assign(({ context, event }) => {
      const { address, rank, door, wire } = as(event, 'refereeOpened');
      const visit = withWire(required(context.visit), { address, ...wire });
      return { visit, ownRank: required(rank), door };
    }),
    takeFoundLounge: assign(({ context }) => {
      const { host, port } = required(bestLounge(context));
      return {
        visit: withWire(required(context.visit), { address: { host, port }, server: undefined }),
        door: undefined,
      };
    }),
    startMember: enqueueActions(({ context, enqueue }) => {
      if (context.lounge) return;
      const input = memberInput(context);
      enqueue.assign({ lounge: notEntered(input) });
      enqueue.spawnChild('member', { id: 'member', input, syncSnapshot: true });
    }),
    /** `play` first gets its seat as it always has, and then looks for a lounge beside it. */
    visitLounge: enqueueActions(({ context, event, enqueue }) => {
      const { token, hasRules } = as(event, 'xstate.snapshot.client').snapshot.context;
      if (context.visit || !entersLounge(context) || !token || !hasRules) return;
      enqueue.assign({ visit: planOf(context) });
      enqueue(START_MEMBER);
    }),
    followLounge: enqueueActions(({ context, event, enqueue }) => {
      const before = required(context.lounge);
      const { snapshot } = as(event, 'xstate.snapshot.member');
      const lounge = loungeState(snapshot, before);
      const news = lounge.log.filter((one) =>
        before.hasEntered ? isWorthAnAside(one) : one.kind === 'missed',
      );
      enqueue.assign({ lounge, asides: withAsides(context.asides, news, before.log) });
      if (lounge.missed !== before.missed) enqueue.assign({ lastPlayed: lounge.missed });
      if (!lounge.isInside) return;
      if (!before.hasEntered) enqueue.raise({ type: 'admitted' });
      if (lounge.call === null || lounge.call === context.answeredCall) return;
      enqueue.assign({ answeredCall: lounge.call });
      enqueue.raise({ type: 'called' });
    }),
    tellMember: enqueueActions(({ context, event, enqueue }) => {
      if (context.lounge) enqueue.sendTo('member', event);
    }),
    tellPastime: enqueueActions(({ context, enqueue }) => {
      if (context.lounge) enqueue.sendTo('member', { type: 'doing', pastime: pastimeOf(context) });
    }),
    togglePlacing: enqueueActions(({ context, enqueue }) => {
      const visit = required(context.visit);
      const placesByHand = !visit.placesByHand;
      enqueue.assign({ visit: { ...visit, placesByHand } });
      enqueue.raise({ type: 'reply', reply: { kind: 'placing', placesByHand } });
    }),
    askForDoor: sendTo('server', { type: 'openDoor' }),
    takeDoor: assign({ door: ({ event }) => as(event, 'doorOpened', 'doorTroubled').door }),
    showDoor: raise(() => ({ type: 'reply', reply: { kind: 'door' } }) as const),
    refuseDoor: raise(({ event }) => refusal(as(event, 'doorFailed').reason)),
    noteLoungeLoss: assign({
      loungeLoss: ({ event }) => as(event, 'xstate.done.actor.member').output,
    }),
    /** That nothing is listening there says less than that the lounge was closed. */
    blameLoungeLoss: assign({
      failure: ({ context: { failure, loungeLoss } }) =>
        failure?.code === 'NO_REFEREE' ? (loungeLoss ?? failure) : failure,
    }),
    leaveLounge: sendTo('member', { type: 'quit' }),
    stopMember: stopChild('member'),
    forgetLounge: assign({ lounge: null }),
    showRoster: sendTo('loungeInput', ({ context }) => ({
      type: 'roster',
      roster: rosterOf(context),
    })),
    showLoungeInput: assign({
      loungeInput: ({ event }) => as(event, 'xstate.snapshot.loungeInput').snapshot.context,
    }),
    listen: sendTo('loungeInput', { type: 'listen' }),
    listenToKeys: enqueueActions(({ context, enqueue }) => {
      if (context.hasScreen && context.returnsToMenu)
        enqueue.sendTo('loungeInput', { type: 'listen' });
    }),
    considerWish: raise(({ context, event }) => consequenceOf(context, as(event, 'wish').wish)),
    showReply: assign({ reply: ({ event }) => as(event, 'reply').reply }),
    timeReply: enqueueActions(({ enqueue }) => {
      enqueue.cancel('replyTime');
      enqueue.raise({ type: 'replyRead' }, { id: 'replyTime', delay: 'replyTime' });
    }),
    clearReply: assign({ reply: null }),
    refusePastime: raise(refusal('That can be chosen in the lounge. The word lounge leads there.')),
    refuseResignation: raise(refusal(NO_GAME_TO_RESIGN)),
    takePastime: assign(({ context, event }) => {
      const { plan } = as(event, 'passTime');
      return {
        start: { at: 'game', plan },
        solosSetAside: context.solosSetAside.filter(({ key }) => key !== plan.unfinished?.key),
      };
    }),
    takeLastGame: assign({
      start: ({ event }) => ({ at: 'review', games: [as(event, 'review').game] }),
    }),
    answerCall: assign({
      start: ({ context }) => ({
        at: 'game',
        plan: gamePlan(context, required(context.answeredCall)),
      }),
    }),
    setSoloAside: assign(({ context }) => setAside(context)),
    watchAgain: enqueueActions(({ context, enqueue }) => {
      if (context.watched === null) return;
      enqueue.raise(watchingAgain(context));
      enqueue.assign({ watched: null });
    }),
    noteSoloChoice: assign(({ context }) => ({
      soloChoice: {
        rules: context.game.rules.name,
        level: required(planOf(context).computer).level,
      },
    })),
    goToLounge: raise({ type: 'toLounge' }),
    askForRematch: raise({ type: 'ask', message: { type: 'AGAIN' } }),
    declineRematch: enqueueActions(({ context, enqueue }) => {
      const offer = rivalOffer(context);
      if (offer?.isRematch && offer.to === context.lounge?.name)
        enqueue.sendTo('member', { type: 'ask', message: { type: 'DECLINE', name: offer.name } });
    }),
    sayInLounge: raise(({ context, event }) => messageByLounge(context, as(event, 'say').text)),
    declareMember: sendTo('client', ({ context }) => ({
      type: 'declare',
      message: { type: 'MEMBER', token: required(context.lounge?.token) },
    })),
  },
});
