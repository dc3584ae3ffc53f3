// Runs the application in its surroundings. It holds nothing global, so a process can run several.
import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { createActor, type SnapshotFrom } from 'xstate';
import type { AppContext, AppInput } from '../../machines/app/context.js';
import type { appMachine } from '../../machines/app/machine.js';
import {
  appView,
  gameToKeep,
  settingsToKeep,
  wantsBell,
  type AppView,
} from '../../machines/app/view.js';
import type { Failure } from '../../machines/failure.js';
import { stopChildrenOf } from '../../machines/xstate-internals.js';
import { appFrame, isWorthLeaving, speakApp, visiblePart } from '../../render/app.js';
import { cueOf, loungeCue } from '../../render/cues.js';
import { GOODBYE } from '../../render/speech/ways.js';
import type { StopSignal } from '../processes/signals.js';
import { lineService } from '../terminal/line-input.js';
import { bell } from '../terminal/pacing.js';
import { appOn } from './services.js';
import type { Surroundings } from './surroundings.js';

/** With no failure and no signal, all went well. */
export interface Outcome {
  readonly failure?: Failure | null;
  readonly signal?: StopSignal;
  /** The application's last, from which a later run may carry on. */
  readonly context: AppContext;
}

/** Tells how long it has been given the same value. No machine reads a clock, but a countdown must. */
function stopwatch(): (value: string) => () => number {
  let last = { value: '', atMs: 0 };
  return (value) => {
    if (value !== last.value) last = { value, atMs: performance.now() };
    const { atMs } = last;
    return () => performance.now() - atMs;
  };
}

function waitOf({ game }: AppView): string {
  return `${game?.session?.round} ${game?.isPlaying} ${game?.wait?.announcements}`;
}

/** It rejects only for a fault in the program, after it has stopped its services and put the terminal back. */
export async function runApp(
  surroundings: Surroundings,
  input: Pick<AppInput, 'start' | 'addresses' | 'lanWarning' | 'userName' | 'isQuiet'>,
): Promise<Outcome> {
  const { terminal, store, clock, watchers, pace } = surroundings;
  const { isInteractive, hasScreen } = terminal;
  const { openFullScreen } = hasScreen ? await import('../terminal/full-screen.js') : {};
  const ending = new AbortController();
  const ended = once(ending.signal, 'abort');
  const finish = (): void => ending.abort();
  let signal: StopSignal | undefined;
  let shown: AppView = {};

  /** Ctrl-C is meant, so the chart may resign first. Any other signal is a kill. */
  function stop(cause: StopSignal): void {
    signal = cause;
    if (cause === 'SIGINT') actor.send({ type: 'interrupt' });
    else finish();
  }
  // The key may only raise a question, so the chart says whether it has ended the program.
  const screen = openFullScreen?.(
    terminal,
    (cause) => (cause === 'SIGINT' ? actor.send({ type: 'interrupt', isKey: true }) : stop(cause)),
    pace,
  );
  const stopListening = terminal.listen({
    stop,
    suspending() {
      actor.send({ type: 'suspending' });
      screen?.leave();
    },
    continued() {
      screen?.enter();
      actor.send({ type: 'continued' });
    },
    resized: () => screen?.redraw(),
    exiting: () => screen?.close(isWorthLeaving(shown)),
  });

  const entropy = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const keyboard = screen?.keyboard ?? lineService(terminal, ending.signal, pace);
  const machine = appOn(surroundings, keyboard, (line) => terminal.warn(line));
  // Any other script has no use for the settings, and so is not told what is wrong with them.
  const kept = isInteractive || ['menu', 'lounge'].includes(input.start.at) ? store.settings() : {};
  const actor = createActor(machine, {
    id: 'app',
    input: { ...input, ...kept, entropy, isInteractive, hasScreen, keepsGames: store.keepsGames },
    inspect: watchers?.inspect,
    clock,
  });

  const ring = bell(() => terminal.hasBell && terminal.output.write('\x07'));
  const waited = stopwatch();
  let banner = watchers?.banner;
  let latest: SnapshotFrom<typeof appMachine> | undefined;
  function show(snapshot: SnapshotFrom<typeof appMachine>): void {
    if (snapshot.context === latest?.context) return;
    const [settings, earlier] = [settingsToKeep(snapshot), latest?.context.settings];
    if (settings && earlier && settings !== earlier) store.changeSettings(settings, earlier);
    const missed = snapshot.context.lounge?.missed;
    if (missed && missed !== latest?.context.lounge?.missed) store.conclude(missed);
    latest = snapshot;
    const [view, toKeep] = [appView(snapshot), gameToKeep(snapshot)];
    // Whatever the player has seen is in the store.
    if (toKeep) store.keep(toKeep);
    if (view.menu) {
      watchers?.close();
      banner = undefined;
    }
    const cue = loungeCue(view, shown) ?? (view.game && cueOf(view.game, shown.game));
    const waitedMs = waited(waitOf(view));
    if (wantsBell(snapshot)) ring(cue);
    const needsFrame = screen && !isDeepStrictEqual(visiblePart(view), visiblePart(shown));
    if (needsFrame && Object.values(view).some(Boolean))
      screen.show(
        {
          game: view.review ? undefined : view.game,
          render: (window, effects) =>
            appFrame(view, window, { waitedMs: waitedMs(), effects, banner }),
        },
        cue,
      );
    const lines = screen ? [] : speakApp(view, shown);
    if (lines.length > 0) terminal.output.write(`${lines.join('\n')}\n`);
    shown = view;
  }
  const faults: unknown[] = [];
  function fail(error: unknown): void {
    faults.push(error);
    finish();
  }
  actor.subscribe({
    next(snapshot) {
      // XState would throw it at the whole process, and so at every other application in it.
      try {
        show(snapshot);
      } catch (error) {
        fail(error);
      }
    },
    error: fail,
    complete: finish,
  });
  actor.start();

  await ended;
  const { status, output: failure, context } = actor.getSnapshot();
  if (status === 'error') stopChildrenOf(actor);
  actor.stop();
  screen?.close(isWorthLeaving(shown));
  watchers?.close();
  stopListening();
  if (faults.length > 0) throw faults[0];
  if (isInteractive && !screen && !failure && !signal && !context.plan?.autopilot)
    terminal.output.write(`${GOODBYE}\n`);
  return { failure, signal: signal ?? (context.wasInterrupted ? 'SIGINT' : undefined), context };
}
