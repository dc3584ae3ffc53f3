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
  fate?: 'flying' | 'arrived' | 'lost';
  /** The state that it put its receiver in, if that is a new one. */
  outcome?: string;
}

/** Adds a row to the diagram, at the present step and time. */
export type Draw = (row: Omit<Row, 'step' | 'timeMs'>) => Row;

/** `30.04 s` */
export function clockText(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
