// The review's screens: the summary, and then one shot at a time.
import type { Cell } from '../game/cell.js';
import {
  isMistake,
  raceOf,
  VERDICTS,
  type Coaching,
  type JudgedShot,
  type Verdict,
} from '../game/coach.js';
import { required } from '../game/result.js';
import { fleetCells } from '../game/rules.js';
import type { ReviewView, Step } from '../machines/app/view.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { RACE_LEGEND, raceChart } from './charts/race.js';
import {
  briefReasonOf,
  chanceText,
  coachingOf,
  countOf,
  forfeitTexts,
  luckTexts,
  mistakesOf,
  NO_MISTAKES,
  NOTHING_TO_JUDGE,
  resultText,
  shotsText,
  skillTexts,
  VERDICT_NAMES,
  verdictText,
  type Mistake,
} from './coach.js';
import {
  SMALL_WINDOW,
  textLine,
  wrapped,
  type Frame,
  type KeyList,
  type Line,
  type Span,
  type Tone,
  type WindowSize,
} from './frame.js';
import { layoutFor } from './frames/layout.js';
import { framed, type Band } from './frames/panel.js';
import { BETTER_MARK, SALVO_MARK } from './grid/cells.js';
import { STEPPING_KEYS, steppingFrame } from './replay.js';
import { answerText } from './sentences.js';

const LOOKS: Readonly<Record<Verdict, { readonly text: string; readonly tone: Tone }>> = {
  best: { text: '*', tone: 'good' },
  good: { text: '+', tone: 'miss' },
  inaccuracy: { text: '~', tone: 'score' },
  mistake: { text: '?', tone: 'warning' },
  blunder: { text: '!', tone: 'bad' },
};

const STRIP_LEGEND = VERDICTS.map((verdict) => `${LOOKS[verdict].text} ${verdict}`).join('  ');

/** The title, the footer, and the borders of three bands. */
const SUMMARY_FIXED_ROWS = 6;
const LEAST_CHART_ROWS = 5;
/** Keeps the mini game's three cells from filling a tall window. */
const MOST_ROWS_A_CELL = 4;

/** For each game, the summary, the moment before each of the player's shots, and a bot's forfeit. */
export function reviewSteps(games: readonly RecordedGame[]): Step[] {
  return games.flatMap((recorded, game) => {
    const { moves } = recorded.game;
    const mistakes = coachingOf(recorded).shots.filter(isMistake);
    const shots = moves.flatMap(({ by, shot }, index) =>
      by === recorded.player
        ? { game, moves: index, isMarked: mistakes.some((one) => one.shot === shot) }
        : [],
    );
    const end = { game, moves: moves.length };
    const forfeit = recorded.fault ? [{ ...end, isMarked: true }] : [];
    return [{ ...end, isSummary: true }, ...shots, ...forfeit];
  });
}

function keysOf({ step, total, backTo, hasMenu }: ReviewView): { footer: string; keys: KeyList } {
  const steps = step.isSummary ? 'Enter: the shots' : 'Right, Left: step';
  const back = step.isSummary ? 'back' : 'summary';
  return {
    footer: `${total > 0 ? `${steps}   N: next mistake   ` : ''}Escape: ${back}   ${hasMenu ? 'M: menu   ' : ''}Q quits`,
    keys: [
      ['N', 'the next mistake or blunder, and then the summary'],
      ['A click', 'on a mistake, in the list or the chart, or on a verdict: that shot'],
      ...STEPPING_KEYS,
      ['Escape', `back to the ${step.isSummary ? backTo : 'summary'}`],
      ...(hasMenu ? [['M', 'the menu'] as const] : []),
    ],
  };
}

function markOf(verdict: Verdict): Span {
  return { ...LOOKS[verdict], isReversed: true };
}

function countLines(coaching: Coaching, columns: number): Line[] {
  const most = Math.max(...VERDICTS.map((verdict) => countOf(coaching, verdict)));
  return VERDICTS.map((verdict) => {
    const { text, tone } = LOOKS[verdict];
    const amount = countOf(coaching, verdict);
    const label = ` ${VERDICT_NAMES[verdict].padEnd(10)} ${`${amount}`.padStart(3)} `;
    const bar = '■'.repeat(Math.ceil((amount / most) * (columns - label.length - 3)));
    return [{ text: ` ${text}`, tone }, { text: label }, { text: bar, tone }];
  });
}

