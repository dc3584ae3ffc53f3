import type { AnyActorRef, AnyEventObject, AnyTransitionDefinition, InspectionEvent } from 'xstate';
import type { WireListener } from '../io/network/wiretap.js';
import type { ConnectionId } from '../machines/services.js';
import {
  lifeEventOf,
  machineIdOf,
  parentOf,
  transitionsTakenIn,
  triggerOf,
} from '../machines/xstate-internals.js';
import { statePath } from './state-name.js';
import type { Program, WireRecord } from '../protocol/trace.js';
import { guardText, pathOf, triggerText } from './chart.js';
import type { Journal } from './journal.js';
import { isDiscreet, publicEvent } from './masking.js';
import type { ActorState, WireEntry } from './stream.js';
import { verdictOnStep } from './verdict.js';
import { wireTextFor } from './wire-text.js';

const NOT_STARTED = {};
/** The heartbeat's lines, and the triggers of its steps. */
const HEARTBEAT = ['PING', 'PONG', 'after pingTime'];

export interface Recorder extends Required<WireListener> {
  inspect(event: InspectionEvent): void;
}

/** An actor that was given no id goes by its machine's. */
function nameOf(actor: AnyActorRef): string {
  const own = actor.id === actor.sessionId ? (machineIdOf(actor) ?? actor.id) : actor.id;
  const parent = parentOf(actor);
  return parent ? `${nameOf(parent)}/${own}` : own;
}

function rootOf(actor: AnyActorRef): AnyActorRef {
  const parent = parentOf(actor);
  return parent ? rootOf(parent) : actor;
}

/** Writes into `journal` what the machines and the wire do, less every secret. */
export function recordInto(
  journal: Journal,
  program: Program,
  isOwnAddress: (host: string) => boolean = () => false,
): Recorder {
  const wireText = wireTextFor(program);
  const matches = new Map<ConnectionId | undefined, string>();
  const seats = new Map<ConnectionId | undefined, number>();
  /** By connection. A `PING` as the first line is a mistake, and no heartbeat. */
  const firstLines = new Map<ConnectionId | undefined, string>();
  let lastBroadcast: string | undefined;

  function directionOf({ channel, direction, peer, bytes }: WireRecord): WireEntry['direction'] {
    if (channel === 'tcp') return direction;
    if (direction === 'out') lastBroadcast = bytes;
    else if (bytes === lastBroadcast && isOwnAddress(peer.replace(/:\d+$/, ''))) return 'echo';
    return direction;
  }

  function addActor(actor: AnyActorRef, machine: string): void {
    journal.add({
      kind: 'actor',
      timeMs: Date.now(),
      name: nameOf(actor),
      machine,
      session: actor.sessionId,
      parentSession: parentOf(actor)?.sessionId,
      rootSession: rootOf(actor).sessionId,
      state: { status: 'active', value: NOT_STARTED },
    });
  }

  function addStep(
    actor: AnyActorRef,
    event: AnyEventObject,
    snapshot: object,
    transitions: readonly AnyTransitionDefinition[],
  ): void {
    const name = nameOf(actor);
    const known = journal.actor(name);
    if (known?.session !== actor.sessionId) return;
    const { status, value = known.state.value } = snapshot as Pick<ActorState, 'status'> &
      Partial<ActorState>;
    const hasStayed = statePath(value) === statePath(known.state.value);
    if (isDiscreet(event.type) && hasStayed) return;
    // A limit that is switched off still has a timer, and would seem to have run out.
    if (transitions.length === 0 && triggerOf(event.type).kind === 'after') return;
    const isAlways = transitions[0]?.eventType === '';
    // The guard that let a key through would tell something of the key.
    const guard: unknown = isDiscreet(event.type) && !isAlways ? undefined : transitions[0]?.guard;
    const trigger = isAlways
      ? 'always'
      : (lifeEventOf(event.type) ?? triggerText(triggerOf(event.type)));
    // The lounge takes each line first inside a `heard`. The lobby reads only first lines.
    const subject = event.type === 'heard' ? (event.event as AnyEventObject).type : trigger;
    const isHeartbeat = HEARTBEAT.includes(subject) && hasStayed && known.machine !== 'lobby';
    journal.add({
      kind: 'step',
      serial: journal.position,
      timeMs: Date.now(),
      name,
      session: actor.sessionId,
      trigger,
      guard: guard ? guardText(guard) : undefined,
      event: isAlways ? undefined : publicEvent(event),
      arrows: transitions.flatMap(({ source, target = [] }) =>
        target.map((next) => [pathOf(source), pathOf(next)] as const),
      ),
      state: { status, value },
      verdict:
        isAlways || isHeartbeat ? undefined : verdictOnStep(event.type, transitions, snapshot),
      ...(isHeartbeat && { isHeartbeat }),
    });
  }

  return {
    // A microstep is reported before its effects run, so causes come before what they cause.
    // A snapshot is reported after them, and is needed only where there is no microstep.
    inspect(report) {
      const actor = report.actorRef as AnyActorRef;
      const machine = machineIdOf(actor);
      if (!machine) return;
      if (report.type === '@xstate.actor') {
        addActor(actor, machine);
      } else if (report.type === '@xstate.microstep') {
        const { event } = report;
        if (program === 'referee' && ['sit', 'return', 'watch'].includes(event.type)) {
          matches.set(event.connection as ConnectionId, nameOf(actor));
        }
        addStep(actor, event, report.snapshot, transitionsTakenIn(report));
      } else if (report.type === '@xstate.snapshot') {
        const isUnseen = journal.actor(nameOf(actor))?.state.value === NOT_STARTED;
        if (isUnseen) addStep(actor, report.event, report.snapshot, []);
      }
    },
    record(record) {
      const { channel, peer, connection } = record;
      const [direction, texts] = [directionOf(record), wireText.linesOf(record)];
      const match = matches.get(connection);
      const given = match && direction === 'out' && /^SEAT:(\d)/m.exec(texts.join('\n'));
      if (given) seats.set(connection, Number(given[1]));
      const route = { direction, channel, peer, match, seat: seats.get(connection) };
      for (const text of texts) {
        const first = firstLines.get(connection);
        // A spectator may send nothing, so its `PING` is refused.
        const mayPing = first !== undefined && !/^(WATCH|SPECTATE)/.test(first);
        const isHeartbeat = program !== 'classic' && mayPing && HEARTBEAT.includes(text);
        firstLines.set(connection, first ?? text);
        journal.add({
          kind: 'wire',
          serial: journal.position,
          timeMs: Date.now(),
          text,
          ...route,
          ...(isHeartbeat && { isHeartbeat }),
        });
      }
    },
    closed(connection) {
      matches.delete(connection);
      seats.delete(connection);
      firstLines.delete(connection);
      wireText.closed(connection);
    },
  };
}
