// What a wish of the player's comes to, in the lounge or beside it.
import { required } from '../../../game/result.js';
import { CLASSIC, RULEBOOK, rulesNamed } from '../../../game/rules.js';
import { ALL_LEVELS } from '../../../game/strategies/levels.js';
import { quote } from '../../../game/text.js';
import { isSameName, type GameTerms, type Person } from '../../../protocol/lounge.js';
import { harmless } from '../../../protocol/peer-text.js';
import { NO_GAME_TO_RESIGN, type Wish } from '../../../protocol/questions.js';
import type { ClientLine } from '../../../protocol/refereed.js';
import type { AppContext } from '../context.js';
import { isInOwnGame } from '../game-state.js';
import { canOpenMenu, hasPlaceBehind, leavingCost } from '../ways.js';
import { resumedPlan, soloPlan } from '../plan.js';
import type { Consequence, LoungeState } from './context.js';
import { canGoToLounge, rosterOf, soloInLounge, visitWire, watchPlan } from './visit.js';

/** So many games against the computer can wait in the lounge. */
export const MOST_SOLOS = 3;

const RULE_NAMES = RULEBOOK.map(({ name }) => name).join(', ');
/** A game's screen has no room for the answers to the other wishes. */
const ON_GAME_SCREEN: readonly Wish['kind'][] = [
  'accept',
  'decline',
  'rematch',
  'cancel',
  'say',
  'lounge',
  'unknown',
];

const asking = (message: ClientLine): Consequence => ({ type: 'ask', message });

export function refusal(reason: string): Consequence {
  return { type: 'reply', reply: { kind: 'refused', reason } };
}

function personCalled({ people }: LoungeState, text: string): Person | undefined {
  return people.find(({ name, status }) => status !== 'gone' && isSameName(name, text));
}

/** On the screen, a word without its slash would be chat. */
function asTyped({ hasScreen }: AppContext, word: string): string {
  return hasScreen ? `/${word}` : word;
}

function nobodyCalled(context: AppContext, text: string, word: string): Consequence {
  const advice = context.hasScreen ? '' : ' who lists the people.';
  if (text === '') return refusal(`Type ${asTyped(context, word)}, and then a name.${advice}`);
  return refusal(`Nobody called ${quote(text)} is here.${advice}`);
}

/** The words after a name, such as `salvo 30`. */
function withWords(terms: GameTerms, words: readonly string[]): GameTerms | string {
  let result = terms;
  for (const word of words) {
    const [, seconds] = /^(\d{1,7})s?$/i.exec(word) ?? [];
    const rules = rulesNamed(word.toLowerCase());
    if (!seconds && !rules) return word;
    result = rules ? { ...result, rules: rules.name } : { ...result, seconds: Number(seconds) };
  }
  return result;
}

function challenge(
  context: AppContext,
  lounge: LoungeState,
  text: string,
  given?: GameTerms,
): Consequence {
  const words = text.split(/\s+/);
  // A name may hold spaces, so the longest start that is somebody's name is taken.
  const length =
    words.findLastIndex((_, at) => personCalled(lounge, words.slice(0, at + 1).join(' '))) + 1;
  const person = personCalled(lounge, words.slice(0, length).join(' '));
  if (!person)
    return nobodyCalled(context, words.filter((word) => !rulesNamed(word)).join(' '), 'challenge');
  if (person.name === lounge.name) return refusal('You cannot challenge yourself.');
  const terms = given ?? withWords(rosterOf(context).terms, words.slice(length));
  if (typeof terms === 'string')
    return refusal(`${quote(terms)} is neither rules (${RULE_NAMES}) nor the seconds for a move.`);
  const isUsual = terms.rules === lounge.terms.rules && terms.seconds === lounge.terms.seconds;
  const hasOpenSeat = person.status === 'seeking' && Boolean(person.match);
  if (hasOpenSeat && !isUsual)
    return refusal(
      `That person already has a seat at a ${lounge.terms.rules} game. Type ${asTyped(context, 'next')} to take the other.`,
    );
  // Their open seat cannot be taken now, but whoever waits for anyone meets them when they are back.
  if (hasOpenSeat && person.activity === 'paused') return asking({ type: 'SEEK' });
  return asking({ type: 'CHALLENGE', name: person.name, ...terms });
}

function answer(
  context: AppContext,
  lounge: LoungeState,
  kind: 'accept' | 'decline',
  text: string,
): Consequence {
  const offers = lounge.challenges.filter(({ to }) => to === lounge.name);
  const [offer, second] = offers.filter(({ name }) => text === '' || isSameName(name, text));
  if (!offer)
    return refusal(
      text ? `There is no challenge from ${quote(text)}.` : 'Nobody has challenged you.',
    );
  if (second)
    return refusal(
      `Several have challenged you. Type ${asTyped(context, kind)}, and then one of: ${offers.map(({ name }) => name).join(', ')}.`,
    );
  return asking({ type: kind === 'accept' ? 'ACCEPT' : 'DECLINE', name: offer.name });
}

function watch(context: AppContext, lounge: LoungeState, text: string): Consequence {
  const person = personCalled(lounge, text);
  if (!person) return nobodyCalled(context, text, 'watch');
  if (!person.match) return refusal(`There is no game to watch: ${person.name} is not playing.`);
  return { type: 'passTime', plan: watchPlan(context, person.match) };
}

