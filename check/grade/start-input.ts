// Gets a client past a menu or a question, as a person would.
import { stripVTControlCharacters } from 'node:util';
import { USUAL_MANNERS, type Conversation } from '../conversation.js';
import type { Plan } from '../plans.js';
import { PROMPT } from '../report/hints.js';
import { Runner } from '../runner.js';
import type { SuiteOptions } from '../suite.js';

export interface Start {
  /** What had to be typed, if anything helped. */
  readonly startInput?: string;
  /** Whether it opened a UDP port, as a client of the protocol must. */
  readonly listens: boolean;
}

const ONE_SHOT: Plan = { meeting: 'invite', winner: 'checker', shots: 1 };
const STAGES = ['listening', 'connected', 'received'];
/** A try need not wait a window out: a client that only listens has started already. */
const WINDOW_MS = 1000;
const MAX_ANSWERS = 4;
const MENU_LINES = 15;
/** A key and its words, as in "1 Play", "2) Quit" and "[p] Play". */
const CHOICE = /(?<![\w.])(\d(?=[\s.):\]-])|[a-z](?=[)\]]))[\s.):\]=-]*([a-z][a-z '-]*)/gi;
const BEST_FIRST = [/network|online|multi|\blan\b|find|search/i, /play|start|new|begin|game/i];
const NOT_A_GAME = /quit|exit|help|how|rules|instruction|computer|single|offline|load/i;

/** What a person would type at the end of `output`, if that is obvious. */
export function obviousAnswer(output: string): string | undefined {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  const last = lines.at(-1)?.trim() ?? '';
  if (/\by(es)?\s*\/\s*no?\b/i.test(last)) return /\byes\b/i.test(last) ? 'yes' : 'y';
  if (/name|who are you/i.test(last)) return 'Captain';
  if (/(press|hit)\W+(enter|return|any key)/i.test(last)) return '';
  const menu = [...lines.slice(-MENU_LINES).join('\n').matchAll(CHOICE)];
  const keyFor = (words: RegExp): string | undefined =>
    menu.findLast(([, , label = '']) => words.test(label) && !NOT_A_GAME.test(label))?.[1];
  // Either answer would hide half of what it can do.
  if (keyFor(/host|create|server/i) && keyFor(/join|connect|client/i)) return undefined;
  // In any language, 1 is the likeliest choice, and will do for a name.
  return (
    BEST_FIRST.map(keyFor).find(Boolean) ?? (menu.length > 1 || PROMPT.test(last) ? '1' : undefined)
  );
}

function stageOf({ entries }: Conversation): number {
  return STAGES.findLastIndex((stage) => entries.some(({ kind }) => kind === stage));
}

/** Starts the client again with one more answer each time, and keeps those that took it further. */
export async function findStart(options: SuiteOptions, signal: AbortSignal): Promise<Start> {
  const tryWith = (startInput?: string): Promise<Conversation> =>
    new Runner({ ...options, listenMs: WINDOW_MS, startInput }, options.sandbox).converse({
      plan: ONE_SHOT,
      manners: USUAL_MANNERS,
      signal,
    });
  let run = await tryWith(options.startInput);
  let best = { startInput: options.startInput, stage: stageOf(run) };
  const answers: string[] = [];
  const isStuck = (): boolean =>
    best.stage < STAGES.length - 1 && run.entries.at(-1)?.kind === 'timeout';
  while (options.startInput === undefined && isStuck() && answers.length < MAX_ANSWERS) {
    const answer = obviousAnswer(run.output);
    if (answer === undefined) break;
    answers.push(answer);
    const startInput = answers.join('\\n') + (answer ? '' : '\\n');
    const before = run.output;
    run = await tryWith(startInput);
    if (stageOf(run) > best.stage) best = { startInput, stage: stageOf(run) };
    else if (run.output === before) break;
  }
  return { startInput: best.startInput, listens: best.stage >= 0 };
}
