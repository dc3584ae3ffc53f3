import { constants } from 'node:os';

/** Those that would end the process at once. Node keeps SIGUSR1 and SIGPROF for its own tools. */
const STOP_SIGNALS = [
  'SIGHUP',
  'SIGINT',
  'SIGQUIT',
  'SIGTERM',
  'SIGUSR2',
  'SIGALRM',
  'SIGVTALRM',
  'SIGXCPU',
  'SIGIO',
  'SIGPWR',
] as const;

export type StopSignal = (typeof STOP_SIGNALS)[number];

export function exitCodeFor(signal: StopSignal): number {
  return 128 + constants.signals[signal];
}

/** A shell or a sandbox tells of a signal by adding 128 to its number. */
export function signalBehind(exitCode: number): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => 128 + number === exitCode)?.[0];
}

const FLUSH_MS = 1000;

/** Output that nobody reads would otherwise keep a stopped program alive for ever. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), FLUSH_MS).unref();
  // Left to end by itself, Node drops the signal handlers some milliseconds before it is gone.
  process.once('beforeExit', () => process.exit());
}

/** Calls `stop` on any signal that asks the process to end. Returns how to cancel that. */
export function onStopSignal(stop: (signal: StopSignal) => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
}
