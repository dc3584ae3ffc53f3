// The oracle of the refereed wire. Like witnesses.ts, it imports nothing of the product.
import type { Effect, Input } from './sandbox.js';
import {
  ONE_GAME,
  ONE_WINNER,
  SECRECY,
  TRUTH,
  TURNS,
  type Testimony,
  type Witness,
} from './witnesses.js';

export const VOLLEYS = 'a volley has one shot for each ship afloat, and is answered whole';
export const SINKINGS = 'SUNK follows each hit that sinks a ship, and no other';

export const QUITTING = 'presses Ctrl-C';

/** For a player or a spectator. */
export class ClientWitness implements Witness {
  notes: Testimony & { connection?: number; seat?: string; shotsDue?: number } = {};

  constructor(readonly watches = false) {}

  see(event: Input | Effect): string | undefined {
    const { connection, seat, shotsDue, winner, hasQuit, hasWatched } = this.notes;
    const lasting = { winner, hasQuit, hasWatched };
    if (event.kind === 'prompt' && event.name === QUITTING) {
      this.notes.hasQuit = true;
    } else if (event.kind === 'connected') {
      if (connection) return ONE_GAME;
      this.notes = { ...lasting, connection: event.connection };
    } else if (event.kind === 'close' && event.connection === connection) {
      this.notes = lasting;
    } else if (event.kind === 'line') {
      const [type, player, shots = 1] = event.text.split(':');
      if (type === 'SEAT') this.notes = { ...this.notes, seat: player, shotsDue: 0 };
      if (type === 'TURN') this.notes.shotsDue = player === seat ? Number(shots) : 0;
      if (type === 'GAME OVER') this.notes.winner = Number(player);
      if (type === 'PONG') this.notes.isSettled = true;
      if (type === 'RULES' && this.watches)
        this.notes = { ...this.notes, isSettled: true, hasWatched: true };
    } else if (event.kind === 'write') {
      const [type, ...cells] = event.text.split(':');
      if (type !== 'FIRE') return undefined;
      this.notes.shotsDue = 0;
      if (!shotsDue) return TURNS;
      if (cells.length !== shotsDue) return VOLLEYS;
    }
    return undefined;
  }
}

function cellsIn(text: string): string[] {
  return text.match(/(?<=:)[A-D][1-4]\b/g) ?? [];
}

/** The same for a ship's `PLACE` and its `PLACED`, in whatever order they give its cells. */
function shipIn(text: string): string {
  return text.replace(/^\w+/, '').split(':').sort().join(':');
}

function isSunk(ship: string, by: number, shots: readonly string[]): boolean {
  return cellsIn(ship).every((cell) => shots.includes(`HIT:${by}:${cell}`));
}

/** A fleet of several ships is taken to play salvo. */
export class RefereeWitness implements Witness {
  notes: Testimony & {
    /** The seat that each connection was given. */
    seats: Record<number, number | undefined>;
    fleets: Record<number, string[] | undefined>;
    isPaired: boolean;
    shots: string[];
  } = { seats: {}, fleets: {}, isPaired: false, shots: [] };
  /** The line that the referee is answering in this step, and its sender's seat. */
  #request = { seat: 0, text: '' };
  /** What is left of the volley that it has begun to answer in this step. */
  #unanswered: string[] | undefined;
  /** The `SUNK` that must be its next line. */
  #sinking: string | undefined;

  constructor(readonly fleetSize: number) {}

  see(event: Input | Effect): string | undefined {
    if (event.kind === 'write') return this.#wrote(event.connection, event.text);
    const { seats, fleets, isPaired, winner } = this.notes;
    if (event.kind === 'close') {
      seats[event.connection] = undefined;
      return undefined;
    }
    const seat = event.kind === 'line' ? (seats[event.connection] ?? 0) : 0;
    const text = event.kind === 'line' ? event.text : '';
    this.#request = { seat, text };
    this.#unanswered = undefined;
    if (seat && text.startsWith('PLACE:'))
      fleets[seat] = [...new Set(this.#fleetOf(seat)).add(shipIn(text))];
    if (seat && text === 'RESIGN' && isPaired && !winner) this.notes.resigner = seat;
    return undefined;
  }

  #fleetOf(player: number): string[] {
    return this.notes.fleets[player] ?? [];
  }

  #shipsAfloat(player: number): number {
    return this.#fleetOf(player).filter((ship) => !isSunk(ship, 3 - player, this.notes.shots))
      .length;
  }

