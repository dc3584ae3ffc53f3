// Opens a link on today's machines, which need not be those that it was made with.
import { count, quote } from '../../game/text.js';
import { MAX_STEPS, MAX_WAIT_MS, type AnyLink, type Link, type LinkedMove } from './link.js';
import { Version1Guide } from './link-version-1.js';
import type { Action } from './moves.js';
import { leadsTo, timerOf, type Guide, type Place } from './place.js';
import { Run } from './run.js';
import { placeOf, type PlacedMove, type Script } from './timeline.js';

/** Each move that fits nowhere costs a run from the start. */
export const MAX_MISFITS = 10;
const MAX_MOVES_NAMED = 3;

export interface Followed {
  readonly script: Script;
  /** Where the page opens. */
  readonly step: number;
  /** What was not done as the link has it. As a rule it is empty. */
  readonly notice: string;
}

function canAdvance(run: Run): boolean {
  return run.steps < MAX_STEPS && run.agenda.upcoming.length > 0;
}

function version2Guide(run: Run): Guide<Place | null> {
  const { agenda } = run;
  let from = 0;
  function isShortOf(place: Place): boolean {
    const [next] = agenda.upcoming;
    if (!next) return false;
    const step = { timeMs: agenda.nowMs + agenda.dueInMs(next), timer: timerOf(next) };
    return leadsTo(place, run.log.slice(from), step);
  }
  return {
    reach(place) {
      while (place && canAdvance(run) && isShortOf(place)) run.advance();
      return place?.timeMs ?? 0;
    },
    translate: (action) => action,
    moved: () => (from = run.steps),
  };
}

/** Makes a move now, or else after as few more steps as it takes. */
function makeWhereItFits(
  run: Run,
  made: readonly PlacedMove[],
  action: Action,
  waitMs: number,
): PlacedMove | undefined {
  for (let wait = waitMs; run.steps < MAX_STEPS; wait = 0) {
    const move = { ...action, step: run.steps, place: placeOf(run, made), waitMs: wait };
    if (run.make(move).ok) return move;
    if (!canAdvance(run)) break;
    run.advance();
  }
  return undefined;
}

function noticeOf(skipped: readonly Action[], movesMadeLater: number): string {
  if (skipped.length + movesMadeLater === 0) return '';
  const names = skipped.map(({ verb, party, what }) => quote(`${verb} ${party} ${what}`.trim()));
  const more = names.splice(MAX_MOVES_NAMED).length;
  const list = names.join(', ') + (more > 0 ? ` and ${more} more` : '');
  const moves = (howMany: number): string =>
    `${count(howMany, 'move')} ${howMany === 1 ? 'was' : 'were'}`;
  return [
    "This link does not quite fit today's statecharts.",
    skipped.length > 0 &&
      `${moves(skipped.length)} skipped, for a timer that is gone or a moment that never comes: ${list}.`,
    movesMadeLater > 0 && `${moves(movesMadeLater)} made later, at the next step that fits.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** One run through a link, without its `misfits`. It gives up at the next move that fits nowhere. */
function attempt<Where>(
  { scenario, seed, moves, opens }: Link<Where>,
  guideFor: (run: Run) => Guide<Where>,
  misfits: ReadonlySet<LinkedMove<Where>>,
): Followed | { readonly misfit: LinkedMove<Where> } {
  const run = new Run(scenario, seed);
  const guide = guideFor(run);
  const made: PlacedMove[] = [];
  const skipped: Action[] = [];
  let movesMadeLater = 0;
  let step = 0;
  function noteOpening(movesPassed: number): void {
    if (movesPassed !== opens.moves) return;
    guide.reach(opens.place);
    step = run.steps;
  }

  for (const [index, move] of moves.entries()) {
    noteOpening(index);
    // The last step before it may have been a timer that is gone. That time passes all the same.
    const lagMs = Math.max(0, guide.reach(move.place) - run.agenda.nowMs);
    const action = guide.translate(move);
    if (!action || misfits.has(move)) skipped.push(move);
    else {
      const dueAt = run.steps;
      const waitMs = Math.min(lagMs + move.waitMs, MAX_WAIT_MS);
      const placed = makeWhereItFits(run, made, action, waitMs);
      if (!placed) return { misfit: move };
      if (placed.step > dueAt) movesMadeLater++;
      made.push(placed);
    }
    guide.moved(move);
  }
  noteOpening(moves.length);
  return {
    script: { scenario, seed, moves: made },
    step,
    notice: noticeOf(skipped, movesMadeLater),
  };
}

function followWith<Where>(link: Link<Where>, guideFor: (run: Run) => Guide<Where>): Followed {
  const misfits = new Set<LinkedMove<Where>>();
  for (;;) {
    const outcome = attempt(link, guideFor, misfits);
    if (!('misfit' in outcome)) return outcome;
    misfits.add(outcome.misfit);
    if (misfits.size < MAX_MISFITS) continue;
    for (const move of link.moves.slice(link.moves.indexOf(outcome.misfit))) misfits.add(move);
  }
}

/** Makes each move at its place, or where it next fits. One that fits nowhere is skipped. */
export function follow(link: AnyLink): Followed {
  if (link.version === 2) return followWith(link, version2Guide);
  return followWith(link, (run) => new Version1Guide(run));
}
