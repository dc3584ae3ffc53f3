// @types/keypress describes another library.
declare module 'keypress' {
  import type { EventEmitter } from 'node:events';

  export interface Key {
    readonly name?: string;
    readonly ctrl: boolean;
  }

  /** Makes `stream` emit `keypress` (character, key) for each chunk of `data`. */
  export default function keypress(stream: EventEmitter): void;
}
