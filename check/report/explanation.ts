import { stripVTControlCharacters } from 'node:util';
import { printable } from '../../game/text.js';
import { describeExit, type Entry } from '../conversation.js';
import type { Evidence, Judged } from '../judge/verdicts.js';

/** Why a case did not pass. All of it is printable ASCII, whatever the client sent. */
export interface Explanation {
  readonly rule: string;
  readonly expected: string;
  readonly came: string;
  /** The index in `came` of the first wrong byte. */
  readonly wrongAt?: number;
  readonly conversation: readonly string[];
  readonly output: readonly string[];
  readonly hint: string;
  readonly rerun?: string;
}

/** The command that runs one case alone. */
export type Rerun = (id: number) => string | undefined;

export const UNSEEN = 'No run put this rule to the test.';

const CONVERSATION_LINES = 8;
const OUTPUT_LINES = 5;
const MAX_CHARACTERS = 160;

function clip(text: string): string {
  return printable(text.slice(0, MAX_CHARACTERS)) + (text.length > MAX_CHARACTERS ? '...' : '');
}

function whatHappened(entry: Entry): string {
  switch (entry.kind) {
    case 'datagram':
      return `client  UDP  ${clip(entry.text)}`;
    case 'broadcast':
      return `checker UDP  ${clip(entry.text)}`;
    case 'received':
      return `client  TCP  ${clip(entry.text)}`;
    case 'sent':
      return `checker TCP  ${clip(entry.text)}`;
    case 'typed':
      return `typed        ${entry.text}`;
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

function explainEvidence({ fault, conversation }: Evidence): Omit<Explanation, 'rule' | 'hint'> {
  const { at, expected, came, wrongAt } = fault;
  const isCaretShown = wrongAt !== undefined && wrongAt <= MAX_CHARACTERS;
  const lines = stripVTControlCharacters(conversation.output).split(/[\r\n]+/);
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
    output: isAtTheEnd ? pickOutput(lines) : [],
  };
}

/** The last lines, less the frames of a stack trace, which would crowd its message out. */
function pickOutput(lines: readonly string[]): string[] {
  const telling = lines.filter((line) => line.trim() && !/^\s+at /.test(line));
  return telling.slice(-OUTPUT_LINES).map((line) => clip(line.replaceAll('\t', '  ')));
}

export function explain(judged: Judged, rerun: Rerun): Explanation | undefined {
  if (!('evidence' in judged) || !judged.evidence) return undefined;
  const { rule, hint, id } = judged;
  return { rule, ...explainEvidence(judged.evidence), hint, rerun: rerun(id) };
}

/** An explanation as lines of text, under labels. */
export function explanationLines(explanation: Explanation): string[] {
  const { rule, expected, came, wrongAt, conversation, output, hint, rerun } = explanation;
  const caret = wrongAt === undefined ? [] : [`${' '.repeat(wrongAt)}^`];
  const sections: Record<string, readonly string[]> = {
    Rule: [rule.replaceAll('`', '')],
    Expected: [expected],
    Came: [came, ...caret],
    Before: conversation,
    Printed: output,
    Hint: [hint],
    Rerun: rerun === undefined ? [] : [rerun],
  };
  return Object.entries(sections).flatMap(([label, lines]) =>
    lines.map((line, index) => (index === 0 ? `${label}:` : '').padEnd(10) + line),
  );
}
