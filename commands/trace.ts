import type { AnyActorRef, InspectionEvent, StateValue } from 'xstate';
import { printable } from '../game/text.js';
import { openTraceFile, type TraceFile } from '../io/files/trace-file.js';
import type { Watcher } from '../io/network/wiretap.js';
import { causeOf } from '../machines/failure.js';
import type { ConnectionId } from '../machines/services.js';
import { statePath } from '../inspect/state-name.js';
import type { Program } from '../protocol/trace.js';
import { cannot } from './arguments.js';

/** The actor whose state a record carries, by its id. */
const MAIN_ACTORS: Readonly<Record<Program, string>> = {
  classic: 'game',
  mini: 'mini',
  referee: 'lobby',
};

function stateOf(actor: AnyActorRef | undefined): string {
  return actor ? statePath((actor.getSnapshot() as { value: StateValue }).value) : '';
}

function open(path: string): TraceFile {
  try {
    return openTraceFile(path);
  } catch (error) {
    return cannot(`write the trace ${printable(path)}`, error);
  }
}

/** `--trace FILE`. */
export function startTrace(program: Program, path: string): Watcher {
  const file = open(path);
  let mainActor: AnyActorRef | undefined;
  // On the referee, a connection that has a seat belongs to a match.
  const matches = new Map<ConnectionId | undefined, AnyActorRef>();

  return {
    inspect(event: InspectionEvent) {
      const actor = event.actorRef as AnyActorRef;
      if (event.type === '@xstate.actor' && actor.id === MAIN_ACTORS[program]) mainActor = actor;
      if (event.type === '@xstate.event' && ['sit', 'return'].includes(event.event.type)) {
        matches.set(event.event.connection as ConnectionId, actor);
      }
    },
    record(record) {
      const state = stateOf(matches.get(record.connection) ?? mainActor);
      file.write({ program, time: new Date().toISOString(), state, ...record });
    },
    closed: (connection) => matches.delete(connection),
    close() {
      const failure = file.close();
      if (failure) console.error(`The trace ${printable(path)} is cut short: ${causeOf(failure)}.`);
    },
  };
}
