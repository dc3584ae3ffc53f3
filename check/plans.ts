/** What the checker does in one run of the client. */
export interface Plan {
  /**
   * - `invite`: announce, so that the client joins as Player 2.
   * - `inviteLate`: the same, once the client has announced itself.
   * - `join`: answer the client's announcement, so that it is Player 1.
   * - `either`: invite and join, whichever comes first.
   * - `hearOnce`, `hearTwice`: only listen to the client's announcements.
   */
  readonly meeting: 'invite' | 'inviteLate' | 'join' | 'either' | 'hearOnce' | 'hearTwice';
  /** The result that the checker steers for. Only its own win uncovers the client's whole fleet. */
  readonly winner: 'checker' | 'client';
  /** The checker leaves once so many of its shots are answered. */
  readonly shots?: number;
  /** Before so many of its first shots, the checker types a cell and waits for an early `FIRE`. */
  readonly temptations?: number;
  /** Types cells of column 10 early in the game. Other plans put them off. */
  readonly typesColumnTen?: true;
  /** Waits before each move for the client to draw, and keeps what it drew. */
  readonly watchesScreen?: true;
  /** Something that a correct client may never meet, so that what follows cannot fail it. */
  readonly provocation?:
    'greeting' | 'offGridInput' | 'strayDatagrams' | 'repeatedShot' | 'noStartInput';
}

export const PLANS = {
  /** Comes before all others, to learn the client's manners. */
  greeting: { meeting: 'invite', winner: 'checker', shots: 2, provocation: 'greeting' },
  hearOnce: { meeting: 'hearOnce', winner: 'checker' },
  hearTwice: { meeting: 'hearTwice', winner: 'checker' },
  inviteLate: { meeting: 'inviteLate', winner: 'checker', shots: 2 },
  hostedGame: { meeting: 'join', winner: 'checker' },
  opening: { meeting: 'invite', winner: 'checker', shots: 8 },
  checkerWins: { meeting: 'invite', winner: 'checker' },
  clientWins: { meeting: 'invite', winner: 'client' },
  temptAfterMiss: { meeting: 'invite', winner: 'checker', shots: 3, temptations: 3 },
  temptAfterHit: { meeting: 'invite', winner: 'client', temptations: 3 },
  columnTen: { meeting: 'invite', winner: 'checker', typesColumnTen: true },
  offGridInput: { meeting: 'invite', winner: 'checker', shots: 9, provocation: 'offGridInput' },
  strayDatagrams: { meeting: 'invite', winner: 'checker', shots: 2, provocation: 'strayDatagrams' },
  repeatedShot: { meeting: 'invite', winner: 'checker', provocation: 'repeatedShot' },
  watched: { meeting: 'invite', winner: 'checker', shots: 10, watchesScreen: true },
  noStartInput: { meeting: 'invite', winner: 'checker', shots: 2, provocation: 'noStartInput' },
} as const satisfies Record<string, Plan>;

/** Whether the plan depends on the client's announcement, and so lasts a window or more. */
export function needsAnnouncement(plan: Plan): boolean {
  return plan.meeting !== 'invite';
}
