import { required } from '../../game/result.js';
import { count } from '../../game/text.js';
import { MAX_STEPS } from '../../inspect/playground/link.js';
import { SCENARIOS } from '../../inspect/playground/scenarios.js';
import type { Row } from '../../inspect/playground/sequence.js';
import { Timeline } from '../../inspect/playground/timeline.js';
import { drawSequence, type Line } from '../diagram/sequence.js';

/** A part of a playground scenario's run, with the seed that the playground starts with. */
interface Figure {
  readonly scenario: string;
  readonly caption: string;
  readonly excerpt: (rows: readonly Row[]) => readonly Line[];
}

/** Where the row is that starts so: the first, or with a negative `nth`, counted from the end. */
function at(rows: readonly Row[], start: string, nth = 0): number {
  return required(rows.flatMap(({ text }, index) => (text.startsWith(start) ? index : [])).at(nth));
}

/** From `start` through the first two shots, and then the last. */
function gameFrom(start: number, rows: readonly Row[]): Line[] {
  const [from, to] = [at(rows, 'FIRE', 2), at(rows, 'FIRE', -1)];
  const shots = rows.slice(from, to).filter(({ text }) => text.startsWith('FIRE')).length;
  return [...rows.slice(start, from), `… ${count(shots, 'more shot')} …`, ...rows.slice(to)];
}

const untilPlacing = (rows: readonly Row[]): Row[] => rows.slice(0, at(rows, 'places'));

const FIGURES = {
  discovery: {
    scenario: 'classic',
    caption: 'Client A hears nobody for 30 s and announces itself, and B connects',
    excerpt: untilPlacing,
  },
  tie: {
    scenario: 'tie',
    caption: 'Two of our clients announce at once, and the one with the higher port connects',
    excerpt: untilPlacing,
  },
  'classic-game': {
    scenario: 'classic',
    caption: 'A classic game, from the first shot to the last',
    excerpt: (rows) => gameFrom(at(rows, 'places'), rows),
  },
  'refereed-game': {
    scenario: 'referee',
    caption: 'A mini game, from JOIN to REVEAL',
    excerpt: (rows) =>
      gameFrom(
        0,
        rows.filter(({ to, text }) => to !== undefined || text.startsWith('gets ')),
      ),
  },
  resume: {
    scenario: 'resume',
    caption: "Client B's connection is cut, so it resumes and is told the game so far",
    excerpt: (rows) => {
      const back = at(rows, 'BACK');
      return rows.slice(at(rows, 'connection'), back + at(rows.slice(back), 'FIRE'));
    },
  },
} satisfies Record<string, Figure>;

/** The Markdown that shows a diagram, for a page in the same folder. */
export function figureOf(name: keyof typeof FIGURES): string {
  const { caption } = FIGURES[name];
  return `${caption}:\n\n![${caption}](${name}.svg)`;
}

/** Each diagram by its file's name. They are recordings of the real machines. */
export function sequenceDiagrams(): [string, string][] {
  return Object.entries<Figure>(FIGURES).map(([name, figure]) => {
    const scenario = required(SCENARIOS.find(({ id }) => id === figure.scenario));
    const timeline = new Timeline({ scenario, seed: 1, moves: [] });
    timeline.goTo(MAX_STEPS);
    const parties = scenario.cast.map((part) => part.name);
    const lines = figure.excerpt(timeline.run.rows);
    return [`${name}.svg`, drawSequence(parties, lines, figure.caption)];
  });
}
