export const VERBS = [
  ...(['now', 'drop', 'delay'] as const),
  ...(['cut', 'mute', 'say'] as const),
  ...(['fire', 'human', 'computer', 'quit'] as const),
];

/** What a reader does. `what` is a happening's name, a connection's number, a cell or a line. */
export interface Action {
  readonly verb: (typeof VERBS)[number];
  readonly party: string;
  readonly what: string;
}

/** Whether it interferes with the run, and is more than playing a side. */
export function isMeddling({ verb }: Action): boolean {
  return !['fire', 'human', 'computer'].includes(verb);
}

/** An action that takes the place of whatever was due after `step` steps. */
export interface Move extends Action {
  readonly step: number;
  /** The time that passes before it. */
  readonly waitMs: number;
}
