// The sentences that several of the outputs share.
import type { CaseReport } from '../../report/formats.js';
import { describeRange, type Graded } from '../mark.js';
import { README, sum } from '../rubric.js';
import type { Recipe } from '../trial-result.js';

const BY_HAND = 'Marked by hand.';
const OUTDATED = 'The submission has changed since a person looked at it.';
/** What marks a sentence as advice on how to run the grading. */
const FOR_THE_TUTOR =
  /--(listen|input|start-input|tty|(no-)?sandbox|commands)\b|grade again|same command again|final_mark/;

export function forStudent(text: string): string {
  const sentences = text.split(/(?<=[.?]) (?=[A-Z])/);
  return sentences.filter((sentence) => !FOR_THE_TUTOR.test(sentence)).join(' ');
}

export function recipeLines(recipe: Recipe = {}): string[] {
  const { language, build, run, input, startInput, passedOver = [] } = recipe;
  const lines = {
    Language: language,
    Build: build,
    Run: run,
    Input: input,
    'Start input': startInput,
    'Not chosen': passedOver.join(', '),
  };
  return Object.entries(lines).flatMap(([label, text]) => (text ? [`${label}: ${text}`] : []));
}

export function heading({ id, title }: CaseReport): string {
  return `Case ${id}: ${title}`;
}

export function whyBlocked({ blockedBy, isExplained, came }: CaseReport): string {
  if (blockedBy === undefined) return came ?? '';
  return isExplained
    ? `It follows from case ${blockedBy}, and costs nothing more.`
    : `Case ${blockedBy} kept it from being judged.`;
}

export function withVerdict({ cases = [] }: Graded, wanted: string): CaseReport[] {
  return cases.filter(({ verdict }) => verdict === wanted);
}

/** A section stops at 0, so a fault may find less left than the rubric would take. */
export function costOf(id: number, graded: Graded, subject = 'It'): string {
  const failed = [
    ...withVerdict(graded, 'fail').map((one) => one.id),
    ...(graded.lacksReadme ? [README] : []),
  ];
  const section = graded.mark.sections.find(({ costs }) => costs.some((one) => one.id === id));
  const due = section?.costs.filter((one) => failed.includes(one.id)) ?? [];
  const at = due.findIndex((one) => one.id === id);
  const cost = due[at]?.cost;
  if (!section || !cost) return `${subject} costs nothing.`;
  const left = sum([section.marks, ...due.slice(0, at).map((one) => -one.cost)]);
  if (left <= 0) return `${subject} costs nothing more: ${section.name} has no marks left.`;
  const isSettled = section.least === section.most && graded.hand?.mark === undefined;
  const verb = isSettled ? 'costs' : 'would cost';
  return `${subject} ${verb} ${Math.min(cost, left)} of the marks for ${section.name}.`;
}

/** What there is to say beside the cases. */
export function notesOn(graded: Graded): string[] {
  const { notes = [], lacksReadme, superseded = [] } = graded;
  return [
    ...(lacksReadme ? [`It has no README, ${costOf(README, graded, 'which')}`] : []),
    ...(superseded.length > 0
      ? [`The latest attempt counts, so these were not used: ${superseded.join(', ')}.`]
      : []),
    ...notes,
  ];
}

/** Why there is no mark, or that a person gave it. */
export function standingOf({
  mark,
  hand,
  failure,
}: Pick<Graded, 'mark' | 'hand' | 'failure'>): string[] {
  const reason = hand?.mark === undefined ? mark.reason : BY_HAND;
  const lines = reason ? [reason] : [];
  if (!hand?.isOutdated) return lines;
  if (hand.mark === undefined || failure !== undefined) return [...lines, OUTDATED];
  const offer = `It now earns ${describeRange(mark.computed)}, which counts if you empty its final_mark.`;
  return [...lines, OUTDATED, offer];
}

/** What a person must do in the worksheet, which lies at `path`. */
export function whatToType(results: readonly Graded[], path: string): string {
  const steps = [
    ...(results.some(({ mark }) => mark.status !== 'marked') ? ['type the missing marks'] : []),
    ...(results.some(({ hand }) => hand?.isOutdated)
      ? ['look again at each row that has a flag, and then empty its flag cell']
      : []),
  ];
  return `In ${path}, ${steps.join('; ')}. Then run the same command again.`;
}

/** All that was found, in short, for the tutor. */
export function findingsOn(graded: Graded): string[] {
  const faults = withVerdict(graded, 'fail').map(({ id, title }) => `case ${id} (${title})`);
  return [
    ...(graded.mark.reason ? [graded.mark.reason] : []),
    ...(faults.length > 0 ? [`Failed ${faults.join(', ')}.`] : []),
    ...notesOn(graded),
  ];
}
