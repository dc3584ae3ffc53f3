import { count, printable } from '../../game/text.js';
import type { Judged } from '../judge/verdicts.js';
import { explain, explanationLines, UNSEEN, type Rerun } from './explanation.js';

type Verdict = Judged['verdict'];

const COLOURS: Record<Verdict, number> = { pass: 32, fail: 31, note: 33, blocked: 90 };

function tally(cases: readonly Judged[]): Record<Verdict, number> {
  const totals = { pass: 0, fail: 0, note: 0, blocked: 0 };
  for (const { verdict } of cases) totals[verdict]++;
  return totals;
}

/** What there is to say beside the verdict. */
function details(judged: Judged, rerun: Rerun): string[] {
  const explanation = explain(judged, rerun);
  if (explanation) return explanationLines(explanation);
  return judged.verdict === 'note' ? [UNSEEN] : [];
}

/** A line for each case, then the notes and the failures in full, then the totals. */
export function textReport(cases: readonly Judged[], rerun: Rerun, hasColour = false): string {
  const headline = (judged: Judged): string => {
    const { id, title, verdict } = judged;
    const label = (verdict === 'fail' ? 'FAIL' : verdict).padEnd(7);
    const shown = hasColour ? `\x1b[${COLOURS[verdict]}m${label}\x1b[39m` : label;
    const blocker = judged.verdict === 'blocked' ? ` (by ${judged.blocker.id})` : '';
    return `${shown} ${String(id).padStart(2)}  ${title}${blocker}`;
  };
  const inFull = ['note', 'fail']
    .flatMap((wanted) => cases.filter(({ verdict }) => verdict === wanted))
    .map((judged) => [headline(judged), ...details(judged, rerun)].join('\n  '));
  const { pass, fail, note, blocked } = tally(cases);
  const totals = `${pass} passed, ${fail} failed, ${count(note, 'note')}, ${blocked} blocked`;
  const parts = [
    cases.map(headline).join('\n'),
    ...inFull,
    `${count(cases.length, 'case')}: ${totals}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function jsonReport(cases: readonly Judged[], rerun: Rerun): string {
  const rows = cases.map((judged) => ({
    id: judged.id,
    title: judged.title,
    verdict: judged.verdict,
    rule: judged.rule,
    ...(judged.verdict === 'blocked' && { blockedBy: judged.blocker.id }),
    ...(explain(judged, rerun) ?? (judged.verdict === 'note' && { came: UNSEEN })),
  }));
  return `${JSON.stringify({ cases: rows, totals: tally(cases) }, undefined, 2)}\n`;
}

function xml(text: string): string {
  return printable(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function junitBody(judged: Judged, rerun: Rerun): string {
  const text = details(judged, rerun).map(xml).join('\n');
  switch (judged.verdict) {
    case 'pass':
      return '';
    case 'fail':
      return `<failure message="${xml(judged.rule)}">${text}</failure>`;
    case 'note':
      return `<system-out>${text}</system-out>`;
    case 'blocked':
      return `<skipped message="blocked by case ${judged.blocker.id}"/>`;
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
