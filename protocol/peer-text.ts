// Names and chat: the only text on a wire that is not ASCII.
import { withoutLastGrapheme } from '../game/text.js';
import type { Bytes } from './lines.js';

export const MAX_NAME_CHARACTERS = 24;
export const MAX_CHAT_CHARACTERS = 120;

export function decodeText(bytes: Bytes): string {
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

export function encodeText(text: string): Bytes {
  return String.fromCharCode(...new TextEncoder().encode(text));
}

/** Without the characters that would steer a terminal, break a line or turn the text round. */
export function harmless(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '').trim();
}

/** At most so many code points, which is what the wire's limits count, and no half of a grapheme. */
export function shortened(text: string, characters: number): string {
  if (fitsIn(text, characters)) return text;
  const oneTooMany = Array.from(text).slice(0, characters + 1);
  return withoutLastGrapheme(oneTooMany.join(''));
}

export function fitsIn(text: string, characters: number): boolean {
  return text.length <= characters || Array.from(text).length <= characters;
}