/** It names its shots as fully as there is room for. */
function mistakeLine({ judged, numbers }: Mistake, columns: number): Line {
  const [button, reason] = [`${numbers[0]}`, briefReasonOf(judged)];
  const names =
    numbers.length === 1
      ? [`shot ${button}, ${judged.shot.cell}`]
      : [shotsText(numbers), `shots ${numbers.slice(0, 2).join(', ')}...`, `shots ${button}...`];
  const name = names.find((one) => ` ? ${one}: ${reason}`.length <= columns) ?? names.at(-1);
  return [
    { text: ' ' },
    { ...LOOKS[judged.verdict], button },
    { text: ` ${name}:`, tone: 'title', button },
    { text: ` ${reason}`, button },
  ];
}

/** If they do not all fit, those that gave most away. */
function mistakeLines(coaching: Coaching, { columns, rows }: WindowSize): Line[] {
  const mistakes = mistakesOf(coaching);
  if (mistakes.length === 0) return [textLine(` ${NO_MISTAKES}`)];
  const loss = ({ chance, bestChance }: JudgedShot): number => bestChance - chance;
  const worst = mistakes
    .toSorted((one, other) => loss(other.judged) - loss(one.judged))
    .slice(0, mistakes.length > rows ? rows - 1 : rows);
  const lines = mistakes
    .filter((mistake) => worst.includes(mistake))
    .map((mistake) => mistakeLine(mistake, columns));
  const others = mistakes.flatMap((mistake) => (worst.includes(mistake) ? [] : mistake.numbers));
  const more = textLine(` and ${others.length} more: N goes to each`, 'faint');
  return others.length > 0 ? [...lines, more] : lines;
}

function raceLines({ game, player }: RecordedGame, { shots }: Coaching, size: WindowSize): Line[] {
  const marks = (['blunder', 'mistake'] as const).flatMap((verdict) =>
    shots.flatMap((judged, index) =>
      judged.verdict === verdict
        ? { shot: index + 1, span: { ...markOf(verdict), button: `${index + 1}` } }
        : [],
    ),
  );
  return raceChart(raceOf(game, player), marks, size);
}

function summaryLines(recorded: RecordedGame, window: WindowSize): Line[] {
  const { columns, textColumns, panel } = layoutFor(recorded.game.rules, window);
  const coaching = coachingOf(recorded);
  const title = resultText(recorded);
  const forfeit = forfeitTexts(recorded).flatMap((text) => wrapped(text, textColumns, 'bad'));
  if (coaching.shots.length === 0)
    return framed([[{ title, lines: [...forfeit, textLine(NOTHING_TO_JUDGE)] }]], columns);

  const figures = [skillTexts(recorded), luckTexts(recorded)].map(([headline, rest]): Line => [
    { text: headline, tone: 'title' },
    { text: rest },
  ]);
  const notes = [...figures, ...forfeit.slice(0, 2)];
  const free = window.rows - SUMMARY_FIXED_ROWS - notes.length;
  const mistakes = mistakeLines(coaching, {
    columns: panel,
    rows: Math.max(VERDICTS.length, Math.floor(free / 3)),
  });
  const spare = free - Math.max(VERDICTS.length, mistakes.length);
  const tallest = MOST_ROWS_A_CELL * fleetCells(recorded.game.rules) + 2;
  const rows = Math.max(LEAST_CHART_ROWS, Math.min(spare, tallest));
  const chart = raceLines(recorded, coaching, { columns: textColumns - 1, rows });
  const bands: Band[] = [
    [{ title, lines: notes }],
    [
      { title: 'Your shots', lines: countLines(coaching, panel) },
      { title: 'Mistakes', lines: mistakes },
    ],
    [{ title: 'Ship cells still to find', lines: chart }],
  ];
  const marks = (['mistake', 'blunder'] as const).flatMap((verdict) => [
    { text: '   ' },
    markOf(verdict),
    { text: ` ${verdict}` },
  ]);
  return framed(bands, columns, [...RACE_LEGEND, ...marks]);
}

