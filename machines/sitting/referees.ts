// The referees that DNS-SD has told of.
import type { Advert } from '../player/view.js';

/** One key picks any of them. */
export const MAX_REFEREES = 9;

export type BrowserEvent =
  | { readonly type: 'found'; readonly advert: Advert }
  | { readonly type: 'gone'; readonly name: string };

export function withSighting(referees: readonly Advert[], event: BrowserEvent): Advert[] {
  if (event.type === 'found') return [...referees, event.advert].slice(0, MAX_REFEREES);
  return referees.filter(({ name }) => name !== event.name);
}
