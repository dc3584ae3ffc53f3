import { accept, refuse, type Result } from '../game/result.js';
import type { Bytes } from './lines.js';

export const TRACE_VERSION = 1;

/** How a trace of any version begins. */
export const TRACE_START = /^\{"version":\d+,"program":"(classic|mini|referee)"/;

const PROGRAMS = ['classic', 'mini', 'referee'] as const;

export type Program = (typeof PROGRAMS)[number];

/** One datagram, or one TCP read or write. */
export interface WireRecord {
  readonly channel: 'udp' | 'tcp';
  readonly direction: 'in' | 'out';
  /** Tells one TCP connection from another within a run. */
  readonly connection?: number;
  /** The other end, as `host:port`. */
  readonly peer: string;
  readonly bytes: Bytes;
}

/** One line of a trace file. */
export interface TraceRecord extends WireRecord {
  readonly program: Program;
  readonly time: string;
  readonly state: string;
  /** Set in a game that was carried on, whose earlier moves are not in the trace. */
  readonly resumed?: boolean;
}

/** A record as one line of JSON, in ASCII alone, so that the file is safe to `cat`. */
export function formatTraceRecord(record: TraceRecord): string {
  const escape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify({ version: TRACE_VERSION, ...record }).replace(/[^ -~]/g, escape);
}

function parseObject(line: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(line) as object) };
  } catch {
    return {};
  }
}

export function parseTraceRecord(line: string): Result<TraceRecord, 'DAMAGED' | 'NEWER'> {
  const { version, ...record } = parseObject(line);
  if (typeof version === 'number' && version > TRACE_VERSION) {
    return refuse(
      'NEWER',
      `has format version ${version}, and this program reads up to ${TRACE_VERSION}`,
    );
  }
  const { channel, direction, connection, program, time, state, peer, bytes } = record;
  const isWhole =
    version === TRACE_VERSION &&
    (channel === 'udp' || (channel === 'tcp' && typeof connection === 'number')) &&
    (direction === 'in' || direction === 'out') &&
    PROGRAMS.some((known) => known === program) &&
    [time, state, peer, bytes].every((field) => typeof field === 'string');
  return isWhole
    ? accept(record as unknown as TraceRecord)
    : refuse('DAMAGED', 'is not a trace record');
}