function summaryFrame(view: ReviewView, window: WindowSize): Frame {
  const { footer, keys } = keysOf(view);
  return {
    lines: [
      [{ text: 'Battleship  ', tone: 'title' }, { text: 'Review: the whole game' }],
      ...summaryLines(view.recorded, window),
    ],
    footer: [textLine(footer, 'faint')],
    columns: layoutFor(view.rules, window).columns + 1,
    keys,
  };
}

/** A sign for the verdict on each shot, as many as fit around the one on show. */
function verdictStrip({ shots }: Coaching, shown: number, columns: number): Line {
  const start = Math.max(0, Math.min(shown - Math.floor(columns / 2), shots.length - columns));
  return shots
    .map(({ verdict }, index) => ({
      ...LOOKS[verdict],
      isReversed: index === shown,
      button: `${index + 1}`,
    }))
    .slice(start, start + columns);
}

/** A salvo's worst shots get the best cells in their place, so those are named here too. */
function turnStatus(judged: JudgedShot, others: readonly JudgedShot[], better?: Cell): Line {
  const salvo = others.length > 0 ? `${SALVO_MARK} is the rest of this salvo. ` : '';
  if (!better) return textLine(salvo.trim());
  const percentOf = (chance: number): number => Math.round(100 * chance);
  const isLikeliest =
    percentOf(Math.max(...judged.chances.values())) <= percentOf(judged.bestChance);
  if (!isLikeliest && !salvo)
    return textLine(
      `Hard would fire at ${better} (${BETTER_MARK}): not the likeliest, but better for the search.`,
    );
  const choice = `would fire at ${better} (${BETTER_MARK})`;
  const more = others.flatMap(({ verdict, best }) => (verdict === 'best' ? [] : best));
  if (more.length === 0) return textLine(`${salvo}The hard level ${choice}.`);
  return textLine(`${SALVO_MARK}: this salvo. Hard ${choice}, and also at ${more.join(' ')}.`);
}

function shotFrame(view: ReviewView, window: WindowSize): Frame {
  const coaching = coachingOf(view.recorded);
  const index = view.theirs.shots.length;
  const judged = required(coaching.shots[index]);
  const { shot, chance, chances, verdict } = judged;
  const forfeit = view.recorded.fault ? ', then a forfeit' : '';
  // The shots of one turn share their chances.
  const turn = coaching.shots.filter((one) => one.chances === chances);
  const others = turn.filter((one) => one !== judged);
  const better = verdict === 'best' ? undefined : judged.best;
  // A salvo is judged by what was known before it, so none of its answers is on the grid.
  const earlier = view.theirs.shots.slice(0, index - turn.indexOf(judged));
  return steppingFrame({ ...view, theirs: { ...view.theirs, shots: earlier } }, window, {
    title: `Review: your shot ${index + 1} of ${coaching.shots.length}${forfeit}`,
    aim: { cursor: shot.cell, chances, volley: others.map((one) => one.shot.cell), better },
    status: turnStatus(judged, others, better),
    isCoached: true,
    lines: (columns) => [
      textLine(
        `You fired at ${shot.cell}, with a chance of ${chanceText(chance)}: ${answerText(shot)}.`,
      ),
      [markOf(verdict), { text: ` ${verdictText(judged)}`, tone: 'title' }],
      textLine(`Every shot:  ${STRIP_LEGEND}`, 'faint'),
      verdictStrip(coaching, index, columns - 1),
    ],
    ...keysOf(view),
  });
}

export function reviewFrame(view: ReviewView, window = SMALL_WINDOW): Frame {
  if (view.step.isSummary) return summaryFrame(view, window);
  if (view.step.moves < view.recorded.game.moves.length) return shotFrame(view, window);
  return steppingFrame(view, window, {
    title: 'Review: the forfeit',
    isCoached: true,
    lines: (columns) => wrapped(forfeitTexts(view.recorded).join(''), columns, 'bad'),
    ...keysOf(view),
  });
}
