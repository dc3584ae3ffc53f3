import type { Cell } from '../../game/cell.js';
import { ACROSS, CLASSIC, DOWN, MINI, type Rules } from '../../game/rules.js';
import type { Action } from './moves.js';

export const ROLES = ['classic', 'referee', 'player', 'pinger', 'spectator'] as const;

/** One program on the network. A `pinger` is a refereed player with the heartbeat on. */
export interface Part {
  readonly name: string;
  readonly role: (typeof ROLES)[number];
  readonly startsAtMs?: number;
  /** Unless these two are given, the seed decides them. */
  readonly ships?: readonly (readonly Cell[])[];
  readonly gamePort?: number;
  readonly isHuman?: boolean;
  readonly dropsLineEnds?: boolean;
  /** The machine that its card starts with, if that is not its main one. */
  readonly shows?: string;
}

export interface Scenario {
  readonly id: string;
  readonly title: string;
  /** Two sentences on what to watch, which hold as long as the reader breaks nothing. */
  readonly watch: string;
  readonly rules: Rules;
  readonly cast: readonly Part[];
  /** The reader may switch it off, to see why it is there. */
  readonly lacksTieBreak?: boolean;
  readonly mishap?: { readonly atMs: number; readonly text: string; readonly action: Action };
}

const A = { name: 'A', role: 'classic' } as const;
const B = { name: 'B', role: 'classic' } as const;

const TABLE: readonly Part[] = [
  { name: 'A', role: 'player' },
  { name: 'referee', role: 'referee' },
  { name: 'B', role: 'player', startsAtMs: 1000 },
];

export const SCENARIOS: readonly Scenario[] = [
  {
    id: 'classic',
    title: 'Two classic clients',
    watch:
      'A hears nobody for 30 s and announces itself, so B, which came later, connects. From then on one is in MyTurn while the other is in TheirTurn.',
    rules: CLASSIC,
    cast: [A, { ...B, startsAtMs: 2000 }],
  },
  {
    id: 'tie',
    title: 'The tie-break',
    watch:
      'Both announce at the same moment, so each hears the other and both could connect. After Gathering, the one with the higher port does, while the other waits in Yielding.',
    rules: CLASSIC,
    cast: [A, B],
  },
  {
    id: 'three',
    title: 'Three classic clients',
    watch:
      'B and C both hear A and both connect, but A closes its port once it has an opponent. C finds that its peer was no opponent, and goes back to Listening30s, where this once it waits only 2 s.',
    rules: CLASSIC,
    cast: [A, { ...B, startsAtMs: 2000 }, { name: 'C', role: 'classic', startsAtMs: 4000 }],
  },
  {
    id: 'dialect',
    title: 'A dialect without line ends',
    watch:
      'B ends no message with LF, so A cannot know whether FIRE:A1 will go on to be FIRE:A10. Its link machine waits in Pausing until 200 ms of silence end the message.',
    rules: CLASSIC,
    cast: [
      { ...A, shows: 'link' },
      { ...B, startsAtMs: 2000, dropsLineEnds: true },
    ],
  },
  {
    id: 'referee',
    title: 'A referee and two players',
    watch:
      'The referee collects both ships, and then relays each shot to both players. A player never decides whose turn it is: it goes where TURN sends it.',
    rules: MINI,
    cast: TABLE,
  },
  {
    id: 'resume',
    title: 'A resume',
    watch:
      "At 3.5 s B's connection is cut, and the referee holds its seat and tells A that it is AWAY. B's seat machine dials again and says RESUME, and is told the game so far.",
    rules: MINI,
    cast: TABLE,
    mishap: {
      atMs: 3500,
      text: 'has its connection cut',
      action: { verb: 'cut', party: 'B', what: '2' },
    },
  },
];

/** Small enough for `npm run verify` to explore every game. */
export const TINY_RULES: Rules = {
  name: 'mini',
  size: 2,
  fleet: [{ name: 'Patrol Boat', length: 2 }],
  directions: [ACROSS, DOWN],
};

export const TINY_SALVO_RULES: Rules = {
  ...TINY_RULES,
  name: 'salvo',
  fleet: [...TINY_RULES.fleet, { name: 'Dinghy', length: 1 }],
  hasVolleys: true,
};

export const COUNTER_EXAMPLE = 'verify';

export function counterExample(rules: Rules, cast: readonly Part[]): Scenario {
  return {
    id: COUNTER_EXAMPLE,
    title: 'A counter-example',
    watch:
      'These steps of npm run verify lead to a state that breaks one of its properties. Timers may fire long before they are due, because it tries them in every order.',
    rules,
    cast: cast.map((part) => ({ ...part, isHuman: true })),
  };
}
