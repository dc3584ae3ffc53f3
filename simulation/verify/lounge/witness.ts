// The oracle of the lounge's wire. Like ../witnesses.ts, it imports nothing of the product.
import type { Effect, Input } from '../sandbox.js';
import type { Testimony, Witness } from '../witnesses.js';

export const CROSSING = 'crossing challenges make one game';
export const ANSWERS = 'a challenge and its end are told at once';

/** A line that the lounge must write to someone before its step ends. */
interface Debt {
  readonly to: string;
  readonly line: RegExp;
  readonly property: string;
}

export class LoungeWitness implements Witness {
  readonly notes: Testimony & {
    /** Whom each connection has been welcomed as. */
    names: Record<number, string | undefined>;
    /** Whom each person's challenge is for. */
    offers: Record<string, string | undefined>;
    /** Whom each person was last paired with. */
    rivals: Record<string, string | undefined>;
  };
  #debts: Debt[] = [];

  constructor(people: readonly string[]) {
    // The keys are all there from the start, so that their order makes no new state.
    const blank = (): Record<string, undefined> =>
      Object.fromEntries(people.map((name) => [name, undefined]));
    this.notes = { omission: undefined, names: {}, offers: blank(), rivals: blank() };
  }

  see(event: Input | Effect): undefined {
    if (event.kind === 'line') this.#read(event.connection, event.text);
    if (event.kind === 'write') this.#wrote(event.connection, event.text);
    if (event.kind === 'close') this.notes.names[event.connection] = undefined;
    this.notes.omission = this.#debts[0]?.property;
  }

  #read(connection: number, text: string): void {
    const { names, offers, rivals } = this.notes;
    const sender = names[connection];
    if (!sender) return;
    const [type, other = rivals[sender] ?? ''] = text.split(':');
    const isChallenged = offers[other] === sender;
    if (type === 'CHALLENGE' || type === 'AGAIN') {
      if (isChallenged) this.#owe([sender, other], /^PLAY:/, CROSSING);
      else this.#owe([sender], /^(OFFER|ERROR):/, ANSWERS);
    }
    if (type === 'ACCEPT' && isChallenged) this.#owe([sender, other], /^PLAY:/, ANSWERS);
    if (type === 'DECLINE' && isChallenged) this.#owe([sender, other], /^CANCELLED:/, ANSWERS);
    const challenged = offers[sender];
    if (type === 'WITHDRAW' && challenged) this.#owe([sender, challenged], /^CANCELLED:/, ANSWERS);
  }

  /** Whoever has no connection is told when they come back. */
  #owe(people: readonly string[], line: RegExp, property: string): void {
    const connected = Object.values(this.notes.names);
    for (const to of people) if (connected.includes(to)) this.#debts.push({ to, line, property });
  }

  #wrote(connection: number, text: string): void {
    const { names, offers, rivals } = this.notes;
    const [type, first = '', second] = text.split(':');
    if (type === 'WELCOME') names[connection] = first;
    const reader = names[connection];
    if (!reader) return;
    if (type === 'OFFER') offers[first] = second;
    if (type === 'CANCELLED') offers[first] = undefined;
    if (type === 'RIVAL') rivals[reader] = first;
    if (type === 'PLAY') {
      // The challenge that has become this game ends without a word.
      offers[reader] = undefined;
      offers[rivals[reader] ?? reader] = undefined;
    }
    this.#debts = this.#debts.filter(({ to, line }) => to !== reader || !line.test(text));
  }
}
