import type { AnyStateMachine } from 'xstate';
import { guardText } from './chart.js';

/**
 * A machine as JSON that `createMachine` reads. Guards, actions, services and delays appear by
 * name. What only code can say (context, input, output) is left out.
 */
export function definitionOf(machine: AnyStateMachine, indent = 0): string {
  const nameCombinedGuards = (key: string, value: unknown): unknown =>
    key === 'guard' && typeof value === 'function' ? guardText(value) : value;
  return JSON.stringify(machine.config, nameCombinedGuards, indent);
}
