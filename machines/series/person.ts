import { fromCallback, type AnyActorRef } from 'xstate';
import type { GunnerService } from '../services.js';

/** The name under which the series can be found in its actor system. */
export const SERIES_SYSTEM_ID = 'series';

/**
 * The gunner that stands for a person. The cursor and the typed text outlive a turn, so they belong
 * to the series; this only tells it when a shot is wanted.
 */
export const personGunner: GunnerService = fromCallback(({ system }) => {
  const series = system.get(SERIES_SYSTEM_ID) as AnyActorRef;
  series.send({ type: 'shotWanted' });
  return () => series.send({ type: 'shotNotWanted' });
});
