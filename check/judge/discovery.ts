import { formatAnnouncement, parseAnnouncement } from '../../protocol/classic.js';
import type { Bytes } from '../../protocol/lines.js';
import { findEntry, seconds } from '../conversation.js';
import { announcementIn } from '../gist.js';
import { needsAnnouncement } from '../plans.js';
import { misspelling, type Findings } from './findings.js';

/** A timer that counts whole seconds may end a 30 s window after 29. */
const SHORTEST_WINDOW = 0.95;
/** Later than this, beside the time that the slowest program needs to start, is another window. */
const LONGEST_WINDOW = 1.25;
const START_UP_MS = 15_000;

interface Heard {
  readonly at: number;
  readonly atMs: number;
  readonly lagMs: number;
  readonly text: Bytes;
  readonly port?: number;
}

/** Datagrams this close together are copies of one announcement, as for several networks. */
export function burstMs(listenMs: number): number {
  return Math.min(1000, listenMs / 4);
}

function judgeAnnouncement(findings: Findings, { at, text, port }: Heard): void {
  const bare = text.replace(/[\r\n]*(\0.*)?$/s, '');
  const expected = port === undefined ? 'NEW PLAYER:<port>' : formatAnnouncement(port);
  findings.show('announces', 'announcementForm');
  if (bare !== expected) findings.fault('announcementForm', misspelling(at, expected, bare));
  if (port === undefined) return;
  findings.show('portRange');
  findings.draws.set('portRandom', `port ${port}`);
  if (parseAnnouncement(expected)) return;
  const wrongAt = bare.search(/\d/);
  findings.fault('portRange', { at, expected: 'a port from 5000 to 6000', came: bare, wrongAt });
}

function judgeWindows(findings: Findings, first: Heard, later: Heard[], listenMs: number): void {
  const window = seconds(listenMs);
  const shortestMs = listenMs * SHORTEST_WINDOW;
  const came = `an announcement after ${seconds(first.atMs)}`;
  findings.show('silence');
  if (first.atMs < shortestMs) {
    findings.fault('silence', { at: first.at, expected: `silence for ${window}`, came });
  } else if (first.atMs > listenMs * LONGEST_WINDOW + START_UP_MS) {
    findings.fault('announces', { at: first.at, expected: `one after ${window}`, came });
  }
  if (findings.conversation.plan.meeting !== 'hearTwice') return;

  const expected = `the next announcement after ${window}`;
  const second = later.find(({ atMs }) => atMs - first.atMs >= burstMs(listenMs));
  const [copy] = later;
  const longestGapMs = ({ atMs }: Heard): number => atMs - first.atMs + first.lagMs;
  if (copy && longestGapMs(copy) < burstMs(listenMs)) {
    findings.fault('announcesAgain', { at: copy.at, expected, came: 'a copy', isMild: true });
  }
  if (!second) {
    findings.stopped('announcesAgain', expected);
    return;
  }
  findings.show('announcesAgain');
  const gapMs = longestGapMs(second);
  // A busy client may have sent the first one late, so a gap that is a little short proves nothing.
  if (gapMs < shortestMs && (second.atMs < 2 * shortestMs || gapMs < listenMs / 2)) {
    findings.fault('announcesAgain', { at: second.at, expected, came: `after ${seconds(gapMs)}` });
  }
}

/** Blames the step of the search that never happened. */
function judgeNoGame(findings: Findings, first: Heard | undefined): void {
  const { meeting } = findings.conversation.plan;
  if (meeting === 'invite') findings.stopped('joins', 'a connection to the announced port');
  else if (!first) findings.stopped('announces', 'an announcement');
  else if (meeting === 'inviteLate') findings.stopped('joinsLate', 'a connection');
  else if (meeting === 'hearOnce' || meeting === 'hearTwice') return;
  else if (first.port === undefined) findings.obstacle = 'announcementForm';
  else findings.stopped('accepts', `a connection accepted on port ${first.port}`);
}

/** Judges all that comes before the first TCP message. */
export function judgeDiscovery(findings: Findings): void {
  const { conversation } = findings;
  const { entries, listenMs, plan } = conversation;
  const heard: Heard[] = [];
  for (const [at, entry] of entries.entries()) {
    if (entry.kind === 'bound' && entry.isShared) findings.show('sharesPort');
    if (entry.kind === 'bound' && !entry.isShared) {
      findings.fault('sharesPort', { at, expected: 'a shared port', came: 'address in use' });
    }
    if (entry.kind === 'connected' && entry.detour !== undefined) {
      const came = `a connection to ${entry.detour}`;
      findings.fault('joins', { at, expected: "a connection to the sender's address", came });
    }
    if (entry.kind !== 'datagram') continue;
    const announcement = announcementIn(entry.text);
    if (announcement) heard.push({ at, ...entry, ...announcement });
    else findings.fault('strayDatagrams', { at, expected: 'no other datagram', came: entry.text });
  }

  const [first, ...later] = heard;
  for (const announcement of heard) judgeAnnouncement(findings, announcement);
  if (first && listenMs !== undefined) judgeWindows(findings, first, later, listenMs);

  const connected = findEntry(conversation, 'connected');
  if (connected?.player === 1) findings.show('accepts');
  else if (connected) findings.show(plan.meeting === 'inviteLate' ? 'joinsLate' : 'joins');
  else if (needsAnnouncement(plan) && findings.faults.has('sharesPort')) {
    findings.obstacle = 'sharesPort';
  } else judgeNoGame(findings, first);
  if (connected && plan.provocation === 'strayDatagrams') findings.show('strayDatagrams');
}
