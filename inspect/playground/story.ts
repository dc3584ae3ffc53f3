// What a step did, in the words of the transitions that were really taken.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { AFTER_STRANGER_MS } from '../../machines/classic/setup.js';
import { triggerOf } from '../../machines/xstate-internals.js';
import { PING_MS, SILENCE_MS } from '../../protocol/refereed.js';
import { guardText, triggerText } from '../chart.js';
import type { Verdict } from '../stream.js';
import { isLine } from '../verdict.js';
import type { Part } from './scenarios.js';
import type { Row } from './sequence.js';

/** The machines that play the game. Any other serves one of them, as `link` and `seat` do. */
const MAIN_MACHINES = ['classic', 'client', 'match'];

/** What one machine did with one event. */
export interface Reaction {
  readonly party: string;
  readonly machine: string;
  readonly event: string;
  /** The paths of its innermost active state, before and after. */
  readonly from: string;
  readonly to: string;
  /** Nothing, if no active state has a transition for the event. */
  readonly transition?: Transition;
  readonly verdict?: Verdict;
}

export interface Transition {
  /** The state in which it is written, which may be a parent of the active one. */
  readonly source: string;
  readonly trigger: string;
  readonly guard?: string;
  /** Those of the states inside `source`, which were tried first and let the event go up. */
  readonly falseGuards: readonly string[];
  readonly description: string;
}

export interface Story {
  /** What set the step off. */
  readonly headline: string;
  /** Those that are worth telling, in order. */
  readonly reactions: readonly Reaction[];
  /** What the transitions leave unsaid. */
  readonly remark?: string;
}

function guardsInside(state: AnyStateNode, path: readonly string[], event: string): string[] {
  const inner = state.states[path[state.path.length] ?? ''];
  if (!inner) return [];
  const guards = (inner.transitions.get(event) ?? []).flatMap(({ guard }) =>
    guard ? guardText(guard) : [],
  );
  return [...guardsInside(inner, path, event), ...guards];
}

/** `from` is the path of the state that was active when `event` came. */
export function transitionOf(
  definition: AnyTransitionDefinition,
  from: string,
  event: string,
): Transition {
  const { source, description = '' } = definition;
  const trigger = triggerText(triggerOf(definition.eventType as string));
  return {
    source: source.key,
    trigger,
    guard: definition.guard ? guardText(definition.guard) : undefined,
    falseGuards: trigger === 'always' ? [] : guardsInside(source, from.split('.'), event),
    description,
  };
}

export function isMain(machine: string): boolean {
  return MAIN_MACHINES.includes(machine);
}

/** A serving machine that only passes a line on is left out, where a main one has more to say. */
export function worthTelling(reactions: readonly Reaction[]): Reaction[] {
  const taken = reactions.filter(({ transition }) => transition);
  if (!taken.some(({ machine }) => isMain(machine))) return taken;
  return taken.filter(({ machine, from, to }) => isMain(machine) || from !== to);
}

function isReading({ event, transition }: Reaction): boolean {
  return isLine(event) && transition?.trigger !== 'always';
}

/** As `seat` does with `RULES`. A line that it only passes on is taken by `*`. */
function actsOnLine({ event, transition, verdict }: Reaction): boolean {
  return isLine(event) && transition?.trigger === event && !verdict;
}

/** A line is passed from machine to machine. Any may refuse it, and it is ignored only if none acts on it. */
export function verdictOn({ kind }: Row, reactions: readonly Reaction[]): Verdict | undefined {
  const last = reactions.findLast(isReading);
  // The socket itself discards a datagram that is no announcement.
  if (!last) return kind === 'datagram' ? 'ignored' : undefined;
  if (reactions.some(({ verdict }) => verdict === 'refused')) return 'refused';
  return reactions.some(actsOnLine) ? undefined : last.verdict;
}

export function remarkOn(
  party: string,
  verdict: Verdict | undefined,
  reactions: readonly Reaction[],
): string | undefined {
  if (verdict === 'refused') return `${party} refuses the line.`;
  if (verdict === 'ignored') {
    const last = reactions.findLast(isReading);
    if (!last) return `${party} ignores the line, which is no valid message.`;
    if (last.transition) return `${party} ignores the line.`;
    // A serving machine may have told of its own part, which must not seem to be denied.
    return `${party} passes the line on to its ${last.machine} chart, which ignores it, because no active state there takes it.`;
  }
  if (reactions.some(({ transition }) => transition)) return undefined;
  return reactions.length > 0
    ? 'No active state takes this event now, so nothing changes.'
    : 'This happens in the network. No chart has been told of it yet.';
}

export function isAboutStranger({ transition }: Reaction): boolean {
  return transition?.guard?.includes('wasStranger') ?? false;
}

export function shortWaitRemark(party: string): string {
  return `After a connection that was no opponent, ${party}'s wait is shortened once, to ${AFTER_STRANGER_MS / 1000} s.`;
}

export function endOfShortWaitRemark(party: string): string {
  return `That was ${party}'s shortened wait of ${AFTER_STRANGER_MS / 1000} s.`;
}

/** `note` is the row of a wait that has just run out. */
export function togetherRemark(note: Row, rows: readonly Row[]): string | undefined {
  const other = rows.find(
    ({ from, text, timeMs }) => from !== note.from && text === note.text && timeMs === note.timeMs,
  );
  return other && `${other.from}'s wait ran out at the same moment, so the two announce at once.`;
}

/** How the real programs would notice a silence between these two, if the simulated ones do not. */
export function silenceRemark(roles: readonly (Part['role'] | undefined)[]): string | undefined {
  if (roles.includes('pinger')) return undefined;
  return roles.includes('player')
    ? `The players here send no heartbeat, so the referee does not notice, and a player only does if its shot goes unanswered. A real client sends PING every ${PING_MS / 1000} s. After ${SILENCE_MS / 1000} s of silence both ends would count the connection as dropped, and the client would connect again and resume.`
    : 'The real programs would notice in the end, by TCP keep-alive. That is not simulated here.';
}
