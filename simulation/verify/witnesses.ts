// The oracle. It reads the wire's plain text and imports nothing of the product, so that a fault in
// the rules or the codec cannot excuse itself.
import type { Effect, Input } from './sandbox.js';

export const TURNS = 'turns alternate';
export const SECRECY = 'no ship is sent early';
export const TRUTH = 'answers are true';
export const ONE_WINNER = 'both sides name one winner';
export const ONE_GAME = 'nobody is in two games';
export const TIE = 'a tie is settled by one connection, without a third announcement';

/** What the wire has shown of one program, for the properties that compare several. */
export interface Testimony {
  opponent?: string;
  /** Classic: whether `GAME OVER` was read or written. */
  result?: 'won' | 'lost';
  hasDialled?: boolean;
  /** Refereed: what followed the `GAME OVER` that was read or written. */
  winner?: number;
  how?: string;
  /** The referee: whether it has called a turn, its answers, and who gave up a game in progress. */
  hasBegun?: boolean;
  shots?: readonly string[];
  resigner?: number;
  /** A refereed client: whether this connection has brought `PONG`, or a spectator's `RULES`. */
  isSettled?: boolean;
  hasQuit?: boolean;
  /** A spectator: whether a referee has ever let it in. */
  hasWatched?: true;
  /** A lounge: the property that it breaks by what it has left unsaid in its last step. */
  omission?: string;
}

/** Watches all that goes into and out of one program. */
export interface Witness {
  /** All that it remembers from one step to the next. It is a part of the program's state. */
  readonly notes: Testimony;
  /** @returns the property that the event breaks, if any. */
  see(event: Input | Effect): string | undefined;
}

export class ClassicWitness implements Witness {
  notes: Testimony & {
    connection?: number;
    due?: 'our shot' | 'their answer' | 'their shot' | 'our answer';
    hasHeard?: boolean;
    target?: string;
    struck?: string[];
  } = {};

  constructor(readonly ship: readonly string[]) {}

  see(event: Input | Effect): string | undefined {
    const { connection, hasHeard } = this.notes;
    if (event.kind === 'write') return this.#wrote(event.text);
    if (event.kind === 'line') this.#read(event.text);
    // A peer that never spoke was no opponent, and leaves the client free.
    if (event.kind === 'close' && event.connection === connection && !hasHeard) this.notes = {};
    if (event.kind === 'accepted' || event.kind === 'connected') {
      if (this.notes.opponent) return ONE_GAME;
      const due = event.kind === 'accepted' ? 'our shot' : 'their shot';
      this.notes = { opponent: event.host, connection: event.connection, due };
    }
    return undefined;
  }

  #read(text: string): void {
    const [type, target] = text.split(':');
    const due = type === 'FIRE' ? 'our answer' : 'their shot';
    this.notes = { ...this.notes, hasHeard: true, due, target };
    if (type === 'GAME OVER') this.notes = { ...this.notes, result: 'won', due: undefined };
  }

  #wrote(text: string): string | undefined {
    const [type, cell = ''] = text.split(':');
    const { due, target, struck = [] } = this.notes;
    if (type === 'FIRE') {
      this.notes.due = 'their answer';
      return due === 'our shot' ? undefined : TURNS;
    }
    if (due !== 'our answer' || cell !== target) return SECRECY;
    this.notes = { ...this.notes, due: 'our shot', struck: [...struck, cell] };
    const isSunk = this.ship.every((part) => part === cell || struck.includes(part));
    if (isSunk) this.notes = { ...this.notes, result: 'lost', due: undefined };
    const truth = isSunk ? 'GAME OVER' : this.ship.includes(cell) ? 'HIT' : 'MISS';
    return type === truth ? undefined : TRUTH;
  }
}

/** For a classic client on a network where nothing is lost or late. */
export class TieWitness implements Witness {
  readonly notes = { hasAnnounced: false, hasDialled: false };

  see({ kind }: Input | Effect): string | undefined {
    if (kind !== 'broadcast' && kind !== 'dial') return undefined;
    const deed = kind === 'dial' ? 'hasDialled' : 'hasAnnounced';
    if (this.notes[deed]) return TIE;
    this.notes[deed] = true;
    return undefined;
  }
}
