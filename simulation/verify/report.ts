import { pageFile } from '../../inspect/page-file.js';
import { statePath } from '../../inspect/state-name.js';
import type { LocalState } from './local-state.js';
import { playgroundLink } from './playground-link.js';
import type { Effect, Input } from './sandbox.js';
import type { Failure, Model, Verdict } from './search.js';
import type { Event } from './steps.js';
import { localAt, type World } from './world.js';

/** What every model leaves out. */
export const ABSTRACTIONS = [
  'Every shot is on a 2x2 board, a connection carries whole lines, each program has a host of its',
  'own, and at most one copy of a datagram is in flight to each open socket. A race is a timer that',
  'fires while something to or from its own program is in flight. See docs/verify.md.',
].join('\n');

function standingOf({ host, values, outcome }: LocalState): string {
  return `${host.name} is in ${values.map(statePath).join(' and ')}${outcome ? ` (${outcome.result})` : ''}`;
}

function inWords(event: Input | Effect): string {
  switch (event.kind) {
    case 'prompt':
      return event.name;
    case 'timer':
      return `times out (${event.name})`;
    case 'wait':
      return `waits ${event.ms} ms`;
    case 'datagram':
      return `hears ${event.text} from ${event.host}`;
    case 'broadcast':
      return `broadcasts ${event.text}`;
    case 'dial':
      return `dials ${event.host} as #${event.connection}`;
    case 'accepted':
      return `accepts ${event.host} as #${event.connection}`;
    case 'connected':
    case 'refused':
    case 'closed':
      return `finds #${event.connection} to ${event.host} ${event.kind}`;
    case 'line':
      return `reads ${event.text} on #${event.connection}`;
    case 'write':
      return `writes ${event.text} on #${event.connection}`;
    case 'close':
      return `closes #${event.connection}`;
  }
}

function eventInWords(before: World, event: Event): string {
  const name = (host: number): string => localAt(before, host).host.name;
  switch (event.kind) {
    case 'wait':
      return `${event.ms} ms pass`;
    case 'loss':
      return `${event.datagram.text} is lost on its way to ${name(event.datagram.to)}`;
    case 'cut':
    case 'silent':
      return `the connection from ${name(event.link.caller.host)} to ${name(event.link.callee.host)} is ${event.kind}`;
    case 'input': {
      const { effects } = localAt(before, event.host).after(event.input);
      return `${name(event.host)} ${[event.input, ...effects].map(inWords).join(', ')}`;
    }
  }
}

/** One line for each event: who, what, and what they did about it. */
export function traceOf({ start, steps }: Failure): string[] {
  return steps.map(({ event }, index) => eventInWords(steps[index - 1]?.next ?? start, event));
}

function boundsOf({ faults: { losses, cuts, silences, races }, timing }: Model): string {
  const timers =
    timing === 'punctual'
      ? 'timers fire when due, and time passes only when nothing else can happen'
      : `races: ${races === Infinity ? 'any number' : races}; timers fire in any order`;
  return `lost datagrams: ${losses}; cut connections: ${cuts}; silent ones: ${silences}; ${timers}`;
}

export function reportOf(model: Model, { states, failure }: Verdict): string {
  const lines = [`${model.name}: ${states} states`, boundsOf(model), model.game];
  if (failure) {
    const { locals } = failure.steps.at(-1)?.next ?? failure.start;
    lines.push(
      `FAILED: ${failure.property}`,
      ...traceOf(failure).map((line, index) => `${String(index + 1).padStart(3)}. ${line}`),
      ...locals.map(standingOf),
    );
    if (!model.hasNoLink)
      lines.push(`In the playground: ${pageFile('playground').href}${playgroundLink(failure)}`);
  }
  return lines.join('\n  ');
}
