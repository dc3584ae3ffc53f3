import type { AnyActorRef, InspectionEvent, StateValue } from 'xstate';
import { printable } from '../../game/text.js';
import { openTraceFile, type TraceFile } from '../../io/files/trace-file.js';
import type { Watcher } from '../../io/network/wiretap.js';
import { printMessage } from '../../io/terminal/print.js';
import type { PeerInput } from '../../machines/classic/context.js';
import { causeOf } from '../../machines/failure.js';
import type { ConnectionId } from '../../machines/services.js';
import { lifeEventOf } from '../../machines/xstate-internals.js';
import { statePath } from '../../inspect/state-name.js';
import { TRACE_START, type Program } from '../../protocol/trace.js';
import { cannot, Stop } from './arguments.js';
import { refuseOthersFile } from './outputs.js';

/** The actor whose state a record carries, by its id. */
const MAIN_ACTORS: Readonly<Record<Program, string>> = {
  classic: 'peer',
  mini: 'client',
  referee: 'lobby',
};

function stateOf(actor: AnyActorRef | undefined): string {
  return actor ? statePath((actor.getSnapshot() as { value: StateValue }).value) : '';
}

function open(path: string, cutShort: (code: string) => void): TraceFile {
  try {
    refuseOthersFile(path, { name: 'a trace', start: TRACE_START });
    return openTraceFile(path, cutShort);
  } catch (error) {
    if (error instanceof Stop) throw error;
    cannot(`write the trace ${printable(path)}`, error);
  }
}

/** `--trace FILE`. With no `log`, a failure is told at the end, when the screen is free. */
export function startTrace(program: Program, path: string, log?: (line: string) => void): Watcher {
  let untold: string | undefined;
  const file = open(path, (code) => {
    const line = `The trace ${printable(path)} is cut short: ${causeOf(code)}.`;
    if (log) log(line);
    else untold = line;
  });
  let mainActor: AnyActorRef | undefined;
  let isResumed = false;
  // On the referee, a connection that has a seat belongs to a match.
  const matches = new Map<ConnectionId | undefined, AnyActorRef>();

  return {
    inspect(event: InspectionEvent) {
      const actor = event.actorRef as AnyActorRef;
      if (event.type === '@xstate.actor' && actor.id === MAIN_ACTORS[program]) mainActor = actor;
      if (
        event.type === '@xstate.event' &&
        lifeEventOf(event.event.type) === 'start' &&
        actor === mainActor
      )
        isResumed = (event.event.input as Partial<PeerInput>).unfinished !== undefined;
      if (event.type === '@xstate.event' && ['sit', 'return', 'watch'].includes(event.event.type)) {
        matches.set(event.event.connection as ConnectionId, actor);
      }
    },
    record(record) {
      const state = stateOf(matches.get(record.connection) ?? mainActor);
      const time = new Date().toISOString();
      file.write({ program, time, state, ...record, ...(isResumed && { resumed: true }) });
    },
    closed: (connection) => matches.delete(connection),
    close() {
      file.close();
      if (untold) printMessage(untold);
    },
  };
}
