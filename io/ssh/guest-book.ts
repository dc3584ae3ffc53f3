// The codes with which guests come back, and what each leads back to. They are kept in memory, for as long as the referee runs.
import { randomInt } from 'node:crypto';
import type { LoungeStart } from '../../machines/app/plan.js';
import { MAX_CODES } from '../../machines/ssh/limits.js';
import { loungeName } from '../../protocol/lounge.js';

/** Without the characters that look like others. Ten of them are 49 bits. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';
const CODE_LENGTH = 10;
const MAX_USER_CHARACTERS = 200;

/** Wider than a real code, so that a mistyped one is not shown to everyone as a part of a name. */
const WITH_CODE = /^(.*)\+([a-z\d]{6,})/is;

export interface Identity {
  readonly name: string;
  readonly code: string;
  /** The lounge's, once it has given one. */
  token: string | null;
  /** Where the last visit has left off, once it has ended. */
  leftOff: Promise<LoungeStart | undefined>;
}

export interface Arrival {
  readonly identity: Identity;
  /** Whether the user name had a code that this referee does not know. */
  readonly hasUnknownCode: boolean;
}

export class GuestBook {
  /** Each with the number of its connections. The one that was used longest ago is first. */
  readonly #entries = new Map<string, { identity: Identity; visits: number }>();

  /** Who `ann` or `ann+CODE` is. Without a known code, that is somebody new. */
  lookUp(userName: string): Arrival {
    const [, name = userName, given] = WITH_CODE.exec(userName) ?? [];
    const known = this.#ownerOfCodeIn(userName.slice(0, MAX_USER_CHARACTERS).toLowerCase());
    if (known) return { identity: known, hasUnknownCode: false };
    const letters = Array.from({ length: CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]);
    const leftOff = Promise.resolve(undefined);
    const identity = { name: loungeName(name), code: letters.join(''), token: null, leftOff };
    return { identity, hasUnknownCode: given !== undefined };
  }

  /** Wherever it stands, so that a slip such as `ann=CODE` does not make the code a public name. */
  #ownerOfCodeIn(text: string): Identity | undefined {
    const windows = Array.from({ length: text.length }, (_, at) =>
      text.slice(at, at + CODE_LENGTH),
    );
    return windows.map((code) => this.#entries.get(code)).find(Boolean)?.identity;
  }

  /** Notes that a visit begins or ends. Whoever is here is never forgotten. */
  countVisit(identity: Identity, by: 1 | -1): void {
    const entries = this.#entries;
    const visits = (entries.get(identity.code)?.visits ?? 0) + by;
    entries.delete(identity.code);
    entries.set(identity.code, { identity, visits });
    if (entries.size <= MAX_CODES) return;
    const oldest = [...entries.values()].find((entry) => entry.visits === 0);
    entries.delete(oldest?.identity.code ?? '');
  }
}
