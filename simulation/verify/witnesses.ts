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
  /** The referee: whether it has called a turn, and what followed its `GAME OVER`. */
  hasBegun?: boolean;
  winner?: number;
  how?: string;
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

export class MiniWitness implements Witness {
  notes: Testimony & { connection?: number; seat?: string; mayFire?: boolean } = {};

  see(event: Input | Effect): string | undefined {
    const { connection, seat, mayFire } = this.notes;
    if (event.kind === 'connected') {
      if (connection) return ONE_GAME;
      this.notes = { connection: event.connection };
    } else if (event.kind === 'close' && event.connection === connection) {
      this.notes = {};
    } else if (event.kind === 'line') {
      const [type, player] = event.text.split(':');
      if (type === 'SEAT') this.notes = { connection, seat: player, mayFire: false };
      if (type === 'TURN') this.notes.mayFire = player === seat;
    } else if (event.kind === 'write' && event.text.startsWith('FIRE')) {
      this.notes.mayFire = false;
      if (!mayFire) return TURNS;
    }
    return undefined;
  }
}

export class RefereeWitness implements Witness {
  notes: Testimony & {
    /** The seat that each connection was given. */
    seats: Record<number, number | undefined>;
    ships: Record<number, string[] | undefined>;
    shots: string[];
  } = { seats: {}, ships: {}, shots: [] };
  /** The line that the referee is answering in this step, with its sender's seat in front. */
  #request = '';

  see(event: Input | Effect): string | undefined {
    if (event.kind === 'write') return this.#wrote(event.connection, event.text);
    const { seats, ships } = this.notes;
    if (event.kind === 'close') {
      seats[event.connection] = undefined;
      return undefined;
    }
    const seat = event.kind === 'line' ? (seats[event.connection] ?? 0) : 0;
    const text = event.kind === 'line' ? event.text : '';
    this.#request = `${seat}:${text}`;
    if (seat && text.startsWith('PLACE:')) ships[seat] ??= text.split(':').slice(1).sort();
    return undefined;
  }

  #wrote(connection: number, text: string): string | undefined {
    const { seats, ships, shots, winner } = this.notes;
    const [type, ...fields] = text.split(':');
    const player = Number(fields[0]);
    const isDue = player === 1 + (shots.length % 2) && ships[1] && ships[2] && !winner;
    switch (type) {
      case 'SEAT':
        if (seats[connection]) return ONE_GAME;
        seats[connection] = player;
        if (this.#request.includes('JOIN')) ships[player] = undefined;
        return undefined;
      case 'TURN':
        this.notes.hasBegun = true;
        return isDue ? undefined : TURNS;
      case 'HIT':
      case 'MISS': {
        // Each shot is told to both players, and again after a resume.
        if (shots.includes(text)) return undefined;
        const cell = fields[1] ?? '';
        if (this.#request !== `${player}:FIRE:${cell}`) return SECRECY;
        if (!isDue) return TURNS;
        shots.push(text);
        return ships[3 - player]?.includes(cell) === (type === 'HIT') ? undefined : TRUTH;
      }
      case 'GAME OVER': {
        const isSunk = ships[3 - player]?.every((cell) => shots.includes(`HIT:${player}:${cell}`));
        this.notes = { ...this.notes, winner: player, how: fields[1] };
        if (winner && winner !== player) return ONE_WINNER;
        return (fields[1] === 'SUNK') === Boolean(isSunk) ? undefined : TRUTH;
      }
      case 'PLACED':
        return fields.sort().join() === ships[seats[connection] ?? 0]?.join() ? undefined : SECRECY;
      default:
        return winner || !/:[A-D][1-4]\b/.test(text) ? undefined : SECRECY;
    }
  }
}
