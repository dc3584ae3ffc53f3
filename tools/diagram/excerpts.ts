import { MACHINES } from '../../inspect/catalogue.js';
import { chartOf, statesOf, triggerText, type ChartState } from '../../inspect/chart.js';
import { causeOf, type Excerpt } from '../../inspect/picture.js';
import { overviewOf } from './overview.js';
import { CLOSE_UPS, OVERVIEWS } from './selections.js';

function excerptOf(overview: ChartState): Excerpt {
  const states = statesOf(overview);
  return {
    boxes: states.filter(({ children }) => children.length === 0).map(({ path }) => path),
    arrows: states.flatMap(({ path: source, transitions }) =>
      transitions.flatMap(({ targets, trigger, guard }) =>
        targets.map((target) => ({ source, target, cause: causeOf(triggerText(trigger), guard) })),
      ),
    ),
  };
}

/** By the name of the picture. A machine's close-ups come before its overview. */
export function excerpts(): Record<string, Excerpt> {
  return Object.fromEntries(
    MACHINES.flatMap((machine) => {
      const { id } = machine;
      const overview = OVERVIEWS[id];
      return Object.entries(overview ? { ...CLOSE_UPS[id], overview } : {}).map(
        ([name, selection]) => [
          `${id}-${name}`,
          excerptOf(overviewOf(chartOf(machine), selection)),
        ],
      );
    }),
  );
}
