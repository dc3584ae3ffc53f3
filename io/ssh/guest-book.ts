// The codes with which guests come back. They are kept in memory, for as long as the referee runs.
import { randomInt } from 'node:crypto';
import { MAX_CODES } from '../../machines/ssh/limits.js';
import { loungeName } from '../../protocol/lounge.js';

/** Without the characters that look like others. Ten of them are 49 bits. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';
const CODE_LENGTH = 10;

/** Wider than a real code, so that a mistyped one is not shown to everyone as a part of a name. */
const WITH_CODE = /^(.*)\+([a-z\d]{6,})$/is;

export interface Identity {
  readonly name: string;
  readonly code: string;
  /** The lounge's, once it has given one. */
  token: string | null;
}

export interface Arrival {
  readonly identity: Identity;
  /** Whether the user name had a code that this referee does not know. */
  readonly hasUnknownCode: boolean;
}

export class GuestBook {
  /** The one that was used longest ago is first. */
  readonly #identities = new Map<string, Identity>();

  /** Who `ann` or `ann+CODE` is. Without a known code, that is somebody new. */
  lookUp(userName: string): Arrival {
    const [, name = userName, given] = WITH_CODE.exec(userName) ?? [];
    const known = this.#identities.get(given?.toLowerCase() ?? '');
    if (known) return { identity: known, hasUnknownCode: false };
    const letters = Array.from({ length: CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]);
    const identity = { name: loungeName(name), code: letters.join(''), token: null };
    return { identity, hasUnknownCode: given !== undefined };
  }

  /** Only those who are let in are kept. */
  keep(identity: Identity): void {
    this.#identities.delete(identity.code);
    this.#identities.set(identity.code, identity);
    const [oldest = ''] = this.#identities.keys();
    if (this.#identities.size > MAX_CODES) this.#identities.delete(oldest);
  }
}
