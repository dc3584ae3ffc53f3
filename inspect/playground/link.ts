// A run as the fragment of a URL. People keep these, so what a version means never changes.
import { parseCell, type Cell } from '../../game/cell.js';
import { accept, refuse, type Result } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { quote } from '../../game/text.js';
import { VERBS, type Move } from './moves.js';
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

export const LINK_VERSION = 1;
export const MAX_STEPS = 3000;
export const MAX_SEED = 999_999_999;
const MAX_LINK_CHARACTERS = 500_000;
const MAX_WAIT_MS = 86_400_000;
const MAX_PARTIES = 4;

/** All that decides a run, and how far into it the reader is. */
export interface Script {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly moves: readonly Move[];
  readonly step: number;
}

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

function formatMove({ step, waitMs, verb, party, what }: Move): string {
  return [step, waitMs, verb, party, what].join('_');
}

function parseMove(text: string): Move {
  const [step, waitMs, verb, party = '', ...what] = text.split('_');
  return {
    step: whole("a move's step", step, MAX_STEPS),
    waitMs: whole("a move's wait", waitMs, MAX_WAIT_MS),
    verb: oneOf('a move', verb, VERBS),
    party,
    what: what.join('_'),
  };
}

/** The step comes last, so that a link which was cut short is known for one. */
export function formatLink({ scenario, seed, moves, step }: Script): string {
  const fields = new URLSearchParams({ v: String(LINK_VERSION), scenario: scenario.id });
  if (scenario.id === COUNTER_EXAMPLE) {
    fields.append('rules', scenario.rules.name);
    for (const part of scenario.cast) fields.append('party', formatPart(part));
  }
  fields.append('seed', String(seed));
  for (const move of moves) fields.append('m', formatMove(move));
  fields.append('step', String(step));
  return `#${fields.toString()}`;
}

function scriptIn(fragment: string): Script {
  if (fragment.length > MAX_LINK_CHARACTERS) {
    throw new Damage(`it is longer than ${MAX_LINK_CHARACTERS} characters`);
  }
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const version = fields.get('v');
  if (version === null) throw new Damage('it names no version');
  if (version !== String(LINK_VERSION)) {
    throw new Damage(`it is of version ${quote(version)}, and this page reads ${LINK_VERSION}`);
  }
  if (!fields.has('step')) throw new Damage('its end is missing');
  const moves = fields.getAll('m').map(parseMove);
  if (moves.some(({ step }, index) => step <= (moves[index - 1]?.step ?? -1))) {
    throw new Damage('its moves are out of order');
  }
  return {
    scenario: parseScenario(fields),
    seed: whole('the seed', fields.get('seed'), MAX_SEED),
    moves,
    step: whole('the step', fields.get('step'), MAX_STEPS),
  };
}

export function parseLink(fragment: string): Result<Script> {
  try {
    return accept(scriptIn(fragment));
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    return refuse('BAD_LINK', `This link cannot be read: ${error.message}.`);
  }
}
