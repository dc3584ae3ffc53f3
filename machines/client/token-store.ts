// Where a token is kept, so that a program that was killed gets its seat or its name back.
import { fromCallback } from 'xstate';
import type { Endpoint, Service } from '../services.js';

export interface SeatKey extends Endpoint {
  readonly command: unknown;
  /** Whether the token is for a place in a lounge, and not a seat at a game. */
  readonly isForLounge?: boolean;
}

/**
 * Keeps a seat's token where a later run finds it. It starts by reporting the token that an earlier
 * run with the same key left, or null. With no key it keeps nothing.
 */
export type TokenStoreService = Service<
  SeatKey | null,
  { readonly type: 'keep'; readonly token: string | null }
>;
export interface TokenEvent {
  readonly type: 'claimed';
  readonly token: string | null;
}

export const noTokens: TokenStoreService = fromCallback(({ sendBack }) =>
  sendBack({ type: 'claimed', token: null }),
);
