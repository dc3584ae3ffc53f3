import { canSuspend } from '../platform.js';

export interface SuspensionHandlers {
  /** Runs just before the process stops, unless SIGSTOP gives it no chance. */
  suspending(): void;
  /** Runs when the process goes on, at times twice. */
  continued(): void;
}

/** Follows Ctrl-Z and `fg` until `release`. Raw mode turns Ctrl-Z into a key, which calls `suspend`. */
export function onSuspension(
  handlers: SuspensionHandlers,
): Record<'suspend' | 'release', () => void> {
  if (!canSuspend()) return { suspend: () => undefined, release: () => undefined };
  const onContinue = (): void => handlers.continued();
  const onSignal = (): void => suspend(process.pid);
  function suspend(target: number): void {
    handlers.suspending();
    process.off('SIGTSTP', onSignal);
    // The call returns after `fg`.
    process.kill(target, 'SIGTSTP');
    process.on('SIGTSTP', onSignal);
    handlers.continued();
  }
  process.on('SIGTSTP', onSignal).on('SIGCONT', onContinue);
  return {
    // The whole process group stops, as it would outside raw mode.
    suspend: () => suspend(0),
    release: () => process.off('SIGTSTP', onSignal).off('SIGCONT', onContinue),
  };
}
