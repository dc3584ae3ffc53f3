import {
  createActor,
  type ActorOptions,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type SnapshotFrom,
} from 'xstate';
import { patientClock } from '../io/clock.js';
import { lineService } from '../io/terminal/line-input.js';
import { neverBlock } from '../io/terminal/output.js';
import { onSuspension } from '../io/terminal/suspension.js';
import type { Failure } from '../machines/failure.js';
import { unprovided, type CaptainService } from '../machines/services.js';
import { textLine, type Frame } from '../render/frame.js';
import { EXIT, Stop } from './arguments.js';
import { exitCodeFor, exitSoon, onStopSignal, type StopSignal } from './signals.js';
import type { Watchers } from './watchers.js';

/** A machine whose output is a failure or null, and how to show it to a player. */
export interface Play<Machine extends AnyStateMachine, View> {
  /** `person` is the keyboard, or typed lines. */
  readonly machine: (person: CaptainService) => Machine;
  readonly options: ActorOptions<Machine>;
  readonly view: (snapshot: SnapshotFrom<Machine>) => View;
  readonly frame: (view: View) => Frame;
  readonly speak: (view: View, before?: View) => string[];
  readonly usesTerminal: boolean;
  readonly readsLines: boolean;
  readonly watchers?: Watchers;
}

export function canUseTerminal(plain: boolean | undefined): boolean {
  return !plain && process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
}

/** Runs a machine for a player, on the terminal or line by line, and returns the exit code. */
export async function stage<Machine extends AnyStateMachine, View>(
  play: Play<Machine, View>,
): Promise<number> {
  let finish: (ending: Failure | null | StopSignal) => void = () => undefined;
  const ended = new Promise<Failure | null | StopSignal>((resolve) => (finish = resolve));
  let signalled: StopSignal | undefined;
  /** Ctrl-C is meant, so a machine that has something to say first may. Any other signal is a kill. */
  function stop(signal: StopSignal): void {
    signalled = signal;
    if (signal === 'SIGINT' && canQuit()) actor.send({ type: 'quit' });
    else finish(signal);
  }
  let canQuit = (): boolean => false;
  const releaseSignals = onStopSignal(stop);
  const { openTerminal } = play.usesTerminal ? await import('../io/terminal/terminal.js') : {};
  const suspend = onSuspension({
    suspending() {
      actor.send({ type: 'suspending' });
      terminal?.leave();
    },
    continued() {
      terminal?.enter();
      actor.send({ type: 'continued' });
    },
  });
  const terminal = openTerminal?.(stop, suspend);
  // A blocked write would stop the heartbeat, and the answers to the opponent's shots.
  if (!terminal) neverBlock(process.stdout);
  const readsLines = play.readsLines && !terminal;

  const person = readsLines ? lineService(process.stdin, process.stdout) : terminal?.keyboard;
  const machine: AnyStateMachine = play.machine(person ?? unprovided<CaptainService>());
  const actor = createActor(machine, {
    ...(play.options as ActorOptions<AnyStateMachine>),
    inspect: play.watchers?.inspect,
    clock: patientClock,
  });
  const banner = play.watchers?.banner;

  let before: View | undefined;
  actor.subscribe({
    next(snapshot) {
      const view = play.view(snapshot as SnapshotFrom<Machine>);
      if (terminal) {
        terminal.show(() => {
          const frame = play.frame(view);
          return banner ? { ...frame, footer: [...frame.footer, textLine(banner)] } : frame;
        });
      } else {
        const lines = play.speak(view, before);
        if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
        before = view;
      }
    },
    complete: () => finish(signalled ?? (actor.getSnapshot().output as Failure | null)),
  });
  actor.start();
  canQuit = () => (actor.getSnapshot() as AnyMachineSnapshot).can({ type: 'quit' });

  const ending = await ended;
  actor.stop();
  terminal?.close();
  if (readsLines) process.stdin.destroy();
  play.watchers?.close();
  releaseSignals();
  if (typeof ending === 'string') {
    exitSoon();
    return exitCodeFor(ending);
  }
  if (ending) throw new Stop(ending.reason);
  return EXIT.ok;
}
