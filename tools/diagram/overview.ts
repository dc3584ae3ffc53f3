import { required } from '../../game/result.js';
import {
  statesOf,
  triggerText,
  type ChartState,
  type ChartTransition,
} from '../../inspect/chart.js';
import { isAtOrIn, lastName } from '../../inspect/state-name.js';
import { groupBy } from './labels.js';
import type { Selection } from './selections.js';

/** The transitions that lead from one shown state to the next, through states that are not shown. */
type Way = readonly [first: ChartTransition, ...rest: ChartTransition[]];

function wordsOf(guard = ''): string[] {
  return guard.split(/\W+/);
}

/** A way is labelled by its first event, and by a guard only where that event has several arrows. */
function arrowsFor(
  ends: readonly { way: Way; target: string }[],
  { withGuards = [] }: Selection,
): ChartTransition[] {
  return groupBy(ends, ({ way }) => triggerText(way[0].trigger)).flatMap((alike) =>
    groupBy(alike, ({ target }) => target).map(([end], _, { length: arrows }) => {
      const { way, target } = required(end);
      const isTelling =
        arrows > 1 ||
        way[0].trigger.kind === 'always' ||
        wordsOf(way[0].guard).some((word) => withGuards.includes(word));
      const guard = isTelling ? way.find((each) => each.guard)?.guard : undefined;
      return { ...way[0], guard, actions: [], isFallback: arrows > 1 && !guard, targets: [target] };
    }),
  );
}

/** The same chart with a few states only: each arrow stands for the shortest ways between two. Its root has no name. */
export function overviewOf(chart: ChartState, selection: Selection): ChartState {
  const all = statesOf(chart);
  const shown = selection.states.map((name) => {
    const [state, twin] = all.filter(({ path }) => `.${path}`.endsWith(`.${name}`));
    if (state && !twin) return state;
    throw new Error(`In tools/diagram/selections.ts, ${name} is not one state of ${chart.name}.`);
  });
  const holderOf = (path: string): ChartState | undefined =>
    shown.findLast((state) => isAtOrIn(path, state.path));
  const hasShownInside = (outer: ChartState): boolean =>
    shown.some((state) => state !== outer && isAtOrIn(state.path, outer.path));

  function entered(path: string): ChartState {
    const state = required(all.find((each) => each.path === path));
    return state.initial && !shown.includes(state) ? entered(state.initial) : state;
  }

  function mainRoadsFrom(states: readonly ChartState[]): ChartTransition[] {
    function isSideRoad({ trigger, guard, targets }: ChartTransition): boolean {
      const event = 'name' in trigger ? trigger.name : '';
      const words = [event, ...wordsOf(guard), ...targets.map(lastName)];
      return words.some((word) => selection.without.includes(word));
    }
    return states
      .flatMap(({ transitions }) => transitions)
      .filter((transition) => transition.targets.length > 0 && !isSideRoad(transition));
  }

  /** A state also has the transitions of what is hidden inside it, and of what is hidden round it. */
  function exitsOf(source: ChartState): ChartTransition[] {
    const inside = hasShownInside(source) ? [source] : statesOf(source);
    const around = all.filter(
      (state) => !shown.includes(state) && isAtOrIn(source.path, state.path),
    );
    return mainRoadsFrom(source.type === 'final' ? [] : [...inside, ...around]);
  }

  function arrowsOf(source: ChartState): ChartTransition[] {
    const found: { way: Way; target: string }[] = [];
    const seen = new Set<ChartState>([source]);
    for (let ways = exitsOf(source).map((exit): Way => [exit]); ways.length > 0;) {
      const ends = ways.map((way) => {
        const state = entered(required(way.at(-1)?.targets[0]));
        const holder = holderOf(state.path);
        return { way, state: holder && !hasShownInside(holder) ? holder : state };
      });
      const fresh = ends.filter(({ state }) => !seen.has(state));
      for (const { state } of fresh) seen.add(state);
      ways = fresh.flatMap(({ way, state }) => {
        if (!shown.includes(state)) return mainRoadsFrom([state]).map((on): Way => [...way, on]);
        found.push({ way, target: state.path });
        return [];
      });
    }
    return arrowsFor(found, selection);
  }

  function nearestShown({ children }: ChartState): ChartState[] {
    return children.flatMap((child) => (shown.includes(child) ? [child] : nearestShown(child)));
  }

  function reduced(state: ChartState): ChartState {
    const inOrder = nearestShown(state).sort((a, b) => shown.indexOf(a) - shown.indexOf(b));
    return {
      ...state,
      initial: undefined,
      invokes: [],
      entry: [],
      exit: [],
      transitions: state === chart ? [] : arrowsOf(state),
      children: inOrder.map(reduced),
    };
  }

  const description = `An overview of the statechart ${chart.name}: ${shown.map(({ name }) => name).join(', ')}.`;
  return { ...reduced(chart), name: '', description };
}
