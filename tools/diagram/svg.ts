import { required } from '../../game/result.js';
import { notesOf } from './labels.js';
import {
  isOverview,
  NAME_HEIGHT,
  PADDING,
  type Box,
  type Layout,
  type PlacedState,
  type Point,
} from './layout.js';
import { escapeXml, FONT_FAMILY, LABEL_LINE, LABEL_SIZE, NAME_SIZE } from './text.js';

const CORNER_RADIUS = 6;
const HEAD_LENGTH = 8;

// The picture brings its own ground, so it is legible even where the page's theme is not the
// system's. Plain colours, not variables, because not every viewer knows those.
const PALETTES = {
  light: {
    ground: '#ffffff',
    nested: '#f1f4f8',
    leaf: '#dfebfb',
    border: '#6c7f99',
    line: '#4b5868',
    ink: '#16202c',
    note: '#46525f',
  },
  dark: {
    ground: '#11161d',
    nested: '#1c2430',
    leaf: '#22395a',
    border: '#6f86a6',
    line: '#a3b1c2',
    ink: '#eef3f9',
    note: '#bcc8d6',
  },
};

function colours({ ground, nested, leaf, border, line, ink, note }: typeof PALETTES.light): string {
  return `\
.chart rect{fill:${ground}}.chart .odd{fill:${nested}}.chart .leaf{fill:${leaf}}
.chart .state rect,.chart line{stroke:${border}}.chart text{fill:${ink}}.chart .note{fill:${note}}
.chart path{stroke:${line}}.chart polygon,.chart circle{fill:${line}}`;
}

const STYLE = `\
.chart text{font:${LABEL_SIZE}px ${FONT_FAMILY}}.chart .name{font-size:${NAME_SIZE}px;font-weight:bold}
.chart line{stroke-width:.5}.chart path{fill:none;stroke-width:1.2}.chart .arrow text{text-anchor:middle}
${colours(PALETTES.light)}
@media (prefers-color-scheme:dark){
${colours(PALETTES.dark)}
}`;

type Attributes = Readonly<Record<string, string | number>>;

function round(value: number): number {
  return Math.round(value * 10) / 10;
}

export function tag(name: string, attributes: Attributes, ...content: string[]): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? round(value) : escapeXml(value)}"`,
  );
  const opening = `<${name}${pairs.join('')}`;
  return content.length > 0 ? `${opening}>${content.join('')}</${name}>` : `${opening}/>`;
}

export function textLines(lines: readonly string[], { x, y }: Point, style: string): string[] {
  return lines.map((line, index) =>
    tag('text', { class: style, x, y: y + LABEL_SIZE + index * LABEL_LINE }, escapeXml(line)),
  );
}

/** Nested states alternate between two shades. */
function shadeOf(path: string): string {
  return path !== '' && path.split('.').length % 2 === 1 ? 'odd' : 'even';
}

function drawState({ state, box, heading }: PlacedState, { states }: Layout): string {
  if (isOverview(state)) return '';
  const parent = states.find((other) => other.state.children.includes(state));
  const border: Attributes = parent?.state.type === 'parallel' ? { 'stroke-dasharray': '6 4' } : {};
  const shade = state.children.length > 0 ? shadeOf(state.path) : 'leaf';
  const inner = { x: box.x + 3, y: box.y + 3, width: box.width - 6, height: box.height - 6 };
  const x = box.x + PADDING;
  const rule = box.y + heading.height;
  return tag(
    'g',
    { class: 'state', 'data-state': state.path },
    tag('title', {}, escapeXml(state.description)),
    tag('rect', { class: shade, ...box, rx: 8, ...border }),
    state.type === 'final' ? tag('rect', { class: shade, ...inner, rx: 5 }) : '',
    state.children.length > 0
      ? tag('line', { x1: box.x, x2: box.x + box.width, y1: rule, y2: rule })
      : '',
    tag('text', { class: 'name', x, y: box.y + 20 }, escapeXml(state.name)),
    ...textLines(notesOf(state), { x, y: box.y + NAME_HEIGHT - 4 }, 'note'),
  );
}

const pair = ({ x, y }: Point): string => `${round(x)},${round(y)}`;

/** The point `distance` from `from` on the way to `to`, but never past halfway. */
function toward(from: Point, to: Point, distance: number): Point {
  const share = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function roundedPath(route: readonly Point[]): string {
  const steps = route.map((point, index) => {
    const [before, after] = [route[index - 1], route[index + 1]];
    if (!before || !after) return `${before ? 'L' : 'M'}${pair(point)}`;
    const [from, to] = [before, after].map((other) => pair(toward(point, other, CORNER_RADIUS)));
    return `L${required(from)}Q${pair(point)} ${required(to)}`;
  });
  return steps.join('');
}

export function arrowHead(route: readonly Point[]): string {
  const [from, tip] = [required(route.at(-2)), required(route.at(-1))];
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barbs = [angle - 0.42, angle + 0.42].map((side) => ({
    x: tip.x + HEAD_LENGTH * Math.cos(side),
    y: tip.y + HEAD_LENGTH * Math.sin(side),
  }));
  return tag('polygon', { points: [tip, ...barbs].map(pair).join(' ') });
}

function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

function drawArrow(arrow: Layout['arrows'][number], { states }: Layout): string {
  const { source, target, route, box, lines, description } = arrow;
  const parts = [tag('path', { d: roundedPath(route) }), arrowHead(route)];
  if (box) {
    const ground = states.findLast((placed) => contains(placed.box, box))?.state.path ?? '';
    parts.push(
      tag('rect', { class: shadeOf(ground), ...box }),
      ...textLines(lines, { x: box.x + box.width / 2, y: box.y }, 'label'),
    );
  }
  const title = description ? tag('title', {}, escapeXml(description)) : '';
  return tag('g', { class: 'arrow', 'data-arrow': `${source}>${target}` }, title, ...parts);
}

function drawDot({ x, y, width }: Box): string {
  return tag('circle', { cx: x + width / 2, cy: y + width / 2, r: width / 2 });
}

/** A whole file: `parts` on a ground of their own, in the colours of the reader's theme. */
export function picture(
  { width, height }: Pick<Box, 'width' | 'height'>,
  description: string,
  parts: readonly string[],
): string {
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'chart',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': description,
  };
  const lines = [tag('style', {}, STYLE), tag('rect', { width, height, rx: 8 }), ...parts];
  return `${tag('svg', attributes, `\n${lines.filter(Boolean).join('\n')}\n`)}\n`;
}

/** The pages find the states and arrows to light by `data-state` and `data-arrow`. */
export function drawSvg(layout: Layout): string {
  const { state, box } = required(layout.states[0]);
  const [width, height] = [Math.ceil(box.width + 2 * box.x), Math.ceil(box.height + 2 * box.y)];
  const title = isOverview(state) ? '' : `The statechart ${state.name}. `;
  return picture({ width, height }, title + state.description, [
    ...layout.states.map((placed) => drawState(placed, layout)),
    ...layout.dots.map(drawDot),
    ...layout.arrows.map((arrow) => drawArrow(arrow, layout)),
  ]);
}