  #isDue(player: number): boolean {
    const { shots, winner } = this.notes;
    const lastShooter = Number(shots.at(-1)?.split(':')[1] ?? 2);
    const areFleetsIn = [1, 2].every((each) => this.#fleetOf(each).length === this.fleetSize);
    return player === 3 - lastShooter && areFleetsIn && !winner;
  }

  #wrote(connection: number, text: string): string | undefined {
    const { seats, fleets, winner } = this.notes;
    const [type, first, second] = text.split(':');
    const player = Number(first);
    const sinking = this.#sinking;
    this.#sinking = undefined;
    if (sinking ?? type === 'SUNK') return text === sinking ? undefined : SINKINGS;
    switch (type) {
      case 'SEAT':
        if (seats[connection]) return ONE_GAME;
        seats[connection] = player;
        if (!this.#request.text.startsWith('JOIN')) return undefined;
        fleets[player] = undefined;
        this.notes.isPaired = player === 2;
        return undefined;
      case 'TURN': {
        this.notes.hasBegun = true;
        if (!this.#isDue(player)) return TURNS;
        const isRightSize = Number(second ?? 1) === this.#shipsAfloat(player);
        return isRightSize && !this.#unanswered?.length ? undefined : VOLLEYS;
      }
      case 'HIT':
      case 'MISS': {
        // Each shot is told to all, and again to whoever catches up.
        const violation = this.notes.shots.includes(text) ? undefined : this.#shot(player, text);
        this.#sinking = this.#sinkingBy(player, text);
        return violation;
      }
      case 'GAME OVER': {
        const isBeaten = this.#isFleetSunk(3 - player);
        this.notes = { ...this.notes, winner: player, how: second };
        if (winner && winner !== player) return ONE_WINNER;
        return (second === 'SUNK') === isBeaten ? undefined : TRUTH;
      }
      case 'PLACED':
        return this.#fleetOf(seats[connection] ?? 0).includes(shipIn(text)) ? undefined : SECRECY;
      default:
        return winner || cellsIn(text).length === 0 ? undefined : SECRECY;
    }
  }

  #isFleetSunk(player: number): boolean {
    return this.#fleetOf(player).length > 0 && this.#shipsAfloat(player) === 0;
  }

  #shot(player: number, text: string): string | undefined {
    const [cell = ''] = cellsIn(text);
    const { seat, text: request } = this.#request;
    const volley = this.#unanswered ?? cellsIn(request);
    if (seat !== player || !request.startsWith('FIRE:') || !volley.includes(cell)) return SECRECY;
    if (!this.#unanswered && !this.#isDue(player)) return TURNS;
    if (cell !== volley[0]) return VOLLEYS;
    this.#unanswered = volley.slice(1);
    this.notes.shots.push(text);
    const isOnShip = this.#fleetOf(3 - player)
      .flatMap(cellsIn)
      .includes(cell);
    return isOnShip === text.startsWith('HIT') ? undefined : TRUTH;
  }

  #sinkingBy(player: number, shot: string): string | undefined {
    const [cell = ''] = cellsIn(shot);
    const soFar = this.notes.shots.slice(0, this.notes.shots.indexOf(shot) + 1);
    const ship = this.#fleetOf(3 - player).find((each) => cellsIn(each).includes(cell)) ?? '';
    const name = ship.split(':').find((field) => /^\D+$/.test(field));
    return name && isSunk(ship, player, soFar) ? `SUNK:${player}:${cell}:${name}` : undefined;
  }
}
