import { canSuspend } from '../platform.js';

export interface SuspensionHandlers {
  /** Runs just before the process stops, unless SIGSTOP gives it no chance. */
  suspending(): void;
  /** Runs when the process goes on, at times twice. */
  continued(): void;
}

/** Follows Ctrl-Z and `fg`. Raw mode turns Ctrl-Z into a key, for which it returns the action. */
export function onSuspension(handlers: SuspensionHandlers): () => void {
  if (!canSuspend()) return () => undefined;
  const onSignal = (): void => suspend(process.pid);
  function suspend(target: number): void {
    handlers.suspending();
    process.off('SIGTSTP', onSignal);
    // The call returns after `fg`.
    process.kill(target, 'SIGTSTP');
    process.on('SIGTSTP', onSignal);
    handlers.continued();
  }
  process.on('SIGTSTP', onSignal).on('SIGCONT', () => handlers.continued());
  // The whole process group stops, as it would outside raw mode.
  return () => suspend(0);
}
