// Stepping through a list that goes round: after its last entry comes the first.
import { required } from '../../game/result.js';

export function indexAfter(index: number, { length }: readonly unknown[], steps: number): number {
  return (index + steps + length) % length;
}

export function valueAfter<Value>(value: Value, values: readonly Value[], steps: number): Value {
  return required(values[indexAfter(values.indexOf(value), values, steps)]);
}
