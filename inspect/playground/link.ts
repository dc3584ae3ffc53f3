// A run as the fragment of a URL. People keep these, so what a version means never changes.
import { parseCell, type Cell } from '../../game/cell.js';
import { accept, refuse, type Result } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { quote } from '../../game/text.js';
import { withoutState } from './agenda.js';
import { VERBS, type Action } from './moves.js';
import type { Place } from './place.js';
import {
  COUNTER_EXAMPLE,
  counterExample,
  ROLES,
  SCENARIOS,
  TINY_RULES,
  TINY_SALVO_RULES,
  type Part,
  type Scenario,
} from './scenarios.js';

export const MAX_STEPS = 3000;
export const MAX_SEED = 999_999_999;
const MAX_LINK_CHARACTERS = 500_000;
export const MAX_WAIT_MS = 86_400_000;
const MAX_PARTIES = 4;

/** `Where` says how far the run goes by itself, since the move before. */
export interface LinkedMove<Where> extends Action {
  readonly place: Where;
  /** The time that passes after that, in which nothing happens even if it is due. */
  readonly waitMs: number;
}

/** All that decides a run, and how far into it the reader is. */
export interface Link<Where = Place | null> {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly moves: readonly LinkedMove<Where>[];
  /** The reader is past this many of the moves, and then at that place. */
  readonly opens: { readonly moves: number; readonly place: Where };
}

/** In version 1, a place is a number of steps of the machines of that release. */
export type AnyLink = (Link & { readonly version: 2 }) | (Link<number> & { readonly version: 1 });

/** What the page shows of a run. It has no effect on the run itself. */
export interface View {
  /** From 1. */
  readonly lesson?: number;
  /** The chart that was chosen for a party's card. */
  readonly charts: ReadonlyMap<string, string>;
}

const PLAIN_VIEW: View = { charts: new Map() };

class Damage extends Error {}

