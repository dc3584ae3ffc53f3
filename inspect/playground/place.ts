// How a link says where in a run something is. It counts no step that a machine takes by itself,
// so that it keeps its meaning when a chart gains or loses a timer.
import type { Happening } from './agenda.js';
import type { Action } from './moves.js';

export interface Step {
  readonly timeMs: number;
  /** Its party and name, if it was a timer. */
  readonly timer?: string;
}

/** How far a run has gone by itself since a move. Null stands for no step at all. */
export interface Place {
  /** The simulated time of the last step. */
  readonly timeMs: number;
  /** The steps of that very millisecond that were no timers: arrivals, and the computer's moves. */
  readonly events: number;
  /** The timers of that millisecond that ran out after the last of those. */
  readonly timers: readonly string[];
}

/** Leads one run through the places of one version of the format. */
export interface Guide<Where> {
  /** Lets the run go by itself to a place, and returns the time that the link had reached there. */
  reach(place: Where): number;
  /** What a move means today. Nothing, for one on a timer that is known to be gone. */
  translate(action: Action): Action | undefined;
  /** A move has been made or skipped. The next place is counted from here. */
  moved(action: Action): void;
}

export function timerOf({ isTimer, party, name }: Happening): string | undefined {
  return isTimer ? `${party} ${name}` : undefined;
}

export function placeAfter(steps: readonly Step[]): Place | null {
  const last = steps.at(-1);
  if (!last) return null;
  const latest = steps.filter(({ timeMs }) => timeMs === last.timeMs);
  const afterEvents = latest.slice(latest.findLastIndex(({ timer }) => !timer) + 1);
  return {
    timeMs: last.timeMs,
    events: latest.filter(({ timer }) => !timer).length,
    timers: afterEvents.flatMap(({ timer }) => timer ?? []),
  };
}

/** Whether the `next` step still belongs to those that lead to a place, after the steps `taken`. */
export function leadsTo(place: Place, taken: readonly Step[], next: Step): boolean {
  if (next.timeMs !== place.timeMs) return next.timeMs < place.timeMs;
  const now = placeAfter(taken);
  const { events, timers } = now?.timeMs === place.timeMs ? now : { events: 0, timers: [] };
  if (events < place.events) return true;
  const times = (list: readonly string[]): number =>
    list.filter((timer) => timer === next.timer).length;
  return times(timers) < times(place.timers);
}
