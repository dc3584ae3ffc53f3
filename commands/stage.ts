import { createActor, type ActorOptions, type AnyStateMachine, type SnapshotFrom } from 'xstate';
import { lineService } from '../io/terminal/line-input.js';
import type { Terminal } from '../io/terminal/terminal.js';
import type { Failure } from '../machines/failure.js';
import { unprovided, type KeyboardService, type LineService } from '../machines/services.js';
import { textLine, type Frame } from '../render/frame.js';
import { CommandError, EXIT } from './arguments.js';
import { exitCodeFor, exitSoon, onStopSignal, type StopSignal } from './signals.js';
import type { Watchers } from './watchers.js';

/** The ways in which a person reaches a machine. Only one of them is live. */
export interface Controls {
  keyboard: KeyboardService;
  lines: LineService;
}

/** A machine whose output is a failure or null, and how to show it to a player. */
export interface Play<Machine extends AnyStateMachine> {
  readonly machine: (controls: Controls) => Machine;
  readonly options: ActorOptions<Machine>;
  readonly frame: (snapshot: SnapshotFrom<Machine>, nowMs: number) => Frame;
  readonly speak: (snapshot: SnapshotFrom<Machine>, before?: SnapshotFrom<Machine>) => string[];
  readonly usesTerminal: boolean;
  readonly readsLines: boolean;
  readonly watchers?: Watchers;
}

export function canUseTerminal(plain: boolean | undefined): boolean {
  return !plain && process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
}

/** Runs a machine for a player, on the terminal or line by line, and returns the exit code. */
export async function stage<Machine extends AnyStateMachine>(play: Play<Machine>): Promise<number> {
  let finish: (ending: Failure | null | StopSignal) => void = () => undefined;
  const ended = new Promise<Failure | null | StopSignal>((resolve) => (finish = resolve));
  const releaseSignals = onStopSignal(finish);
  let terminal: Terminal | undefined;
  if (play.usesTerminal)
    terminal = (await import('../io/terminal/terminal.js')).openTerminal(finish);
  const readsLines = play.readsLines && !terminal;

  const machine: AnyStateMachine = play.machine({
    keyboard: terminal?.keyboard ?? unprovided<KeyboardService>(),
    lines: readsLines ? lineService(process.stdin, process.stdout) : unprovided<LineService>(),
  });
  const actor = createActor(machine, {
    ...(play.options as ActorOptions<AnyStateMachine>),
    inspect: play.watchers?.inspect,
  });
  const banner = play.watchers?.banner;

  let before: SnapshotFrom<Machine> | undefined;
  actor.subscribe({
    next(current) {
      const snapshot = current as SnapshotFrom<Machine>;
      if (terminal) {
        terminal.show(() => {
          const frame = play.frame(snapshot, performance.now());
          return banner ? { ...frame, footer: [...frame.footer, textLine(banner)] } : frame;
        });
      } else {
        const lines = play.speak(snapshot, before);
        if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
        before = snapshot;
      }
    },
    complete: () => finish(actor.getSnapshot().output as Failure | null),
  });
  actor.start();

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
  if (ending) throw new CommandError(ending.reason);
  return EXIT.ok;
}
