import { stripVTControlCharacters } from 'node:util';
import { legibleLine, printable } from '../../game/text.js';
import { describeExit, type Entry } from '../conversation.js';
import type { Evidence, Judged } from '../judge/verdicts.js';
import { hintAtEnd, lastLines } from './hints.js';

/** Why a case did not pass. All but the screen is printable ASCII, whatever the client sent. */
export interface Explanation {
  readonly rule: string;
  readonly expected: string;
  readonly came: string;
  /** The index in `came` of the first wrong byte. */
  readonly wrongAt?: number;
  readonly conversation: readonly string[];
  readonly output: readonly string[];
  /** What the client drew, where the case is about that. */
  readonly screen?: readonly string[];
  readonly hint: string;
  readonly rerun?: string;
}

/** The command that runs one case alone. */
export type Rerun = (id: number) => string | undefined;

export const UNSEEN = 'No run put this rule to the test.';

const CONVERSATION_LINES = 8;
const OUTPUT_LINES = 5;
const SCREEN_LINES = 60;
const MAX_CHARACTERS = 160;

function clip(text: string): string {
  return printable(text.slice(0, MAX_CHARACTERS)) + (text.length > MAX_CHARACTERS ? '...' : '');
}

/** The same for the end of a screen. */
export function legible(lines: readonly string[]): string[] {
  return lines
    .slice(-SCREEN_LINES)
    .map((line) => stripVTControlCharacters(line).slice(0, MAX_CHARACTERS))
    .map((line) => legibleLine(line.replaceAll('\t', '  ').trimEnd()));
}

function whatHappened(entry: Entry): string {
  switch (entry.kind) {
    case 'datagram':
      return `client  UDP  ${clip(entry.text ?? '(unread)')}${entry.astray ? ` to ${entry.astray}` : ''}`;
    case 'broadcast':
      return `checker UDP  ${clip(entry.text)}`;
    case 'received':
      return `client  TCP  ${clip(entry.text)}`;
    case 'sent':
      return `checker TCP  ${clip(entry.text)}`;
    case 'typed':
      return `typed        ${entry.text || '(an empty line)'}`;
    case 'listening':
      return `the client listens on UDP port ${entry.port}`;
    case 'boundTo':
      return `its UDP socket is bound to ${entry.host}`;
    case 'read':
      return 'the client has read the announcement';
    case 'lost':
      return `client  UDP  (unread) to ${entry.astray}`;
    case 'spotted':
      return `the client has TCP port ${entry.port} open`;
    case 'screen':
      return 'the checker looked at the screen';
    case 'bound':
      return `the client holds its UDP port${entry.isShared ? '' : ' and does not share it'}`;
    case 'connected':
      return `connected: the client is Player ${entry.player}`;
    case 'exited':
      return describeExit(entry);
    case 'portTaken':
      return 'another program listens on the announced port';
    case 'closed':
      return 'the connection closed';
    case 'flooded':
      return 'the client flooded the connection';
    case 'timeout':
      return 'the checker stopped waiting';
    case 'left':
      return 'the checker left';
  }
}

export function describeEntry(entry: Entry): string {
  return `${(entry.atMs / 1000).toFixed(2).padStart(6)} s  ${whatHappened(entry)}`;
}

function explainEvidence(
  { fault, conversation }: Evidence,
  hint: string,
): Omit<Explanation, 'rule'> {
  const { at, expected, came, wrongAt, screen } = fault;
  const isCaretShown = wrongAt !== undefined && wrongAt <= MAX_CHARACTERS;
  // What a client printed later says nothing about an early fault.
  const isAtTheEnd = at === conversation.entries.length - 1 && wrongAt === undefined;
  return {
    expected: clip(expected),
    came: clip(came),
    wrongAt: isCaretShown ? printable(came.slice(0, wrongAt)).length : undefined,
    conversation: conversation.entries
      .slice(0, at + 1)
      .slice(-CONVERSATION_LINES)
      .map(describeEntry),
    output: lastLines(isAtTheEnd ? conversation.output : '', OUTPUT_LINES).map((line) =>
      clip(line.replaceAll('\t', '  ')),
    ),
    screen: screen && legible(screen),
    hint: fault.hint ?? (isAtTheEnd ? hintAtEnd(conversation, hint) : hint),
  };
}

export function explain(judged: Judged, rerun: Rerun): Explanation | undefined {
  if (!('evidence' in judged) || !judged.evidence) return undefined;
  const { rule, hint, id } = judged;
  return { rule, ...explainEvidence(judged.evidence, hint), rerun: rerun(id) };
}

/** An explanation as lines of text, under labels. */
export function explanationLines(explanation: Explanation): string[] {
  const {
    rule,
    expected,
    came,
    wrongAt,
    conversation,
    output,
    screen = [],
    hint,
    rerun,
  } = explanation;
  const caret = wrongAt === undefined ? [] : [`${' '.repeat(wrongAt)}^`];
  const sections: Record<string, readonly string[]> = {
    Rule: rule ? [rule.replaceAll('`', '')] : [],
    Expected: [expected],
    Came: [came, ...caret],
    Before: conversation,
    Printed: output,
    Screen: screen,
    Hint: hint ? [hint] : [],
    Rerun: rerun === undefined ? [] : [rerun],
  };
  return Object.entries(sections).flatMap(([label, lines]) =>
    lines.map((line, index) => (index === 0 ? `${label}:` : '').padEnd(10) + line),
  );
}
