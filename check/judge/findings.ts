import type { Bytes } from '../../protocol/lines.js';
import type { CaseName } from '../cases.js';
import { describeExit, seconds, type Conversation } from '../conversation.js';

/** One breach of a rule. */
export interface Fault {
  /** The index of the conversation's entry that shows it. */
  readonly at: number;
  readonly expected: string;
  readonly came: Bytes;
  /** The index in `came` of the first wrong byte. */
  readonly wrongAt?: number;
  /** Faults of form with the same habit behind them are one defect. */
  readonly habit?: string;
  /**
   * How much less it is than a failure.
   * - `mild`: a note, and a failure in a strict check.
   * - `unsure`: a note in any check, because only a person can judge it.
   * - `pedantic`: nothing, but a failure in a strict check.
   */
  readonly weight?: 'mild' | 'unsure' | 'pedantic';
  /** What the client showed, where the fault is in that. */
  readonly screen?: readonly string[];
  /** These stand in for the case's own, where those would mislead. */
  readonly title?: string;
  readonly hint?: string;
  /** The client may not have this fault on another operating system. */
  readonly isLinuxOnly?: boolean;
}

/** What is known of a run that broke off, beyond the way in which it ended. */
export type Seen = Partial<Pick<Fault, 'came' | 'title' | 'hint' | 'isLinuxOnly'>>;

const GRAVEST_FIRST = [undefined, 'mild', 'unsure', 'pedantic'];

/** What one conversation says about each case. */
export class Findings {
  readonly faults = new Map<CaseName, Fault>();
  /** The cases whose rules were put to the test. */
  readonly shown = new Set<CaseName>();
  /** What the client drew at random, for comparison with other runs. */
  readonly draws = new Map<CaseName, string>();
  /** The case whose fault cut the run short. */
  obstacle?: CaseName;

  constructor(readonly conversation: Conversation) {}

  show(...names: CaseName[]): void {
    for (const name of names) this.shown.add(name);
  }

  /** Keeps the first of a case's gravest faults. */
  fault(name: CaseName, fault: Fault): void {
    const known = this.faults.get(name);
    const rank = ({ weight }: Fault): number => GRAVEST_FIRST.indexOf(weight);
    if (!known || rank(fault) < rank(known)) this.faults.set(name, fault);
  }

  /** Blames `name` if the run broke off while the checker waited for `expected`. */
  stopped(name: CaseName, expected: string, seen?: Seen): void {
    const { entries } = this.conversation;
    const came = whyItStopped(this.conversation);
    if (came === undefined) return;
    this.obstacle ??= name;
    this.fault(name, { at: entries.length - 1, expected, came, ...seen });
  }
}

function whyItStopped({ entries }: Conversation): string | undefined {
  const kinds = entries.map(({ kind }) => kind);
  if (kinds.includes('left')) return undefined;
  if (kinds.includes('flooded')) return 'a flood of bytes';
  if (kinds.includes('portTaken')) return 'another program listens on that port';
  const exit = entries.find((entry) => entry.kind === 'exited');
  if (exit) return describeExit(exit);
  if (kinds.includes('closed')) return 'the client closed the connection';
  const since = entries.findLast(({ kind }) => /^(sent|received|connected|datagram)$/.test(kind));
  return `nothing in ${seconds((entries.at(-1)?.atMs ?? 0) - (since?.atMs ?? 0))}`;
}

function habitBehind(expected: string, came: string): string {
  if (came === ' ') return 'spaces';
  if (came.toUpperCase() === expected) return 'lower case';
  return /[A-Z\d]/.test(expected) ? `${came} in a field` : `${came} for ${expected}`;
}

/** The fault of a message that should have been exactly `expected`. */
export function mismatch(at: number, expected: Bytes, came: Bytes): Fault & { wrongAt: number } {
  let wrongAt = 0;
  while (wrongAt < came.length && came[wrongAt] === expected[wrongAt]) wrongAt++;
  return { at, expected, came, wrongAt };
}

/** A mismatch of form, which may have the same habit behind it as another. */
export function misspelling(at: number, expected: Bytes, came: Bytes): Fault {
  const fault = mismatch(at, expected, came);
  const { wrongAt } = fault;
  return { ...fault, habit: habitBehind(expected.charAt(wrongAt), came.charAt(wrongAt)) };
}
