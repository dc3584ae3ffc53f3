import { count, printable } from '../../game/text.js';
import type { Judged } from '../judge/verdicts.js';
import { explain, explanationLines, UNSEEN, type Explanation, type Rerun } from './explanation.js';

export type Verdict = Judged['verdict'];

/** A case as `--json` writes it. */
export interface CaseReport extends Partial<Explanation> {
  readonly id: number;
  readonly title: string;
  readonly verdict: Verdict;
  readonly rule: string;
  readonly blockedBy?: number;
  /** A blocked case whose own fault is only the blocker's over again. */
  readonly isExplained?: boolean;
  /** A failure that the client may not have on another operating system. */
  readonly isLinuxOnly?: boolean;
}

const COLOURS: Record<Verdict, number> = { pass: 32, fail: 31, note: 33, blocked: 90 };

function tally(cases: readonly Judged[]): Record<Verdict, number> {
  const totals = { pass: 0, fail: 0, note: 0, blocked: 0 };
  for (const { verdict } of cases) totals[verdict]++;
  return totals;
}

export function hasPassed(cases: readonly Judged[]): boolean {
  const { fail, blocked } = tally(cases);
  return fail + blocked === 0;
}

export function caseReport(judged: Judged, rerun: Rerun): CaseReport {
  const { id, title, verdict, rule } = judged;
  const reason = ('reason' in judged ? judged.reason : undefined) ?? (verdict === 'note' && UNSEEN);
  const blocked = judged.verdict === 'blocked' && judged.blocker && judged;
  const fault = 'evidence' in judged ? judged.evidence?.fault : undefined;
  return {
    id,
    title: fault?.title ?? title,
    verdict,
    rule,
    ...(fault?.isLinuxOnly && { isLinuxOnly: true }),
    ...(blocked && { blockedBy: blocked.blocker.id, isExplained: blocked.isExplained ?? false }),
    ...(explain(judged, rerun) ?? (reason && { came: reason })),
  };
}

/** What there is to say beside the verdict. */
export function details(report: CaseReport): string[] {
  if (report.expected !== undefined) return explanationLines(report as Explanation);
  return report.came === undefined ? [] : [report.came];
}

/** A line for each case, then the notes and the failures in full, then the totals. */
export function textReport(cases: readonly Judged[], rerun: Rerun, hasColour = false): string {
  const reports = cases.map((judged) => caseReport(judged, rerun));
  const headline = ({ id, title, verdict, blockedBy }: CaseReport): string => {
    const label = (verdict === 'fail' ? 'FAIL' : verdict).padEnd(7);
    const shown = hasColour ? `\x1b[${COLOURS[verdict]}m${label}\x1b[39m` : label;
    const blocker = verdict === 'blocked' ? ` (by ${blockedBy ?? 'the deadline'})` : '';
    return `${shown} ${String(id).padStart(2)}  ${title}${blocker}`;
  };
  const inFull = ['note', 'fail']
    .flatMap((wanted) => reports.filter(({ verdict }) => verdict === wanted))
    .map((report) => [headline(report), ...details(report)].join('\n  '));
  const overdue = reports.find(({ verdict, came }) => verdict === 'blocked' && came);
  const { pass, fail, note, blocked } = tally(cases);
  const totals = `${pass} passed, ${fail} failed, ${count(note, 'note')}, ${blocked} blocked`;
  const parts = [
    reports.map(headline).join('\n'),
    ...inFull,
    overdue?.came,
    fail === 0 && blocked > 0 && `This is no pass: ${count(blocked, 'case')} could not be judged.`,
    `${count(cases.length, 'case')}: ${totals}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function jsonReport(cases: readonly Judged[], rerun: Rerun): string {
  const rows = cases.map((judged) => caseReport(judged, rerun));
  return `${JSON.stringify({ cases: rows, totals: tally(cases) }, undefined, 2)}\n`;
}

function xml(text: string): string {
  return printable(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function junitBody(judged: Judged, rerun: Rerun): string {
  const text = details(caseReport(judged, rerun)).map(xml).join('\n');
  switch (judged.verdict) {
    case 'pass':
      return '';
    case 'fail':
      return `<failure message="${xml(judged.rule)}">${text}</failure>`;
    case 'note':
      return `<system-out>${text}</system-out>`;
    case 'blocked':
      return `<skipped message="blocked by ${judged.blocker ? `case ${judged.blocker.id}` : 'the deadline'}"/>`;
  }
}

/** In seconds. The schema allows no more than three decimals. */
function time(ms = 0): string {
  return `time="${(ms / 1000).toFixed(3)}"`;
}

/** Follows junit-10.xsd. Cases run side by side, so `elapsedMs` is not the sum of their times. */
export function junitReport(cases: readonly Judged[], rerun: Rerun, elapsedMs: number): string {
  const { fail, blocked } = tally(cases);
  const totals = `tests="${cases.length}" failures="${fail}" errors="0"`;
  const rows = cases.map((judged) => {
    const name = xml(`${judged.id} ${judged.title}`);
    return `    <testcase classname="battleship.check" name="${name}" ${time(judged.durationMs)}>${junitBody(judged, rerun)}</testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals} ${time(elapsedMs)}>`,
    `  <testsuite name="Classic Battleship conformance" ${totals} skipped="${blocked}" ${time(elapsedMs)}>`,
    ...rows,
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
