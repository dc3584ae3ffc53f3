// This folder holds what the releases promised. It reaches the product only as a user can, through
// dist/index.js, the programs and their files. When one of its tests fails, change the product and
// not the test. The files in samples/ were written by release 968c6cf, and are never made again.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { createActor, fromCallback, SimulatedClock } from 'xstate';

export const words = (text) => text.trim().split(/\s+/);

export const sample = (...path) => join('test/released/samples', ...path);
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const FLEET = Object.entries({
  'Aircraft Carrier': 'A1 A2 A3 A4 A5',
  Battleship: 'B1 B2 B3 B4',
  Cruiser: 'C1 C2 C3',
  Submarine: 'D1 D2 D3',
  'Patrol Boat': 'E1 E2',
}).map(([name, cells]) => ({ name, cells: words(cells) }));

/** Every cell of a grid, in reading order. */
export const cellsOf = (size) =>
  [...'ABCDEFGHIJ'.slice(0, size)].flatMap((row) =>
    Array.from({ length: size }, (_, column) => `${row}${column + 1}`),
  );

/** The answers to the 17 shots that sink `FLEET`, in order. */
export const SINKING = FLEET.flatMap(({ name, cells }) =>
  cells.map((cell) => {
    if (cell !== cells.at(-1)) return { type: 'HIT', cell };
    return { type: cell === 'E2' ? 'GAME OVER' : 'SUNK', cell, ship: name };
  }),
);

/** A client ignores lines that it does not know, so a referee may come to say more than these. */
export const REFEREE_LINE = /^(SEAT|PLACED|TURN|HIT|MISS|GAME OVER|REVEAL|ERROR|AWAY|BACK)\b/;

function fieldsOf(actual, model) {
  if (!actual || !model || typeof actual !== 'object' || typeof model !== 'object') return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => fieldsOf(item, model[index]));
  return Object.fromEntries(
    Object.keys(model).map((key) => [key, fieldsOf(actual[key], model[key])]),
  );
}

/** Like `assert.equal`, but objects may have gained fields. Lists may not have gained items. */
export function assertFields(actual, released, message) {
  assert.equal(fieldsOf(actual, released), released, message);
}

export function assertIncludes(actual, released) {
  assert.equal(
    released.filter((name) => !actual.includes(name)),
    [],
    'released, and now missing',
  );
}

/** A service that keeps its inputs and commands, and whose `report` sends an event back. */
export function fake() {
  const service = { inputs: [], commands: [], running: 0 };
  service.logic = fromCallback(({ input, receive, sendBack }) => {
    service.inputs.push(input);
    service.report = sendBack;
    service.running++;
    receive((command) => service.commands.push(command));
    return () => service.running--;
  });
  return service;
}

/**
 * Starts a machine on a simulated clock, with a fake for each service that is named. `walk` takes
 * pairs of a step (an event, or milliseconds to wait) and the path of the state that it leads to.
 */
export function drive(machine, input, services = []) {
  const fakes = Object.fromEntries(services.map((name) => [name, fake()]));
  const actors = Object.fromEntries(services.map((name) => [name, fakes[name].logic]));
  const clock = new SimulatedClock();
  const actor = createActor(services.length > 0 ? machine.provide({ actors }) : machine, {
    input,
    clock,
  });
  const emitted = [];
  actor.on('*', (event) => emitted.push(event));
  actor.start();
  const now = () => actor.getSnapshot();
  // A released state may gain states inside it, which `matches` allows.
  const isIn = (path, step = 'the start') =>
    assert.ok(
      now().matches(path),
      `${JSON.stringify(step)} led to ${JSON.stringify(now().value)}, not ${path}`,
    );
  function walk(...steps) {
    for (const [step, path] of steps) {
      if (typeof step === 'number') clock.increment(step);
      else actor.send(step);
      isIn(path, step);
    }
  }
  const send = (...events) => events.forEach((event) => actor.send(event));
  return { ...fakes, emitted, now, isIn, send, walk };
}

/** A game in line mode: how many shots it had, a hash of them, and its results. */
export function gameOf(stdout) {
  const shots = stdout.match(/^.* fired at .*/gm) ?? [];
  const hash = createHash('sha256').update(shots.join('\n')).digest('hex').slice(0, 12);
  return [shots.length, hash, ...(stdout.match(/^(You won|You lost|Score:).*/gm) ?? [])];
}
