/**
 * The time on an actor's clock. `after` starts over each time its state is entered, so a wait that
 * must outlast its state keeps a deadline in the context and measures it with this.
 */
export function nowMs(actor: object): number {
  // XState's own clock has only timers. A simulated one also tells the time.
  const { clock } = actor as { clock?: { now?: () => number } };
  return clock?.now?.() ?? performance.now();
}
