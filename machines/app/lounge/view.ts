// What `render/` is given of a lounge: its own screen, and what shows of it during a game.
import type { Challenge, Person, Rival } from '../../../protocol/lounge.js';
import { selectedIndex, type LoungeInputContext } from '../../input/lounge.js';
import { entriesOf, standingsOf, type LoungeEntry } from '../../input/lounge-entries.js';
import { EVERY_ADDRESS } from '../../services.js';
import type { AppContext } from '../context.js';
import type { SshInvitation, Guest, RefereedWire } from '../plan.js';
import { hasLounge, rivalOf, type Aside, type LoungeState, type Reply } from './context.js';
import { canGoToLounge, rivalOffer, visitWire } from './visit.js';

/** The lounge's own screen. */
export interface LoungeScreen extends Pick<
  LoungeInputContext,
  'page' | 'draft' | 'opponent' | 'seconds' | 'level'
> {
  readonly entries: readonly LoungeEntry[];
  readonly selected: number;
  readonly leadsToMenu: boolean;
}

export interface LoungeView {
  /** There is none while a lounge is sought. */
  readonly state?: Omit<LoungeState, 'token' | 'call' | 'missed'>;
  readonly standings: readonly Person[];
  /** For the host: where friends find it. An empty address stands for finding it on the LAN. */
  readonly addresses?: readonly string[];
  readonly door?: SshInvitation;
  readonly guest?: Guest;
  /** There is none during a game. */
  readonly screen?: LoungeScreen;
}

/** What a game's screen shows of the lounge behind it. */
export interface BesideLounge {
  readonly name: string;
  readonly asides: readonly Aside[];
  /** The opponent if they are in the lounge, our score against them, and a challenge between us. */
  readonly rival?: Person;
  readonly score?: Rival;
  readonly rivalOffer?: Challenge;
  /** Whoever holds this game up with Ctrl-Z: the opponent, or a player who is being watched. */
  readonly paused?: Person;
  /** From anyone else. */
  readonly challenges: readonly Challenge[];
  readonly canGoBack: boolean;
  /** False for `play`, which is in the lounge only for the sake of its rematch and its chat. */
  readonly isHome: boolean;
  readonly reply: Reply | null;
  readonly guest?: Guest;
}

export function whereToMeet(context: AppContext, { server }: RefereedWire): string[] | undefined {
  if (!server) return undefined;
  if (server.at.host !== EVERY_ADDRESS) return [server.at.host];
  return [...(server.advertises ? [''] : []), ...(context.addresses ?? [])];
}

function screenOf({ loungeInput: input, returnsToMenu }: AppContext): LoungeScreen | undefined {
  if (!input) return undefined;
  const { page, draft, opponent, seconds, level } = input;
  const entries = entriesOf(input);
  const selected = selectedIndex(input, entries);
  return { page, draft, opponent, seconds, level, entries, selected, leadsToMenu: returnsToMenu };
}

export function loungeView(context: AppContext): LoungeView | undefined {
  const { visit, lounge } = context;
  if (!visit) return undefined;
  return {
    state: lounge ?? undefined,
    standings: standingsOf(lounge?.people ?? []),
    addresses: whereToMeet(context, visitWire(context)),
    door: context.door,
    guest: visitWire(context).guest,
    screen: screenOf(context),
  };
}

function watchedPeople({ plan, game, lounge }: AppContext): readonly Person[] {
  const match = plan?.wire.kind === 'refereed' && !game.ending ? plan.wire.match : undefined;
  return lounge?.people.filter((one) => one.match === match) ?? [];
}

export function besideLounge(context: AppContext): BesideLounge | undefined {
  if (!hasLounge(context)) return undefined;
  const { lounge, asides, reply } = context;
  const [rival, offer] = [rivalOf(context), rivalOffer(context)];
  const { name = '', challenges = [] } = lounge ?? {};
  return {
    name,
    asides,
    rival,
    score: (rival && lounge?.rival) ?? undefined,
    rivalOffer: offer,
    paused: [rival, ...watchedPeople(context)].find((one) => one?.activity === 'paused'),
    challenges: challenges.filter((one) => one.to === name && one !== offer),
    canGoBack: canGoToLounge(context),
    isHome: context.isLoungeHome,
    reply,
    guest: visitWire(context).guest,
  };
}
