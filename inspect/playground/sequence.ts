import type { Verdict } from '../stream.js';

/** One row of a sequence diagram: an arrow, or with no `to`, a note on one party's line. */
export interface Row {
  /** A `signal` opens or closes a connection. A `fault` is the reader's doing. */
  readonly kind: 'datagram' | 'line' | 'signal' | 'note' | 'fault';
  readonly from: string;
  readonly to?: string;
  readonly text: string;
  /** How many steps there had been once it was there. */
  readonly step: number;
  readonly timeMs: number;
  /** The network has `lost` it, or it is `unread` because its receiver has closed the socket. */
  fate?: 'flying' | 'arrived' | 'lost' | 'unread';
  /** Whether the reader wrote it. */
  isTyped?: boolean;
  verdict?: Verdict;
  /** The state that it put its receiver in, if that is a new one. */
  outcome?: string;
}

/** Adds a row to the diagram, at the present step and time. */
export type Draw = (row: Omit<Row, 'step' | 'timeMs'>) => Row;

/** `A opens port 5605`, or `A's timer waitOver runs out`. */
export function withSubject(party: string, text: string): string {
  return `${party}${text.startsWith('timer ') ? "'s" : ''} ${text}`;
}

/** `30.04 s` */
export function clockText(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
