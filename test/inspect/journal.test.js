import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  HEARTBEAT_ENTRIES,
  HISTORY_ENTRIES,
  MAX_HEARTBEAT_ENTRIES,
  MAX_HISTORY_ENTRIES,
} from '../../dist/inspect/history.js';
import { Journal, MAX_ENDED_ACTORS } from '../../dist/inspect/journal.js';

const state = (value, status = 'active') => ({ status, value });
const actor = (name) => ({ kind: 'actor', name, state: state({}) });
const step = (name, ...rest) => ({ kind: 'step', name, state: state(...rest) });

function addLines(journal, count, match) {
  for (let index = 0; index < count; index++) {
    journal.add({ kind: 'wire', serial: journal.position, text: journal.position, match });
  }
}

test('a reader gets just what it lacks, wherever the ring has got to', () => {
  const journal = new Journal('mini');
  for (const count of [3, HISTORY_ENTRIES - 4, 2, 0, HISTORY_ENTRIES, 1]) {
    const { position } = journal;
    addLines(journal, count);
    const { isFresh, entries } = journal.since(position);
    assert.is(isFresh, false);
    assert.equal(
      entries.map(({ text }) => text),
      Array.from({ length: count }, (_, index) => position + index),
    );
  }
});

test('a reader that is new or far behind gets the present state and a bounded history', () => {
  const journal = new Journal('mini');
  journal.add(actor('mini'));
  journal.add(step('mini', 'Placing'));
  addLines(journal, 3 * HISTORY_ENTRIES);
  for (const position of [undefined, journal.position - HISTORY_ENTRIES - 1]) {
    const { isFresh, entries } = journal.since(position);
    assert.is(isFresh, true);
    assert.equal(entries[0], { ...actor('mini'), state: state('Placing') });
    assert.is(entries.length, 1 + HISTORY_ENTRIES);
    assert.is(entries.at(-1).text, journal.position - 1);
  }
});

test('only the machines that ended last are kept, and all that still run', () => {
  const journal = new Journal('referee');
  journal.add(actor('reborn'));
  journal.add(step('reborn', 'Ended', 'done'));
  journal.add(actor('reborn'));
  const names = Array.from({ length: 50 }, (_, index) => `match-${index}`);
  for (const name of names) {
    journal.add(actor(name));
    journal.add(step(name, 'Ended', 'done'));
  }
  const namesOf = (position, wanted) =>
    journal.since(position).entries.flatMap(({ kind, name }) => (kind === wanted ? [name] : []));
  assert.equal(namesOf(undefined, 'actor'), ['reborn', ...names.slice(-MAX_ENDED_ACTORS)]);
  assert.equal(namesOf(0, 'forget'), names.slice(0, -MAX_ENDED_ACTORS));
});

function addMatch(journal, name, lines) {
  journal.add({ ...actor(name), machine: 'match' });
  addLines(journal, lines, name);
}

test('a busy match does not push out the log of an old one, which goes when it is forgotten', () => {
  const journal = new Journal('referee');
  addMatch(journal, 'match-1', 30);
  addMatch(journal, 'match-2', 2 * MAX_HISTORY_ENTRIES);
  const linesOf = (name) => journal.since().entries.filter(({ match }) => match === name).length;
  assert.equal(['match-1', 'match-2'].map(linesOf), [30, HISTORY_ENTRIES]);
  journal.add({ kind: 'forget', name: 'match-1' });
  assert.is(linesOf('match-1'), 0);
});

test('many matches share a bounded history, and each keeps its latest lines', () => {
  const journal = new Journal('referee');
  const names = Array.from({ length: 500 }, (_, index) => `match-${index}`);
  for (const name of names) addMatch(journal, name, 100);
  assert.ok(journal.history.entries().length <= MAX_HISTORY_ENTRIES);
  assert.ok(names.every((name) => journal.history.logOf(name).length >= 20));
  assert.is(journal.history.logOf('match-0').at(-1).serial, 100);
});

test('heartbeats have limits of their own, and push out nothing else', () => {
  const journal = new Journal('referee');
  const names = Array.from({ length: 10 }, (_, index) => `match-${index}`);
  for (const match of names) {
    addMatch(journal, match, 30);
    for (let index = 0; index < HISTORY_ENTRIES; index++) {
      journal.add({ kind: 'wire', serial: journal.position, match, isHeartbeat: true });
    }
    assert.ok(journal.history.logOf(match).length <= 30 + HEARTBEAT_ENTRIES);
  }
  const { history } = journal;
  assert.is(history.entries({ withHeartbeats: false }).length, 300);
  assert.ok(history.entries().length <= 300 + MAX_HEARTBEAT_ENTRIES);
  assert.is(history.logOf('match-9').at(-1).serial, journal.position - 1);
  for (const name of names) journal.add({ kind: 'forget', name });
  assert.equal(history.entries(), []);
});

test.run();
