// A terminal's lines as SVG.
import { COLOURS, WEIGHTS } from '../../render/ansi.js';
import { plainText, type Line, type Span, type Tone, type WindowSize } from '../../render/frame.js';
import { escapeXml } from '../diagram/text.js';

const [WIDTH, HEIGHT, BASELINE, MARGIN] = [8, 16, 12, 12];
const [INK, PAPER, EDGE] = ['#ddd', '#181818', '#555'];

/** One of the terminal's 256 colours, none of them among the first 16. */
function colourOf(tone: Tone | undefined): string | undefined {
  const index = tone && COLOURS[tone];
  if (!index) return undefined;
  const cube = [36, 6, 1]
    .map((unit) => Math.floor((index - 16) / unit) % 6)
    .map((step) => step && 55 + 40 * step);
  return `#${(index > 231 ? [0, 0, 0].map(() => 10 * index - 2312) : cube).map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

type Box = readonly [x: number, y: number, width: number, height: number];

type Parts = readonly (readonly [characters: string, Box])[];

/** Fonts leave gaps between blocks and between lines, so each of their parts is drawn. */
const BLOCKS: Parts = [
  ['█▀', [0, 0, WIDTH, HEIGHT / 2]],
  ['█▄', [0, HEIGHT / 2, WIDTH, HEIGHT / 2]],
  ['▌', [0, 0, WIDTH / 2, HEIGHT]],
  ['▐', [WIDTH / 2, 0, WIDTH / 2, HEIGHT]],
  ['▂', [0, 12, WIDTH, 4]],
  ['▃', [0, 10, WIDTH, 6]],
  ['▅', [0, 6, WIDTH, 10]],
  ['▆', [0, 4, WIDTH, 12]],
  ['▇', [0, 2, WIDTH, 14]],
  ['━┓', [0, HEIGHT / 2 - 1, WIDTH / 2 + 2, 3]],
  ['━┗', [WIDTH / 2 - 1, HEIGHT / 2 - 1, WIDTH / 2 + 1, 3]],
  ['┃┗', [WIDTH / 2 - 1, 0, 3, HEIGHT / 2]],
  ['┃┓', [WIDTH / 2 - 1, HEIGHT / 2, 3, HEIGHT / 2]],
];
const LINES: Parts = [
  ['▏', [0, 0, 1, HEIGHT]],
  ['▁', [0, HEIGHT - 1, WIDTH, 1]],
  ['─┬┼┴┐┤┘', [0, HEIGHT / 2, WIDTH / 2, 1]],
  ['─┬┼┴┌├└', [WIDTH / 2, HEIGHT / 2, WIDTH / 2, 1]],
  ['│├┼┤└┴┘', [WIDTH / 2, 0, 1, HEIGHT / 2]],
  ['│├┼┤┌┬┐', [WIDTH / 2, HEIGHT / 2, 1, HEIGHT / 2]],
];

function boxesOf(text: string, parts: Parts, x: number, y: number): Box[] {
  return parts
    .filter(([characters]) => characters.includes(text))
    .map(([, [left, top, width, height]]) => [x + left, y + top, width, height]);
}

/** Boxes by colour. One that carries on from the last is joined to it. */
class Layer {
  readonly #boxes = new Map<string, Box[]>();

  add(colour: string, [x, y, width, height]: Box): void {
    const boxes = this.#boxes.get(colour) ?? [];
    this.#boxes.set(colour, boxes);
    const at = boxes.findLastIndex(
      (box) => box[0] + box[2] === x && box[1] === y && box[3] === height,
    );
    const before = boxes[at];
    if (before) boxes[at] = [before[0], y, before[2] + width, height];
    else boxes.push([x, y, width, height]);
  }

  toSvg(): string {
    return Array.from(this.#boxes, ([colour, boxes]) => {
      const outlines = boxes.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}H${x}`);
      return `<path fill="${colour}" d="${outlines.join('')}"/>`;
    }).join('');
  }
}

function charactersOf(line: Line | undefined, columns: number): Span[] {
  const characters = (line ?? []).flatMap((span) =>
    Array.from(span.text, (text): Span => ({ ...span, text })),
  );
  return Array.from({ length: columns }, (_, column) => characters[column] ?? { text: ' ' });
}

function lookOf({ text, tone, ground, isReversed }: Span = { text: '' }): string {
  return [text, tone, ground, Boolean(isReversed)].join();
}

/** Paints the characters that differ from the frame before, as a terminal would. */
export function changesSvg(
  lines: readonly Line[],
  before: readonly Line[],
  window: WindowSize,
): string {
  const [grounds, blocks, rules] = [new Layer(), new Layer(), new Layer()];
  const texts = new Map<string, { xs: number[]; text: string }>();
  for (let row = 0; row < window.rows; row++) {
    const old = charactersOf(before[row], window.columns);
    for (const [column, span] of charactersOf(lines[row], window.columns).entries()) {
      if (lookOf(span) === lookOf(old[column])) continue;
      const { text, tone, ground, isReversed } = span;
      const [x, y] = [column * WIDTH, row * HEIGHT];
      const pair = [colourOf(tone) ?? INK, colourOf(ground) ?? PAPER];
      const [ink = INK, paper = PAPER] = isReversed ? pair.reverse() : pair;
      grounds.add(paper, [x, y, WIDTH, HEIGHT]);
      const [ofBlocks, ofLines] = [boxesOf(text, BLOCKS, x, y), boxesOf(text, LINES, x, y)];
      for (const box of ofBlocks) blocks.add(ink, box);
      for (const box of ofLines) rules.add(ink, box);
      if (ofBlocks.length + ofLines.length > 0 || text === ' ') continue;
      const style = `fill="${ink}" class="${(tone && WEIGHTS[tone]) ?? ''}" y="${y + BASELINE}"`;
      const run = texts.get(style) ?? { xs: [], text: '' };
      texts.set(style, { xs: [...run.xs, x], text: run.text + escapeXml(text) });
    }
  }
  const written = Array.from(
    texts,
    ([style, { xs, text }]) => `<text ${style} x="${xs.join(' ')}">${text}</text>`,
  );
  // Crisp edges leave no seam between blocks, but lose thin lines in a picture that is shrunk.
  const crisp = `<g class="crisp">${grounds.toSvg()}${blocks.toSvg()}</g>`;
  return crisp + rules.toSvg() + written.join('');
}

/** A dark window around `content`. Its edge sets it off from a dark page. */
export function windowSvg(content: string, { columns, rows }: WindowSize): string {
  const [width, height] = [columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">
<style>.crisp{shape-rendering:crispEdges}.bold{font-weight:bold}.faint{opacity:.55}</style>
<rect x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="8" fill="${PAPER}" stroke="${EDGE}"/>
<g transform="translate(${MARGIN} ${MARGIN})">
${content}
</g>
</svg>\n`;
}

/** One screen, without the empty rows above and below it. */
export function screenSvg(lines: readonly Line[], columns: number): string {
  const texts = plainText(lines);
  const shown = lines.slice(texts.findIndex(Boolean), texts.findLastIndex(Boolean) + 1);
  const window = { columns, rows: shown.length };
  return windowSvg(changesSvg(shown, [], window), window);
}
