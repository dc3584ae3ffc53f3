/** A value, or a sentence for the player on why there is none. */
export type Result<Value, Code extends string = string> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly code: Code; readonly reason: string };

export function accept<Value>(value: Value): Result<Value, never> {
  return { ok: true, value };
}

export function refuse<Code extends string>(code: Code, reason: string): Result<never, Code> {
  return { ok: false, code, reason };
}

/** For a value that an invariant guarantees. Its absence is our bug, never a peer's doing. */
export function required<Value>(value: Value | undefined | null): Value {
  if (value === undefined || value === null) throw new Error('a required value is missing');
  return value;
}

/** The value of a result that a guard has already checked. */
export function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(result.reason);
  return result.value;
}

/** Nothing, if it throws. For work that the program can do without. */
export function tryTo<Value>(run: () => Value): Value | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
