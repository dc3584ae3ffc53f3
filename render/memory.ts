// Every key draws a frame, so what is dear to work out is remembered from one to the next.

/** Gives the value that was made last for `key`, if that had the very same inputs. */
export type Memory<Value> = (key: object, inputs: readonly unknown[], make: () => Value) => Value;

/**
 * A value lives as long as its key, which is usually a shot. The key alone would not do, because
 * kept games share the objects of their equal shots.
 */
export function newMemory<Value>(): Memory<Value> {
  const made = new WeakMap<object, { inputs: readonly unknown[]; value: Value }>();
  return (key, inputs, make) => {
    const last = made.get(key);
    if (last?.inputs.length === inputs.length && last.inputs.every((one, at) => one === inputs[at]))
      return last.value;
    const value = make();
    made.set(key, { inputs, value });
    return value;
  };
}
