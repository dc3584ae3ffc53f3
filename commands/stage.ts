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
import { bell } from '../io/terminal/pacing.js';
import { canUseTerminal } from '../io/terminal/presence.js';
import { onSuspension } from '../io/terminal/suspension.js';
import type { Failure } from '../machines/failure.js';
import { unprovided, type CaptainService } from '../machines/services.js';
import type { Cue } from '../render/cues.js';
import { textLine, type Frame, type WindowSize } from '../render/frame.js';
import { EXIT, Stop } from './arguments.js';
import { releaseAtEnd, type Outcome, type Sequel } from './main.js';
import { exitCodeFor, exitSoon, onStopSignal, type StopSignal } from './signals.js';
import type { Watchers } from './watchers.js';

/** A machine whose output is a failure or null, and how to show it to a player. */
export interface Play<Machine extends AnyStateMachine, View> {
  /** `person` is the keyboard, or typed lines. */
  readonly machine: (person: CaptainService) => Machine;
  readonly options: ActorOptions<Machine>;
  readonly view: (snapshot: SnapshotFrom<Machine>) => View;
  readonly frame: (view: View, window: WindowSize) => Frame;
  readonly speak: (view: View, before?: View) => string[];
  readonly cue?: (view: View, before?: View) => Cue | undefined;
  /** Runs before a view is shown, so that whatever the player has seen is on disk. */
  readonly keep?: (view: View, snapshot: SnapshotFrom<Machine>) => void;
  /** What the player has asked for, by the last snapshot. */
  readonly sequel?: (snapshot: SnapshotFrom<Machine>) => Sequel | undefined;
  readonly flags: { readonly plain?: boolean; readonly 'no-bell'?: boolean };
  readonly readsLines: boolean;
  /** Otherwise the last frame stays on the terminal, unless a sequel follows. */
  readonly leavesNoFrame?: boolean;
  readonly watchers?: Watchers;
}

let typedLines: CaptainService | undefined;

/** One for the whole run, so that lines typed ahead reach the game that the menu starts. */
function lineInput(): CaptainService {
  if (!typedLines) releaseAtEnd(() => process.stdin.destroy());
  return (typedLines ??= lineService(process.stdin, process.stdout));
}

/** Runs a machine for a player, on the terminal or line by line. */
export async function stage<Machine extends AnyStateMachine, View>(
  play: Play<Machine, View>,
): Promise<Outcome> {
  const { openTerminal } = canUseTerminal(play.flags.plain)
    ? await import('../io/terminal/terminal.js')
    : {};
  let finish: () => void = () => undefined;
  const ended = new Promise<void>((resolve) => (finish = resolve));
  let signalled: StopSignal | undefined;
  /** Ctrl-C is meant, so a machine that has something to say first may. Any other signal is a kill. */
  function stop(signal: StopSignal): void {
    signalled = signal;
    if (signal === 'SIGINT' && latest().can({ type: 'quit' })) actor.send({ type: 'quit' });
    else finish();
  }
  const releaseSignals = onStopSignal(stop);
  const suspension = onSuspension({
    suspending() {
      actor.send({ type: 'suspending' });
      terminal?.leave();
    },
    continued() {
      terminal?.enter();
      actor.send({ type: 'continued' });
    },
  });
  const terminal = openTerminal?.(stop, suspension.suspend);
  // A blocked write would stop the heartbeat, and the answers to the opponent's shots.
  if (!terminal) neverBlock(process.stdout);

  const person =
    terminal?.keyboard ?? (play.readsLines ? lineInput() : unprovided<CaptainService>());
  const machine: AnyStateMachine = play.machine(person);
  const actor = createActor(machine, {
    ...(play.options as ActorOptions<AnyStateMachine>),
    inspect: play.watchers?.inspect,
    clock: patientClock,
  });
  const latest = (): AnyMachineSnapshot => actor.getSnapshot() as AnyMachineSnapshot;
  const banner = play.watchers?.banner;
  const ring = bell(
    () => process.stdout.isTTY && !play.flags['no-bell'] && process.stdout.write('\x07'),
  );

  let before: View | undefined;
  function show(snapshot: SnapshotFrom<Machine>): void {
    const view = play.view(snapshot);
    const cue = play.cue?.(view, before);
    play.keep?.(view, snapshot);
    ring(cue);
    terminal?.show((window) => {
      const frame = play.frame(view, window);
      return banner ? { ...frame, footer: [...frame.footer, textLine(banner)] } : frame;
    }, cue);
    const lines = terminal ? [] : play.speak(view, before);
    if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
    before = view;
  }
  actor.subscribe({
    next: (snapshot) => show(snapshot as SnapshotFrom<Machine>),
    complete: finish,
  });
  actor.start();

  await ended;
  const sequel = signalled ? undefined : play.sequel?.(latest() as SnapshotFrom<Machine>);
  const failure = latest().output as Failure | null;
  actor.stop();
  terminal?.close(!sequel && !play.leavesNoFrame);
  play.watchers?.close();
  suspension.release();
  releaseSignals();
  if (signalled) {
    exitSoon();
    return exitCodeFor(signalled);
  }
  if (failure) throw new Stop(failure.reason);
  return sequel ?? EXIT.ok;
}
