import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { partsOfGuard, triggerOf, type Trigger } from '../machines/xstate-internals.js';

/** A use of an action that `setup()` named. */
export interface Call {
  readonly name: string;
  /** With its argument, if it has one: `turnAway(FULL)`. */
  readonly text: string;
}

/** Stands for a guard or an action that is written in place. */
export const UNNAMED = '(unnamed)';

export interface ChartTransition {
  readonly trigger: Trigger;
  readonly guard?: string;
  /** Unguarded, and tried only after guarded ones with the same trigger. */
  readonly isFallback: boolean;
  readonly actions: readonly Call[];
  /** The paths of the next states. With none, the state stays. */
  readonly targets: readonly string[];
  readonly reenters: boolean;
  readonly description: string;
}

/** A state and all within it, as plain data. The diagrams and the reference are made from this. */
export interface ChartState {
  readonly name: string;
  /** Such as `Playing.MyTurn`. The root's is empty. */
  readonly path: string;
  readonly type: AnyStateNode['type'];
  readonly description: string;
  /** The path of the child that is entered first. */
  readonly initial?: string;
  readonly invokes: readonly { readonly id: string; readonly src: string }[];
  readonly entry: readonly Call[];
  readonly exit: readonly Call[];
  readonly transitions: readonly ChartTransition[];
  readonly children: readonly ChartState[];
}

export function triggerText(trigger: Trigger): string {
  if (trigger.kind === 'always') return 'always';
  if (trigger.kind === 'event') return trigger.name;
  return trigger.kind === 'after' ? `after ${trigger.name}` : `${trigger.name} ${trigger.kind}`;
}

export function callOf(reference: unknown): Call {
  if (typeof reference === 'string') return { name: reference, text: reference };
  if (typeof reference === 'function') return { name: UNNAMED, text: UNNAMED };
  const { type, params } = reference as { type: string; params?: unknown };
  const isShort = typeof params === 'string' || typeof params === 'number';
  return { name: type, text: isShort ? `${type}(${params})` : type };
}

function callsOf(actions: unknown): Call[] {
  return [actions ?? []].flat().map(callOf);
}

/** Such as `isFrom(1) and hasOpponent`. */
export function guardText(guard: unknown): string {
  const combined = partsOfGuard(guard);
  if (!combined) return callOf(guard).text;
  const { operator, parts } = combined;
  const texts = parts.map((part) =>
    partsOfGuard(part) ? `(${guardText(part)})` : guardText(part),
  );
  return operator === 'not' ? `not ${texts.join()}` : texts.join(` ${operator} `);
}

export function pathOf(node: AnyStateNode): string {
  return node.path.join('.');
}

function transitionsOf(alternatives: readonly AnyTransitionDefinition[]): ChartTransition[] {
  return alternatives.map((transition, index) => ({
    trigger: triggerOf(transition.eventType as string),
    guard: transition.guard ? guardText(transition.guard) : undefined,
    isFallback: index > 0 && !transition.guard,
    actions: callsOf(transition.actions),
    targets: transition.target?.map(pathOf) ?? [],
    reenters: transition.reenter,
    description: transition.description ?? '',
  }));
}

function stateOf(node: AnyStateNode): ChartState {
  const initial = node.type === 'compound' ? node.initial.target[0] : undefined;
  return {
    name: node.key,
    path: pathOf(node),
    type: node.type,
    description: node.description ?? '',
    initial: initial && pathOf(initial),
    invokes: node.invoke.map(({ id, src }) => ({ id, src: typeof src === 'string' ? src : id })),
    entry: callsOf(node.config.entry),
    exit: callsOf(node.config.exit),
    transitions: [node.always ?? [], ...node.transitions.values()].flatMap(transitionsOf),
    children: Object.values(node.states).map(stateOf),
  };
}

export function chartOf(machine: AnyStateMachine): ChartState {
  return stateOf(machine.root);
}

/** A state and all its descendants, each before its children. */
export function statesOf(state: ChartState): ChartState[] {
  return [state, ...state.children.flatMap(statesOf)];
}

/** The keywords that each action puts on the wire. */
export type Sends = Readonly<Record<string, readonly string[]>>;

export function sendsOf(machine: AnyStateMachine): Sends {
  return (machine.root.meta as { sends?: Sends } | undefined)?.sends ?? {};
}
