import { CLASSIC } from '../game/rules.js';
import type { Bytes } from './lines.js';
import { decodeText, MAX_NAME_CHARACTERS, shortened } from './peer-text.js';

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
  const text = decodeText(bytes);
  const shown = text.trim().replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '?');
  return OUR_NAMES.get(lettersOf(text)) ?? shortened(shown, MAX_NAME_CHARACTERS).trim();
}
