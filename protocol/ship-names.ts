import { CLASSIC } from '../game/rules.js';
import type { Bytes } from './lines.js';

const MAX_NAME_CHARACTERS = 24;

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

const OUR_NAMES = new Map([
  ...CLASSIC.fleet.map(({ name }) => [lettersOf(name), name] as const),
  ['carrier', 'Aircraft Carrier'],
  ['patrol', 'Patrol Boat'],
  ['sub', 'Submarine'],
]);

/**
 * Our spelling of a peer's name for a ship. Any other name is kept, short and free of control
 * codes. `Destroyer` is one of those: it has 2 cells in one edition and 3 in another.
 */
export function readShipName(bytes: Bytes): string {
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  const shown = Array.from(text.trim().replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '?'));
  return OUR_NAMES.get(lettersOf(text)) ?? shown.slice(0, MAX_NAME_CHARACTERS).join('').trim();
}
