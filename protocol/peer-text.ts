// Names and chat: the only text on a wire that is not ASCII.
import type { Bytes } from './lines.js';

export const MAX_NAME_CHARACTERS = 24;
/** With a name, it fits two lines of the screen. */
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

export function shortened(text: string, characters: number): string {
  return Array.from(text).slice(0, characters).join('');
}

export function fitsIn(text: string, characters: number): boolean {
  return shortened(text, characters) === text;
}
