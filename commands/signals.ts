const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 } as const;

export type StopSignal = keyof typeof EXIT_CODES;

export function exitCodeFor(signal: StopSignal): number {
  return EXIT_CODES[signal];
}

const FLUSH_MS = 1000;

/** Output that nobody reads would otherwise keep a stopped program alive for ever. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), FLUSH_MS).unref();
}

/** Calls `stop` on any signal that asks the process to end. Returns how to cancel that. */
export function onStopSignal(stop: (signal: StopSignal) => void): () => void {
  const signals = Object.keys(EXIT_CODES) as StopSignal[];
  for (const signal of signals) process.on(signal, stop);
  return () => signals.forEach((signal) => process.off(signal, stop));
}
