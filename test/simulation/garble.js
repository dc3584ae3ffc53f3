import { emit, enqueueActions } from 'xstate';
import { matchMachine } from '../../dist/machines/referee/match.js';

/** The referee's match, but with `edit(lines, context)` applied to all that one action writes. */
export function garbling(name, edit) {
  const { collect, event } = matchMachine.implementations.actions[name];
  const garbled = (sent, { context }) => ({ ...sent, lines: edit(sent.lines, context) });
  const action = collect
    ? enqueueActions((step, params) => {
        const emitGarbled = (sent) => step.enqueue.emit(garbled(sent, step));
        collect({ ...step, enqueue: { ...step.enqueue, emit: emitGarbled } }, params);
      })
    : emit((step) => garbled(event(step), step));
  return matchMachine.provide({ actions: { [name]: action } });
}

export const without = (type) => (lines) => lines.filter((line) => line.type !== type);

export const changing = (type, change) => (lines) =>
  lines.map((line) => (line.type === type ? { ...line, ...change(line) } : line));

export const withShipOf1 = (lines, { game }) => [
  ...lines,
  ...(game.fleets[1] ?? []).map(({ cells }) => ({ type: 'REVEAL', cells })),
];
