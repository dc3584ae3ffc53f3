// The plans that the application makes in a lounge, and how a session stands to it.
import { otherPlayer, shotsBy } from '../../../game/game.js';
import { required } from '../../../game/result.js';
import { CLASSIC } from '../../../game/rules.js';
import { loungeName, type Challenge, type Pastime } from '../../../protocol/lounge.js';
import { personNamed, type Call, type MemberInput } from '../../client/member-context.js';
import type { Roster } from '../../input/lounge-entries.js';
import { LOOPBACK } from '../../services.js';
import { usualName, type AppContext } from '../context.js';
import type { Advert } from '../finder.js';
import type { Plan, RefereedWire } from '../plan.js';
import { hasLounge, rivalOf } from './context.js';

/** With no lounge found in this time, one is opened. */
export const LOUNGE_SEARCH_MS = 1500;
/** Before a lounge is entered, others that were opened at the same moment have this long to answer. */
export const LOUNGE_GATHER_MS = 1200;

export function visitWire({ visit }: AppContext): RefereedWire {
  return required(visit).wire as RefereedWire;
}

/** The oldest, so that all who see the same lounges choose the same one. */
export function bestLounge({ adverts }: AppContext): Advert | undefined {
  const lounges = adverts.filter(({ rank }) => rank !== undefined);
  return lounges.sort((one, other) => (required(one.rank) < required(other.rank) ? -1 : 1))[0];
}

export function memberInput(context: AppContext): MemberInput {
  const { address, name: given, guest } = visitWire(context);
  const { host, port } = required(address);
  const name = given ? loungeName(given) : usualName(context);
  // A host that comes back finds its own lounge under another of this machine's addresses.
  const isHere = host === 'localhost' || context.addresses?.includes(host);
  const key = {
    host: isHere ? LOOPBACK : host,
    port,
    command: ['lounge', name],
    isForLounge: true,
  };
  return { referee: { host, port }, name, key, isPrivate: guest !== undefined };
}

export function rosterOf(context: AppContext): Roster {
  const { name = '', people = [], challenges = [], terms } = context.lounge ?? {};
  const { rules: myRules, level } = context.settings;
  // A host who has chosen other rules for the evening has the last word.
  const rules = terms && terms.rules !== CLASSIC.name ? terms.rules : myRules;
  return {
    name,
    people,
    challenges,
    terms: { seconds: 0, ...terms, rules, ...visitWire(context).terms },
    level,
    isWaiting: context.lounge?.isWaiting === true,
    leadsToMenu: context.returnsToMenu,
    placesByHand: context.visit?.placesByHand === true,
    offersSsh: visitWire(context).server !== undefined && !context.door,
    solos: context.solosSetAside.map(({ game, player, level }) => ({
      rules: game.rules.name,
      level,
      shots: shotsBy(game, player).length,
    })),
  };
}

/** Every game is a session of its own, and must not get the fleet that the last one has shown. */
function seedFor({ visit, round }: AppContext): number | undefined {
  return visit?.seed === undefined ? undefined : visit.seed + round;
}

export function gamePlan(context: AppContext, { token, seat }: Call): Plan {
  const wire = visitWire(context);
  const { name } = required(context.lounge);
  // A reserved seat has our name already.
  const seating = token
    ? { ticket: token, isEarlierSeat: seat === 'earlier', name: '' }
    : { ticket: '', name };
  const visit = required(context.visit);
  // A dealt fleet is placed at once, so a seat that we come back to without one was being arranged.
  const wasArranging = seat === 'earlier' && context.hasScreen && !visit.autopilot;
  return {
    ...visit,
    placesByHand: visit.placesByHand === true || wasArranging,
    breaksIn: context.plan?.computer !== undefined,
    wire: { ...wire, ...seating, room: '' },
    seed: seedFor(context),
  };
}

export function watchPlan(context: AppContext, match: number): Plan {
  const wire = { ...visitWire(context), watches: true, match };
  return { wire, games: 1, offers: ['lounge'] };
}

export function soloInLounge(context: AppContext, plan: Plan): Plan {
  const { autopilot, placesByHand, offers } = required(context.visit);
  const seed = seedFor(context);
  return { ...plan, autopilot, placesByHand, offers, seed };
}

export function isAgainstPerson({ plan }: AppContext): boolean {
  const { computer, wire } = required(plan);
  return !computer && !(wire.kind === 'refereed' && wire.watches);
}

export function pastimeOf(context: AppContext): Pastime | undefined {
  if (!context.plan || isAgainstPerson(context)) return undefined;
  return context.plan.computer ? 'computer' : 'watching';
}

/** Whether somebody is known to sit in the other seat. */
export function hasOpponent({ game: { table, player, ending }, lounge }: AppContext): boolean {
  const isPaired = lounge !== null && personNamed(lounge, lounge.name)?.status === 'playing';
  return Boolean(ending ?? table?.turn ?? table?.names[otherPlayer(player)]) || isPaired;
}

/** Whether a person is playing against us, so that to walk away would be to resign. */
export function wouldResign(context: AppContext): boolean {
  return isAgainstPerson(context) && hasOpponent(context) && !context.game.ending;
}

export function canGoToLounge(context: AppContext): boolean {
  return hasLounge(context) && !wouldResign(context);
}

/** The challenge that stands between us and that opponent, whoever has made it. */
export function rivalOffer(context: AppContext): Challenge | undefined {
  const rival = rivalOf(context)?.name;
  return context.lounge?.challenges.find(({ name, to }) => name === rival || to === rival);
}
