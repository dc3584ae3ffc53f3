// What can be chosen on the lounge's screen. Each entry names what it stands for, and `render/` words it.
import { LISTED_RULES } from '../../game/rules.js';
import type { AnyLevel } from '../../game/strategies/levels.js';
import type { Challenge, GameTerms, Person } from '../../protocol/lounge.js';
import type { Wish } from '../../protocol/questions.js';

export interface Solo {
  readonly rules: string;
  readonly level: AnyLevel;
  readonly shots: number;
}

/** What the keys need to know of the lounge. */
export interface Roster {
  readonly name: string;
  readonly people: readonly Person[];
  readonly challenges: readonly Challenge[];
  /** What a challenge starts from. */
  readonly terms: GameTerms;
  /** What the page for a game against the computer starts from. */
  readonly level: AnyLevel;
  /** The games against the computer that were left unfinished during this visit, the latest first. */
  readonly solos: readonly Solo[];
  readonly placesByHand: boolean;
  /** Whether the lounge is our own, and has no SSH port yet. */
  readonly offersSsh: boolean;
  readonly leadsToMenu: boolean;
  /** Whether the player waits for the next free person, or for the answer to a challenge. */
  readonly isWaiting: boolean;
}

export type LoungePage = 'main' | 'challenge' | 'computer' | 'leaving' | 'ssh';

export interface LoungeEntry {
  /** Stays the same while the list around it changes. */
  readonly id: string;
  readonly kind:
    | ('accept' | 'decline' | 'next' | 'cancel' | 'carryOn' | 'computer' | 'person')
    | ('dealt' | 'arranged' | 'ssh' | 'openDoor')
    | ('rules' | 'clock' | 'level' | 'back' | 'quit' | 'stay');
  readonly person?: Person;
  readonly challenge?: Challenge;
  readonly rules?: string;
  readonly solo?: Solo;
  readonly wish?: Wish;
  readonly opens?: LoungePage;
}

export interface Choices {
  readonly roster: Roster;
  readonly page: LoungePage;
  /** On the page of a challenge: to whom, and with which clock. */
  readonly opponent: string;
  readonly seconds: number;
  readonly level: AnyLevel;
}

const BACK: LoungeEntry = { id: 'back', kind: 'back', opens: 'main' };

function rankOfLosses({ wins, losses }: Person): number {
  return wins + losses > 0 ? losses : Number.MAX_SAFE_INTEGER;
}

/** Most wins first, then fewest losses, and last whoever has not played. One who has also gone is left out. */
export function standingsOf(people: readonly Person[]): Person[] {
  return people
    .filter(({ status, wins, losses }) => status !== 'gone' || wins + losses > 0)
    .sort((one, other) => other.wins - one.wins || rankOfLosses(one) - rankOfLosses(other));
}

function personEntry({ name: me, challenges }: Roster, person: Person): LoungeEntry {
  const { name, status, match } = person;
  const entry = { id: `person ${name}`, kind: 'person', person } as const;
  const challenge = challenges.find(({ to }) => to === name);
  if (name === me || status === 'gone') return entry;
  if (challenge) return { ...entry, challenge, wish: { kind: 'cancel' } };
  if (!match) return { ...entry, opens: 'challenge' };
  return {
    ...entry,
    wish: status === 'seeking' ? { kind: 'next' } : { kind: 'watch', text: name },
  };
}

function carryOnEntry(solo: Solo, index: number): LoungeEntry {
  const text = `${index + 1}`;
  return { id: `carryOn ${text}`, kind: 'carryOn', solo, wish: { kind: 'computer', text } };
}

function mainEntries(roster: Roster): LoungeEntry[] {
  const { name: me, people, challenges, solos, placesByHand, offersSsh } = roster;
  const answers = challenges
    .filter(({ to }) => to === me)
    .flatMap((challenge) =>
      (['accept', 'decline'] as const).map((kind): LoungeEntry => {
        const { name: text } = challenge;
        return { id: `${kind} ${text}`, kind, challenge, wish: { kind, text } };
      }),
    );
  const isSeeking = people.some(({ name, status }) => name === me && status === 'seeking');
  const seek = isSeeking ? 'cancel' : 'next';
  return [
    ...answers,
    { id: 'seek', kind: seek, wish: { kind: seek } },
    ...solos.map(carryOnEntry),
    { id: 'computer', kind: 'computer', opens: 'computer' },
    { id: 'fleet', kind: placesByHand ? 'arranged' : 'dealt', wish: { kind: 'place' } },
    ...(offersSsh ? [{ id: 'ssh', kind: 'ssh', opens: 'ssh' } as const] : []),
    ...standingsOf(people).map((person) => personEntry(roster, person)),
  ];
}

export function entriesOf({ roster, page, opponent, seconds, level }: Choices): LoungeEntry[] {
  if (page === 'main') return mainEntries(roster);
  if (page === 'leaving')
    return [
      { id: 'quit', kind: 'quit', wish: { kind: 'quit' } },
      { id: 'stay', kind: 'stay', opens: 'main' },
    ];
  // "Back" comes first, so that one Enter too many opens no port.
  if (page === 'ssh') return [BACK, { id: 'openDoor', kind: 'openDoor', wish: { kind: 'ssh' } }];
  const games = LISTED_RULES.map(({ name: rules }): LoungeEntry => {
    const wish: Wish =
      page === 'challenge'
        ? { kind: 'challenge', text: opponent, terms: { rules, seconds } }
        : { kind: 'computer', text: `${level} ${rules}`, isFromPage: true };
    return { id: rules, kind: 'rules', rules, wish };
  });
  const setting = page === 'challenge' ? 'clock' : 'level';
  return [...games, { id: setting, kind: setting }, BACK];
}