function computer(context: AppContext, text: string, isFromPage?: boolean): Consequence {
  const { solosSetAside: solos, settings } = context;
  const kept = solos[Number(text || 1) - 1];
  if (kept) return { type: 'passTime', plan: soloInLounge(context, resumedPlan(kept)) };
  if (solos.length >= MOST_SOLOS)
    return refusal(
      `You have ${MOST_SOLOS} unfinished games against the computer. Finish or resign one of them first.`,
    );
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const stray = words.find((word) => !rulesNamed(word) && !ALL_LEVELS.some((one) => one === word));
  if (stray)
    return refusal(
      `${quote(stray)} is neither rules (${RULE_NAMES}) nor a level (${ALL_LEVELS.join(', ')}).`,
    );
  const level = ALL_LEVELS.find((one) => words.includes(one)) ?? settings.level;
  const rules = [...words, rosterOf(context).terms.rules, CLASSIC.name]
    .map(rulesNamed)
    .find(Boolean);
  const plan = { ...soloPlan(required(rules), { level }), isFromPage };
  return { type: 'passTime', plan: soloInLounge(context, plan) };
}

/** For the wishes that a game's screen does not pass on to the lounge. */
function besideGame({ offers }: AppContext, { kind }: Wish): Consequence {
  if (kind === 'review' && offers.includes('review')) return { type: 'choose', offer: 'review' };
  if (kind === 'help')
    return refusal('The commands here: /resign /rematch /accept /decline /say /lounge /quit');
  return refusal('That works only in the lounge itself. /help lists what works here.');
}

function resignation({ plan, game }: AppContext): Consequence {
  return plan && isInOwnGame(game) ? { type: 'resign' } : refusal(NO_GAME_TO_RESIGN);
}

/** `back` is line mode's Escape. It has no list to ask with, so neither word ever resigns. */
function wayOut(context: AppContext, word: 'back' | 'menu'): Consequence {
  const quit = `The word ${asTyped(context, 'quit')} leaves.`;
  const hasWayBack = context.plan ? hasPlaceBehind(context) : context.returnsToMenu;
  if (word === 'back' && !hasWayBack)
    return refusal(`There is nothing to go back to from here. ${quit}`);
  if (word === 'menu' && !canOpenMenu(context)) return refusal(`There is no menu here. ${quit}`);
  if (!context.plan) return { type: 'back' };
  if (leavingCost(context) === 'resigns') return refusal('Finish this game first, or resign it.');
  return { type: 'leave', wantsMenu: word === 'menu' };
}

/** For a spectator who comes back after a drop. */
export function watchingAgain(context: AppContext): Consequence {
  const match = required(context.watched);
  if (context.lounge?.people.some((person) => person.match === match))
    return { type: 'passTime', plan: watchPlan(context, match) };
  return refusal('The game that you were watching has ended. The standings count it.');
}

export function consequenceOf(context: AppContext, wish: Wish): Consequence {
  const { lounge } = context;
  if (wish.kind === 'quit') return { type: 'quit' };
  if (wish.kind === 'quiet') return { type: 'toggleQuiet' };
  if (wish.kind === 'back' || wish.kind === 'menu') return wayOut(context, wish.kind);
  if (wish.kind === 'resign') return resignation(context);
  // A lounge that was lost during a game is tried again.
  if (wish.kind === 'lounge' && context.plan && canGoToLounge(context)) return { type: 'toLounge' };
  if (!lounge?.hasEntered) return refusal('That needs a lounge, and you are not in one.');
  if (context.hasScreen && context.plan && !ON_GAME_SCREEN.includes(wish.kind))
    return besideGame(context, wish);
  const text = harmless('text' in wish ? wish.text : '');
  switch (wish.kind) {
    case 'who':
    case 'standings':
    case 'help':
      return { type: 'reply', reply: { kind: wish.kind } };
    case 'place':
      return { type: 'togglePlacing' };
    case 'ssh':
      if (visitWire(context).server) return { type: 'openDoor' };
      return refusal('Only whoever has opened the lounge can let guests in by SSH.');
    case 'review':
      if (!context.lastPlayed)
        return refusal(
          'There is no game to review. You have seen none to its end since you came in.',
        );
      return { type: 'review', game: context.lastPlayed };
    case 'challenge':
      return challenge(context, lounge, text, wish.terms);
    case 'accept':
    case 'decline':
      return answer(context, lounge, wish.kind, text);
    case 'rematch':
      return asking({ type: 'AGAIN' });
    case 'next':
      return asking({ type: 'SEEK' });
    case 'cancel':
      return lounge.isWaiting
        ? asking({ type: 'WITHDRAW' })
        : refusal('You are waiting for nobody, so there is nothing to cancel.');
    case 'say':
      return text
        ? asking({ type: 'SAY', text })
        : refusal(`Type ${asTyped(context, 'say')}, and then your message.`);
    case 'watch':
      return watch(context, lounge, text);
    case 'computer':
      return computer(context, text, wish.isFromPage);
    case 'lounge':
      if (!context.plan) return { type: 'reply', reply: { kind: 'who' } };
      return refusal('Finish this game first, or resign it.');
    case 'unknown':
      if (context.hasScreen)
        return refusal(
          `There is no command ${quote(`/${text}`)}, so nothing was said. F1 lists the keys.`,
        );
      return refusal(
        `${quote(text)} is no word of the lounge. To chat, start with say. help lists the words.`,
      );
  }
}
