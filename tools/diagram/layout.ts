import elkjs, { type ElkExtendedEdge, type ElkNode } from 'elkjs';
import { required } from '../../game/result.js';
import { statesOf, type ChartState } from '../../inspect/chart.js';
import { arrowsFrom, notesOf, type Arrow } from './labels.js';
import { LABEL_LINE, labelWidth, nameWidth } from './text.js';

export const PADDING = 10;
export const NAME_HEIGHT = 30;
const DOT_SIZE = 10;
const LABEL_MARGIN = 3;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface PlacedState {
  readonly state: ChartState;
  readonly box: Box;
  /** The name and the notes. */
  readonly heading: Box;
}

/** Where everything goes. States come before the states within them. */
export interface Layout {
  readonly states: readonly PlacedState[];
  /** The dots from which the initial states are entered. */
  readonly dots: readonly Box[];
  readonly arrows: readonly (Arrow & { readonly route: readonly Point[]; readonly box?: Box })[];
}

const SPACING = {
  'elk.spacing.nodeNode': '20',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '12',
  'elk.spacing.edgeLabel': '2',
  'elk.spacing.nodeSelfLoop': '16',
  'elk.layered.spacing.nodeNodeBetweenLayers': '12',
  'elk.layered.spacing.edgeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.layered.edgeLabels.centerLabelPlacementStrategy': 'TAIL_LAYER',
};

/** An overview must fit one screen. */
const TIGHT_SPACING = {
  ...SPACING,
  'elk.spacing.nodeNode': '8',
  'elk.spacing.edgeNode': '8',
  'elk.spacing.edgeEdge': '6',
  'elk.layered.spacing.nodeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeNodeBetweenLayers': '9',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
};

/** An overview's root has no name, and is drawn with no frame. */
export function isOverview({ name }: ChartState): boolean {
  return name === '';
}

const WHOLE_CHART = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.layered.thoroughness': '30',
  'elk.padding': '[top=1,left=1,bottom=1,right=1]',
};

const nodeId = (path: string): string => `state ${path}`;
const dotPath = (state: ChartState): string => `${state.path} start`;

function headingSize(state: ChartState): { width: number; height: number } {
  if (isOverview(state)) return { width: 0, height: 0 };
  const notes = notesOf(state);
  return {
    width: Math.max(nameWidth(state.name), labelWidth(notes)) + 2 * PADDING,
    height: NAME_HEIGHT + (notes.length > 0 ? notes.length * LABEL_LINE + 4 : 0),
  };
}

function nodeOf(state: ChartState, indented: readonly string[], isTight: boolean): ElkNode {
  const id = nodeId(state.path);
  const { width, height } = headingSize(state);
  if (state.children.length === 0) return { id, width, height };
  // ELK places unconnected regions from right to left.
  const children = state.type === 'parallel' ? state.children.toReversed() : state.children;
  const [top, side] = isOverview(state) ? [2, 2] : isTight ? [7, 7] : [10, 14];
  const dot = { id: nodeId(dotPath(state)), width: DOT_SIZE, height: DOT_SIZE };
  return {
    id,
    children: [
      ...(state.initial ? [dot] : []),
      ...children.map((child) => nodeOf(child, indented, isTight)),
    ],
    layoutOptions: {
      ...(isTight ? TIGHT_SPACING : SPACING),
      'elk.padding': `[top=${height + top},left=${indented.includes(state.path) ? width : side},bottom=${side},right=${side}]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      // ELK lays out left to right and then turns the picture, but it does not turn this.
      'elk.nodeSize.minimum': `(${height},${width})`,
    },
  };
}

function edgeOf({ source, target, lines }: Arrow, index: number): ElkExtendedEdge {
  const label = {
    text: lines.join(' '),
    width: labelWidth(lines) + 2 * LABEL_MARGIN,
    height: lines.length * LABEL_LINE + 2,
    layoutOptions: { 'elk.edgeLabels.inline': String(source !== target) },
  };
  return {
    id: `arrow ${index}`,
    sources: [nodeId(source)],
    targets: [nodeId(target)],
    labels: lines.some(Boolean) ? [label] : [],
  };
}

function descendants(node: ElkNode): ElkNode[] {
  return (node.children ?? []).flatMap((child) => [child, ...descendants(child)]);
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x, y, width, height };
}

function isWithin(path: string, state: ChartState): boolean {
  return state.children.flatMap(statesOf).some((inner) => inner.path === path);
}

async function runElk(
  chart: ChartState,
  sending: readonly string[],
  indented: readonly string[],
): Promise<Layout> {
  const states = statesOf(chart);
  const parents = states.filter((state) => state.initial);
  const arrows = [
    ...parents.map((state) => ({
      source: dotPath(state),
      target: required(state.initial),
      lines: [],
      description: '',
    })),
    ...states.flatMap((state) => arrowsFrom(state, sending)),
  ];
  const graph: ElkNode = await new elkjs.default().layout({
    id: 'page',
    layoutOptions: { ...SPACING, ...WHOLE_CHART },
    children: [nodeOf(chart, indented, isOverview(chart))],
    edges: arrows.map(edgeOf),
  });

  const boxes = new Map(descendants(graph).map((node) => [node.id, boxOf(node)]));
  const boxAt = (path: string): Box => required(boxes.get(nodeId(path)));
  const placed = states.map((state) => {
    const box = boxAt(state.path);
    return { state, box, heading: { ...box, ...headingSize(state) } };
  });
  return {
    states: placed,
    dots: parents.map((state) => boxAt(dotPath(state))),
    arrows: arrows.map((arrow, index) => {
      const { sections, labels } = required(graph.edges?.[index]);
      const { startPoint, bendPoints = [], endPoint } = required(sections?.[0]);
      // An arrow from a state to one within it starts under the heading, not above it.
      const around = placed.find(
        ({ state }) => state.path === arrow.source && isWithin(arrow.target, state),
      );
      const under = around?.box.y === startPoint.y ? around.heading.height : 0;
      const route = [{ x: startPoint.x, y: startPoint.y + under }, ...bendPoints, endPoint];
      return { ...arrow, route, box: labels?.[0] && boxOf(labels[0]) };
    }),
  };
}

/** Whether a route, whose every leg is level or upright, passes through the inside of a box. */
export function crosses(route: readonly Point[], { x, y, width, height }: Box): boolean {
  return route.slice(1).some((to, index) => {
    const from = required(route[index]);
    const spans = (axis: 'x' | 'y', start: number, length: number): boolean =>
      Math.max(from[axis], to[axis]) > start + 1 &&
      Math.min(from[axis], to[axis]) < start + length - 1;
    return spans('x', x, width) && spans('y', y, height);
  });
}

/**
 * `sending` names the actions that put a message on the wire. ELK knows nothing of headings, so
 * where an arrow cuts through one, the states under it are moved aside and all is laid out again.
 */
export async function layOut(
  chart: ChartState,
  sending: readonly string[],
  indented: readonly string[] = [],
): Promise<Layout> {
  const layout = await runElk(chart, sending, indented);
  const cut = layout.states
    .filter(({ heading }) => layout.arrows.some(({ route }) => crosses(route, heading)))
    .map(({ state }) => state.path)
    .filter((path) => !indented.includes(path));
  return cut.length === 0 ? layout : layOut(chart, sending, [...indented, ...cut]);
}
