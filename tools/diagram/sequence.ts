import { clockText, type Row } from '../../inspect/playground/sequence.js';
import { arrowHead, picture, tag, textLines } from './svg.js';
import { escapeXml, LABEL_LINE, labelWidth, nameWidth } from './text.js';

const ROW_HEIGHT = 26;
const HEAD_HEIGHT = 30;
const MARGIN = 8;
const TIME_WIDTH = 60;

/** A row, or in its place a few words on what is left out. */
export type Line = Row | string;

/** A sequence diagram. Each state that is entered is named beside the line of whoever enters it. */
export function drawSequence(
  parties: readonly string[],
  lines: readonly Line[],
  description: string,
): string {
  const rows = lines.filter((line) => typeof line !== 'string');
  const outside = labelWidth(rows.map(({ outcome = '' }) => outcome)) + 2 * MARGIN;
  // A note may reach across all the lines, but an arrow's words must fit between two.
  const roomFor = ({ to, text }: Row): number =>
    Math.ceil((labelWidth([text]) + 5 * MARGIN) / (to ? 1 : parties.length - 1));
  const gap = Math.max(...rows.map(roomFor));
  const xOf = (party: string): number => TIME_WIDTH + outside + parties.indexOf(party) * gap;
  const yOf = (index: number): number => MARGIN + HEAD_HEIGHT + (index + 1) * ROW_HEIGHT;
  const width = TIME_WIDTH + 2 * outside + (parties.length - 1) * gap;
  const height = yOf(lines.length - 1) + 2 * MARGIN;

  /** Text on a ground of its own, which hides any line behind it. */
  function label(text: string, x: number, y: number, shade: string, style = 'label'): string {
    const box = {
      x,
      y: y - LABEL_LINE / 2 - 1,
      width: labelWidth([text]) + 8,
      height: LABEL_LINE + 2,
    };
    const words = textLines([text], { x: x + box.width / 2, y: box.y }, style);
    return tag('g', { class: 'arrow' }, tag('rect', { class: shade, ...box, rx: 4 }), ...words);
  }

  function beside(party: string, text: string, y: number, isLeft: boolean, shade: string): string {
    return label(text, xOf(party) + (isLeft ? -labelWidth([text]) - 12 : 4), y, shade);
  }

  function drawParty(party: string): string {
    const [x, width] = [xOf(party), nameWidth(party) + 2 * MARGIN];
    return tag(
      'g',
      { class: 'state' },
      tag('line', { x1: x, x2: x, y1: MARGIN, y2: height - MARGIN }),
      tag('rect', { class: 'odd', x: x - width / 2, y: MARGIN, width, height: HEAD_HEIGHT, rx: 8 }),
      tag('text', { class: 'name', x, y: MARGIN + 20, 'text-anchor': 'middle' }, escapeXml(party)),
    );
  }

  function drawRow({ from, to, text, timeMs, outcome, fate }: Row, y: number): string[] {
    const parts = [label(clockText(timeMs), 0, y, 'even', 'note')];
    const isLeftward = to ? xOf(to) < xOf(from) : from !== parties.at(-1);
    if (outcome) parts.push(beside(to ?? from, outcome, y, isLeftward, 'leaf'));
    if (!to) return [...parts, beside(from, text, y, !isLeftward, 'odd')];
    const route = [from, to].map((party) => ({ x: xOf(party), y }));
    const words = fate === 'lost' ? `${text} (lost)` : text;
    return [
      ...parts,
      tag('path', { d: `M${xOf(from)},${y}H${xOf(to)}` }) + arrowHead(route),
      label(words, (xOf(from) + xOf(to) - labelWidth([words]) - 8) / 2, y, 'even'),
    ];
  }

  const drawn = lines.flatMap((line, index) =>
    typeof line === 'string'
      ? label(line, (TIME_WIDTH + width - labelWidth([line])) / 2, yOf(index), 'even', 'note')
      : drawRow(line, yOf(index)),
  );
  return picture({ width, height }, description, [...parties.map(drawParty), ...drawn]);
}
