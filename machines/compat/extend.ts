// The exported machines are the programs' charts, and what earlier releases promised beside.
// Nothing in this folder runs in a program, so nobody who is learning the protocols need read it.
import {
  StateMachine,
  type AnyActorLogic,
  type AnyStateMachine,
  type ProvidedActor,
  type StateValue,
} from 'xstate';
import { configOf } from '../xstate-internals.js';

/** A state's configuration, of any machine. */
export interface StateConfig {
  readonly [field: string]: unknown;
  readonly on?: Readonly<Record<string, unknown>>;
  readonly states?: Readonly<Record<string, StateConfig>>;
}

/** The type of `Machine`, with more events, services, states and input. */
export type Extended<Machine, Events, Actors extends Omit<ProvidedActor, 'id'>, States, Input> =
  Machine extends StateMachine<
    infer Context,
    infer Event,
    infer Children,
    infer Actor,
    infer Action,
    infer Guard,
    infer Delay,
    infer Value,
    infer Tag,
    infer OwnInput,
    infer Output,
    infer Emitted,
    infer Meta,
    infer Schema
  >
    ? StateMachine<
        Context,
        Event | (Events & { type: string }),
        Children,
        Actor | (Actors & { id: string | undefined }),
        Action,
        Guard,
        Delay,
        Value | (States & StateValue),
        Tag,
        OwnInput & Input,
        Output,
        Emitted,
        Meta,
        Schema
      >
    : never;

function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

/** Added transitions are tried before the state's own, and added actions and services come after. */
function merged(own: StateConfig, more: StateConfig): StateConfig {
  const all: Record<string, unknown> = { ...own, ...more };
  for (const field of ['entry', 'exit', 'invoke'])
    if (field in more) all[field] = [...listOf(own[field]), ...listOf(more[field])];
  if (more.always) all.always = [...listOf(more.always), ...listOf(own.always)];
  const events = Object.entries(more.on ?? {}).map(([type, added]) => [
    type,
    [...listOf(added), ...listOf(own.on?.[type])],
  ]);
  const states = Object.entries(more.states ?? {}).map(([name, added]) => [
    name,
    merged(own.states?.[name] ?? {}, added),
  ]);
  return {
    ...all,
    on: { ...own.on, ...(Object.fromEntries(events) as StateConfig['on']) },
    states: { ...own.states, ...(Object.fromEntries(states) as StateConfig['states']) },
  };
}

/** With every target that names the machine `from` naming the machine `to`. */
function retargeted(value: unknown, from: string, to: string): unknown {
  if (typeof value === 'string') return value.replace(`#${from}.`, `#${to}.`);
  if (Array.isArray(value)) return value.map((item) => retargeted(item, from, to));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([name, field]) => [name, retargeted(field, from, to)]);
  return Object.fromEntries(fields);
}

/** A copy of `machine` with more in its states, and with more services. */
export function extend(
  machine: AnyStateMachine,
  more: StateConfig & { readonly id: string },
  actors: Readonly<Record<string, AnyActorLogic>>,
): unknown {
  const own = retargeted(configOf(machine), machine.id, more.id) as StateConfig;
  const { implementations } = machine;
  const services = { ...implementations, actors: { ...implementations.actors, ...actors } };
  return new StateMachine(merged(own, more) as AnyStateMachine['config'], services);
}