function whole(name: string, text: string | null | undefined, most: number): number {
  if (text && /^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Damage(`${name} must be a whole number up to ${most}, not ${quote(text ?? '')}`);
}

function oneOf<Choice>(
  name: string,
  text: string | null | undefined,
  choices: readonly Choice[],
  nameOf: (choice: Choice) => string = String,
): Choice {
  const choice = choices.find((each) => nameOf(each) === text);
  if (choice) return choice;
  const known = choices.map(nameOf).join(', ');
  throw new Damage(`${name} must be one of ${known}, not ${quote(text ?? '')}`);
}

function formatPart({ name, role, ships = [], gamePort = 0 }: Part): string {
  return [name, role, ships.map((cells) => cells.join('-')).join('.'), gamePort].join('_');
}

function parsePart(text: string, rules: Rules): Part {
  const [name, roleName, fleet = '', port] = text.split('_');
  const cellIn = (cell: string): Cell => {
    const parsed = parseCell(cell, rules.size);
    if (parsed.ok) return parsed.value;
    throw new Damage(`a ship is on ${quote(cell)}, which is no cell of the grid`);
  };
  const role = oneOf("a party's role", roleName, ROLES);
  const ships = fleet ? fleet.split('.').map((ship) => ship.split('-').map(cellIn)) : [];
  const due = role === 'referee' || role === 'spectator' ? 0 : rules.fleet.length;
  if (ships.length !== due) throw new Damage(`${quote(text)} has the wrong number of ships`);
  return {
    name: oneOf("a party's name", name, role === 'referee' ? ['referee'] : ['A', 'B', 'C']),
    role,
    ships,
    gamePort: whole("a party's port", port, 65_535),
  };
}

function parseScenario(fields: URLSearchParams): Scenario {
  const id = fields.get('scenario');
  if (id !== COUNTER_EXAMPLE) return oneOf('the scenario', id, SCENARIOS, (each) => each.id);
  const rulebook = [TINY_RULES, TINY_SALVO_RULES];
  const rules = oneOf('the rules', fields.get('rules'), rulebook, ({ name }) => name);
  const cast = fields.getAll('party').map((text) => parsePart(text, rules));
  if (cast.length < 2 || new Set(cast.map(({ name }) => name)).size < cast.length) {
    throw new Damage(`it must have 2 to ${MAX_PARTIES} parties, each with a name of its own`);
  }
  return counterExample(rules, cast);
}

function formatPlace(place: Place | null): string {
  return place ? [place.timeMs, place.events, ...place.timers].join('.') : '';
}

function parsePlace(text = ''): Place | null {
  if (text === '') return null;
  const [timeMs, events, ...timers] = text.split('.');
  return {
    timeMs: whole("a place's time", timeMs, MAX_STEPS * MAX_WAIT_MS),
    events: whole("a place's count", events, MAX_STEPS),
    timers,
  };
}

function formatMove({ place, waitMs, verb, party, what }: LinkedMove<Place | null>): string {
  return [formatPlace(place), waitMs, verb, party, what].join('_');
}

/** Its place is left as text, for the link's version to read. */
function parseMove(text: string): LinkedMove<string> {
  const [place = '', waitMs, verb, party = '', ...what] = text.split('_');
  return {
    place,
    waitMs: whole("a move's wait", waitMs, MAX_WAIT_MS),
    verb: oneOf('a move', verb, VERBS),
    party,
    what: what.join('_'),
  };
}

/** The number of moves comes last, so that a link which was cut short is known for one. */
export function formatLink(
  { scenario, seed, moves, opens }: Link,
  view: View = PLAIN_VIEW,
): string {
  const fields = new URLSearchParams({ v: '2', scenario: scenario.id });
  if (view.lesson) fields.append('lesson', String(view.lesson));
  for (const choice of view.charts) fields.append('chart', choice.join('_'));
  if (scenario.lacksTieBreak) fields.append('tiebreak', 'off');
  if (scenario.id === COUNTER_EXAMPLE) {
    fields.append('rules', scenario.rules.name);
    for (const part of scenario.cast) fields.append('party', formatPart(part));
  }
  fields.append('seed', String(seed));
  for (const move of moves) fields.append('m', formatMove(move));
  fields.append('at', `${formatPlace(opens.place)}_${opens.moves}`);
  return `#${fields.toString()}`;
}

type Course<Where> = Pick<Link<Where>, 'moves' | 'opens'>;

function courseOfVersion2(moves: readonly LinkedMove<string>[], end: string): Course<Place | null> {
  const [place, movesMade] = end.split('_');
  if (!movesMade) throw new Damage('its end is missing');
  return {
    moves: moves.map((move) => ({ ...move, place: parsePlace(move.place) })),
    opens: { moves: whole('the moves made', movesMade, moves.length), place: parsePlace(place) },
  };
}

/** Version 1 counts every step from the start, and names a timer with its state. */
function courseOfVersion1(moves: readonly LinkedMove<string>[], end: string): Course<number> {
  const steps = moves.map(({ place }) => whole("a move's step", place, MAX_STEPS));
  const since = (step: number, movesMade: number): number =>
    step - (steps[movesMade - 1] ?? -1) - 1;
  if (steps.some((step, index) => since(step, index) < 0)) {
    throw new Damage('its moves are out of order');
  }
  const last = whole('the step', end, MAX_STEPS);
  const movesMade = steps.filter((step) => step < last).length;
  return {
    moves: moves.map((move, index) => ({
      ...move,
      place: since(Number(move.place), index),
      what: move.verb === 'say' || /^hear /.test(move.what) ? move.what : withoutState(move.what),
    })),
    opens: { moves: movesMade, place: since(last, movesMade) },
  };
}

function fieldsOf(fragment: string): URLSearchParams {
  return new URLSearchParams(fragment.replace(/^#/, ''));
}

function linkIn(fragment: string): AnyLink {
  if (fragment.length > MAX_LINK_CHARACTERS) {
    throw new Damage(`it is longer than ${MAX_LINK_CHARACTERS} characters`);
  }
  const fields = fieldsOf(fragment);
  const version = fields.get('v');
  if (version === null) throw new Damage('it names no version');
  if (version !== '1' && version !== '2') {
    throw new Damage(`it is of version ${quote(version)}, and this page reads 1 and 2`);
  }
  const end = fields.get(version === '1' ? 'step' : 'at');
  if (end === null) throw new Damage('its end is missing');
  const moves = fields.getAll('m').map(parseMove);
  if (moves.length > MAX_STEPS) throw new Damage(`it has more than ${MAX_STEPS} moves`);
  const scenario = parseScenario(fields);
  const start = {
    scenario: fields.get('tiebreak') === 'off' ? { ...scenario, lacksTieBreak: true } : scenario,
    seed: whole('the seed', fields.get('seed'), MAX_SEED),
  };
  return version === '1'
    ? { version: 1, ...start, ...courseOfVersion1(moves, end) }
    : { version: 2, ...start, ...courseOfVersion2(moves, end) };
}

/** What the page does not know of it, the page leaves out. */
export function parseView(fragment: string): View {
  const fields = fieldsOf(fragment);
  const choices = fields.getAll('chart').map((text) => text.split('_'));
  return {
    lesson: Number(fields.get('lesson')) || undefined,
    charts: new Map(choices.map(([party = '', chart = '']) => [party, chart])),
  };
}

export function parseLink(fragment: string): Result<AnyLink> {
  try {
    return accept(linkIn(fragment));
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    return refuse('BAD_LINK', `This link cannot be read: ${error.message}.`);
  }
}
