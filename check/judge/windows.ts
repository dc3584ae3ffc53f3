import { burstMs, seconds, windowOf } from '../conversation.js';
import type { Findings } from './findings.js';

/** When an announcement came. It may have waited `lagMs` to be read. */
export interface Timed {
  readonly at: number;
  readonly atMs: number;
  readonly lagMs: number;
}

/** A timer that counts whole seconds may end a 30 s window after 29. */
const SHORTEST_WINDOW = 0.95;
/** Later than this, beside the time that the slowest program needs to start, is another window. */
const LONGEST_WINDOW = 1.25;
const START_UP_MS = 15_000;
/** What a strict check allows for a coarse timer, and for a busy machine. */
const STRICTLY = { earlyMs: 100, lateMs: 3000 };

function judgeFirst(findings: Findings, { at, atMs, lagMs }: Timed, listenMs: number): void {
  const { leastMs, likelyMs, mostMs } = windowOf(findings.conversation.entries, atMs);
  const came = `an announcement after ${seconds(likelyMs)}`;
  findings.show('silence');
  if (mostMs < Math.max(listenMs * SHORTEST_WINDOW, listenMs - STRICTLY.earlyMs)) {
    const weight = mostMs < listenMs * SHORTEST_WINDOW ? undefined : 'pedantic';
    findings.fault('silence', { at, expected: `silence for ${seconds(listenMs)}`, came, weight });
  } else if (leastMs - lagMs > listenMs + STRICTLY.lateMs) {
    const weight = atMs > listenMs * LONGEST_WINDOW + START_UP_MS ? undefined : 'pedantic';
    findings.fault('announces', { at, expected: `one after ${seconds(listenMs)}`, came, weight });
  }
}

function judgeSecond(findings: Findings, first: Timed, later: Timed[], listenMs: number): void {
  const { leastMs, likelyMs, mostMs } = windowOf(findings.conversation.entries, first.atMs);
  // A window that is too short is one fault. After it, the client is held to its own window.
  const isShort = mostMs < listenMs * SHORTEST_WINDOW;
  const shortestMs = isShort ? (leastMs - first.lagMs) / 2 : listenMs * SHORTEST_WINDOW;
  const expected = `the next announcement after ${seconds(isShort ? likelyMs : listenMs)}`;
  const copiesMs = burstMs(listenMs, likelyMs);
  const second = later.find(({ atMs }) => atMs - first.atMs >= copiesMs);
  const [copy] = later;
  const longestGapMs = ({ atMs }: Timed): number => atMs - first.atMs + first.lagMs;
  if (copy && longestGapMs(copy) < copiesMs) {
    findings.fault('announcesAgain', { at: copy.at, expected, came: 'a copy', weight: 'mild' });
  }
  if (!second) {
    findings.stopped('announcesAgain', expected);
    return;
  }
  findings.show('announcesAgain');
  const gapMs = longestGapMs(second);
  // A busy client may have sent the first one late, so a gap that is a little short proves nothing.
  if (gapMs < shortestMs && (isShort || second.atMs < 2 * shortestMs || gapMs < listenMs / 2)) {
    findings.fault('announcesAgain', { at: second.at, expected, came: `after ${seconds(gapMs)}` });
  }
}

/** Measures how long the client listens before its announcements. */
export function judgeWindows(findings: Findings, [first, ...later]: readonly Timed[]): void {
  const { listenMs, plan } = findings.conversation;
  if (!first || listenMs === undefined) return;
  judgeFirst(findings, first, listenMs);
  if (plan.meeting === 'hearTwice') judgeSecond(findings, first, later, listenMs);
}
