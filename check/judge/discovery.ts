import { formatAnnouncement, parseAnnouncement } from '../../protocol/classic.js';
import type { Bytes } from '../../protocol/lines.js';
import { findEntry } from '../conversation.js';
import { announcementIn } from '../gist.js';
import { needsAnnouncement } from '../plans.js';
import { mismatch, misspelling, type Findings } from './findings.js';
import { insteadOfAnnouncing, insteadOfJoining } from './silence.js';
import { judgeWindows, type Timed } from './windows.js';

interface Heard extends Timed {
  readonly text?: Bytes;
  readonly port?: number;
  readonly astray?: string;
}

function judgeForm(findings: Findings, at: number, text: Bytes, port?: number): void {
  const bare = text.replace(/[\r\n]*(\0.*)?$/s, '');
  const expected = port === undefined ? 'NEW PLAYER:<port>' : formatAnnouncement(port);
  findings.show('announcementForm');
  if (bare !== expected) findings.fault('announcementForm', misspelling(at, expected, bare));
  else if (text !== expected) {
    findings.fault('announcementForm', { ...mismatch(at, expected, text), weight: 'pedantic' });
  }
}

function judgeAnnouncement(findings: Findings, { at, text, port }: Heard): void {
  findings.show('announces');
  if (text !== undefined) judgeForm(findings, at, text, port);
  if (port === undefined) return;
  findings.show('portRange');
  findings.draws.set('portRandom', `port ${port}`);
  if (parseAnnouncement(formatAnnouncement(port))) return;
  const came = text?.replace(/[\r\n\0].*/s, '') ?? `${port}`;
  const wrongAt = came.search(/\d/);
  findings.fault('portRange', { at, expected: 'a port from 5000 to 6000', came, wrongAt });
}

function judgeDestination(findings: Findings, heard: readonly Heard[]): void {
  const { given, entries, plan } = findings.conversation;
  if (!given) return;
  const stray = heard.find(({ astray }) => astray);
  // Only a run that stays to listen hears every copy of an announcement.
  if (heard.length > 0 && plan.meeting.startsWith('hear')) {
    findings.show('destination');
    if (stray?.astray) {
      findings.fault('destination', {
        at: stray.at,
        expected: `an announcement to ${given.host}:${given.port}`,
        came: `one to ${stray.astray}`,
        weight: heard.some(({ astray }) => !astray) ? 'mild' : undefined,
      });
    }
    if (heard.every(({ text }) => text === undefined)) findings.obstacle ??= 'destination';
  }
  const ports = entries.flatMap((entry) => (entry.kind === 'listening' ? [entry.port] : []));
  const joinedAt = entries.findIndex((entry) => entry.kind === 'connected' && entry.player === 2);
  if (joinedAt >= 0 && ports.length > 0 && !ports.includes(given.port)) {
    const came = `it listens on port ${ports.join(' and ')}`;
    findings.fault('destination', { at: joinedAt, expected: `UDP port ${given.port}`, came });
  }
}

function judgeSpottedPort(findings: Findings, first: Heard | undefined): void {
  const { entries } = findings.conversation;
  const spotted = findEntry(findings.conversation, 'spotted');
  if (!spotted || first?.port === undefined || first.port === spotted.port) return;
  const expected = `a connection accepted on port ${first.port}`;
  const came = `it listens on port ${spotted.port}`;
  findings.fault('accepts', { at: entries.indexOf(spotted), expected, came });
}

/** Blames the step of the search that never happened. */
function judgeNoGame(findings: Findings, first: Heard | undefined): void {
  const { conversation } = findings;
  const { meeting } = conversation.plan;
  if (meeting === 'invite')
    findings.stopped('joins', 'a connection to the announced port', insteadOfJoining(conversation));
  else if (!first)
    findings.stopped('announces', 'an announcement', insteadOfAnnouncing(conversation));
  else if (meeting === 'inviteLate') findings.stopped('joinsLate', 'a connection');
  else if (meeting === 'hearOnce' || meeting === 'hearTwice') return;
  else if (first.port === undefined) findings.obstacle = 'announcementForm';
  else findings.stopped('accepts', `a connection accepted on port ${first.port}`);
}

/** Judges all that comes before the first TCP message. */
export function judgeDiscovery(findings: Findings): void {
  const { conversation } = findings;
  const { entries, plan } = conversation;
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
    const { text } = entry;
    const announcement = text === undefined ? {} : announcementIn(text);
    if (announcement) heard.push({ at, ...entry, ...announcement });
    else findings.fault('strayDatagrams', { at, expected: 'no other datagram', came: text ?? '' });
  }

  const [first] = heard;
  for (const announcement of heard) judgeAnnouncement(findings, announcement);
  judgeWindows(findings, heard);
  judgeDestination(findings, heard);
  judgeSpottedPort(findings, first);

  const connected = findEntry(conversation, 'connected');
  if (connected?.player === 1) findings.show('accepts');
  else if (connected) findings.show(plan.meeting === 'inviteLate' ? 'joinsLate' : 'joins');
  else if (needsAnnouncement(plan) && findings.faults.has('sharesPort')) {
    findings.obstacle = 'sharesPort';
  } else judgeNoGame(findings, first);
  if (connected && plan.provocation === 'strayDatagrams') findings.show('strayDatagrams');
}
