import { required } from '../../game/result.js';
import { withoutState } from '../../inspect/playground/agenda.js';
import { formatLink, type LinkedMove } from '../../inspect/playground/link.js';
import type { Action } from '../../inspect/playground/moves.js';
import { counterExample } from '../../inspect/playground/scenarios.js';
import type { Input } from './sandbox.js';
import type { Failure } from './search.js';
import type { Step } from './steps.js';
import { localAt, type End, type World } from './world.js';

/** Here each program numbers its own connections. The playground numbers all, as they are dialled. */
interface Call {
  readonly number: number;
  readonly caller: number;
  readonly callee: number;
  /** Whether it has reached the callee's port, which in the playground is a step of its own. */
  hasKnocked?: boolean;
  isAccepted?: boolean;
}

/** Turns the steps of a trace, in order, into the playground's actions. */
class Interpreter {
  #world: World;
  readonly #calls: Call[] = [];
  readonly #byEnd = new Map<string, Call>();

  constructor(start: World) {
    this.#world = start;
    for (const { caller, callee } of start.links) this.#dial(caller, callee.host);
  }

  actionsFor({ event, next }: Step): Action[] {
    if (event.kind === 'input') {
      const actions = this.#arrival(event.host, event.input, next);
      for (const effect of localAt(this.#world, event.host).after(event.input).effects) {
        if (effect.kind !== 'dial') continue;
        const callee = next.locals.findIndex(({ host }) => host.name === effect.host);
        this.#dial({ host: event.host, connection: effect.connection }, callee);
      }
      this.#world = next;
      return actions;
    }
    this.#world = next;
    if (event.kind === 'wait') return [];
    if (event.kind === 'loss') {
      const { from, to, text } = event.datagram;
      return [this.#action('drop', to, `hear ${localAt(next, from).host.name} ${text}`)];
    }
    const end = event.link.caller.connection ? event.link.caller : event.link.callee;
    const verb = event.kind === 'cut' ? 'cut' : 'mute';
    return [this.#action(verb, end.host, String(this.#callAt(end).number))];
  }

  #arrival(host: number, input: Input, next: World): Action[] {
    const now = (what: string): Action[] => [this.#action('now', host, what)];
    switch (input.kind) {
      case 'wait':
        return [];
      case 'timer': {
        const renumber = (id: string): string =>
          String(this.#callAt({ host, connection: Number(id) }).number);
        return now(withoutState(input.name).replace(/(?<=#)\d+/, renumber));
      }
      case 'datagram':
        return now(`hear ${input.host} ${input.text}`);
      case 'prompt': {
        const [, cell] = input.name.split('aims at ');
        if (cell) return [this.#action('fire', host, cell)];
        if (input.name.startsWith('presses')) return [this.#action('quit', host, '')];
        return now(input.name.startsWith('places') ? 'place' : 'port');
      }
      case 'line':
      case 'closed':
        return now(`read ${this.#callAt({ ...input, host }).number}`);
      case 'connected':
      case 'refused': {
        const call = this.#callAt({ ...input, host });
        return [...this.#knock(call), ...now(`answer ${call.number}`)];
      }
      case 'accepted': {
        const call = this.#waitingCall(host, input, next);
        call.isAccepted = true;
        this.#byEnd.set(`${host} ${input.connection}`, call);
        return [...this.#knock(call), ...now(`accept ${call.number}`)];
      }
    }
  }

  /** One caller may have several calls waiting, if it gave the earlier ones up. */
  #waitingCall(host: number, input: { host: string; connection: number }, next: World): Call {
    const from = next.locals.findIndex((local) => local.host.name === input.host);
    const waiting = this.#world.links.filter(
      ({ caller, callee }) =>
        caller.host === from && callee.host === host && callee.phase === 'opening',
    );
    const taken = next.links.find(
      ({ callee }) => callee.host === host && callee.connection === input.connection,
    );
    const { caller } = required(
      waiting.find((link) => link.caller === taken?.caller) ?? waiting[0],
    );
    if (caller.connection) return this.#callAt(caller);
    const held = waiting.flatMap((link) =>
      link.caller.connection ? this.#callAt(link.caller) : [],
    );
    const givenUp = waiting.map((link) => link.caller).filter(({ connection }) => !connection);
    const calls = this.#calls.filter(
      (call) =>
        call.caller === from &&
        call.callee === host &&
        call.hasKnocked &&
        !call.isAccepted &&
        !held.includes(call),
    );
    return required(calls.at(givenUp.indexOf(caller) - givenUp.length));
  }

  #dial({ host, connection }: Pick<End, 'host' | 'connection'>, callee: number): void {
    const call = { number: this.#calls.length + 1, caller: host, callee };
    this.#calls.push(call);
    this.#byEnd.set(`${host} ${connection}`, call);
  }

  #knock(call: Call): Action[] {
    if (call.hasKnocked) return [];
    call.hasKnocked = true;
    return [this.#action('now', call.callee, `dial ${call.number}`)];
  }

  #callAt({ host, connection }: Pick<End, 'host' | 'connection'>): Call {
    return required(this.#byEnd.get(`${host} ${connection}`));
  }

  #action(verb: Action['verb'], host: number, what: string): Action {
    return { verb, party: localAt(this.#world, host).host.name, what };
  }
}

/** The fragment of a playground link that makes the same steps, and opens at the last. */
export function playgroundLink({ start, steps }: Pick<Failure, 'start' | 'steps'>): string {
  const hosts = start.locals.map(({ host }) => host);
  const cast = hosts.map(({ name, program }) => ({ name, ...required(program.part) }));
  const interpreter = new Interpreter(start);
  const moves: LinkedMove<null>[] = [];
  let waitMs = 0;
  const add = (action: Action): void => {
    moves.push({ ...action, place: null, waitMs });
    waitMs = 0;
  };
  // Here the referee's port is open from the start.
  for (const { name, role } of cast) {
    if (role === 'referee') add({ verb: 'now', party: name, what: 'port' });
  }
  for (const step of steps) {
    if (step.event.kind === 'wait') waitMs += step.event.ms;
    interpreter.actionsFor(step).forEach(add);
  }
  const scenario = counterExample(required(hosts[0]).program.rules, cast);
  return formatLink({ scenario, seed: 0, moves, opens: { moves: moves.length, place: null } });
}
