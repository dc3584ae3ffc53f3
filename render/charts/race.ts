// The race over a game: the ship cells that each side has still to find, shot by shot.
import type { Standing } from '../../game/coach.js';
import { required } from '../../game/result.js';
import { textLine, type Line, type Span, type Tone, type WindowSize } from '../frame.js';

interface Pen {
  readonly tone: Tone;
  readonly level: string;
  /** The top, the middle and the foot of a step down. */
  readonly step: readonly [string, string, string];
}

const MY_PEN: Pen = { tone: 'miss', level: '━', step: ['┓', '┃', '┗'] };
const THEIR_PEN: Pen = { tone: 'hit', level: '·', step: ['·', ':', '·'] };

export const RACE_LEGEND: Line = [
  { text: MY_PEN.level.repeat(3), tone: MY_PEN.tone },
  { text: ' you   ' },
  { text: THEIR_PEN.level.repeat(3), tone: THEIR_PEN.tone },
  { text: ' opponent' },
];

/** Two digits and the axis. */
const LABEL_COLUMNS = 3;
const LEAST_TICK_COLUMNS = 8;
const TICK_SHOTS = [1, 2, 5, 10, 20, 50];

export interface Mark {
  /** Counted from 1. */
  readonly shot: number;
  readonly span: Span;
}

/** The row of a line in each column becomes what is drawn at a row and a column, if anything. */
function stroke(rows: readonly number[], { tone, level, step }: Pen) {
  return (row: number, column: number): Span | undefined => {
    const to = required(rows[column]);
    const from = rows[column - 1] ?? to;
    if (row < from || row > to) return undefined;
    if (from === to) return { text: level, tone };
    return { text: step[row === from ? 0 : row < to ? 1 : 2], tone };
  };
}

function shotNumbers(shots: number, columnOf: (shot: number) => number): string {
  const gap = TICK_SHOTS.find((one) => columnOf(one) >= LEAST_TICK_COLUMNS) ?? shots;
  let text = 'Shot';
  for (let shot = gap; shot <= shots; shot += gap) {
    const spaces = LABEL_COLUMNS + columnOf(shot) + 1 - text.length;
    text += `${shot}`.padStart(spaces);
  }
  return text;
}

/** `race` has the start and at least one shot. Of the marks that share a column, the first shows. */
export function raceChart(
  race: readonly Standing[],
  marks: readonly Mark[],
  size: WindowSize,
): Line[] {
  const [width, height] = [size.columns - LABEL_COLUMNS, size.rows - 1];
  const [shots, total] = [race.length - 1, required(race[0]).mine];
  const columnOf = (shot: number): number => Math.round((shot * (width - 1)) / shots);
  /** Where values must share rows, the first row is still for no hit alone, and the last for a win. */
  function rowOf(left: number): number {
    const found = total - left;
    const evenly = (found * (height - 1)) / total;
    const belowFirst = 1 + ((found - 1) * (height - 2)) / (total - 1);
    return Math.floor(Math.max(evenly, belowFirst));
  }
  const standings = Array.from({ length: width }, (_, column) =>
    required(race.findLast((_, shot) => columnOf(shot) <= column)),
  );
  const myRows = standings.map(({ mine }) => rowOf(mine));
  const theirRows = standings.map(({ theirs }) => rowOf(theirs));
  const [myLine, theirLine] = [stroke(myRows, MY_PEN), stroke(theirRows, THEIR_PEN)];

  function spanAt(row: number, column: number): Span {
    const mark = row === myRows[column] && marks.find(({ shot }) => columnOf(shot) === column);
    if (mark) return mark.span;
    const [mine, theirs] = [myLine(row, column), theirLine(row, column)];
    // Where the two run level, they take turns, so that neither seems to end.
    const isTheirTurn = mine?.text === MY_PEN.level && column % 2 === 1;
    return (isTheirTurn ? theirs : undefined) ?? mine ?? theirs ?? { text: ' ' };
  }

  const labels = [total, ...(total > 5 ? [0, 5, 10, 15] : [0, 1, 2])];
  const plot = Array.from({ length: height }, (_, row): Line => {
    const label = labels.find((left) => rowOf(left) === row);
    return [
      { text: `${label ?? ''}`.padStart(LABEL_COLUMNS - 1), tone: 'faint' },
      { text: label === undefined ? '│' : '┤', tone: 'border' },
      ...standings.map((_, column) => spanAt(row, column)),
    ];
  });
  return [...plot, textLine(shotNumbers(shots, columnOf), 'faint')];
}
