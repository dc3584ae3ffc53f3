import { required } from '../../game/result.js';
import { LocalState, type Host, type LocalStep } from './local-state.js';
import type { Effect, Input } from './sandbox.js';

/** How many of each fault one run may have. */
export interface Faults {
  readonly losses: number;
  readonly cuts: number;
  /** Cuts that neither end is told of. */
  readonly silences: number;
  /** Timers that fire while something to or from their own program is still in flight. */
  readonly races: number;
  /** What all the programs together may do on a whim. Without it, there is no bound. */
  readonly whims?: number;
}

export const NO_FAULTS: Faults = { losses: 0, cuts: 0, silences: 0, races: 0 };

export interface Datagram {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** One end of a TCP connection. Either end may be the first to learn that it is open. */
export interface End {
  readonly host: number;
  readonly phase: 'opening' | 'open' | 'closed';
  /** Its number in its own program, or 0 when it has none. */
  readonly connection: number;
  readonly inbox: readonly string[];
}

export interface Link {
  readonly caller: End;
  readonly callee: End;
  readonly port: number;
  readonly health: 'sound' | 'cut' | 'silent';
}

/**
 * Every program, and all that is in flight between them. Hosts are indexes into `locals`. Links and
 * datagrams are sorted by host, so that the order in which they began makes no new state.
 */
export interface World {
  readonly locals: readonly LocalState[];
  readonly links: readonly Link[];
  readonly datagrams: readonly Datagram[];
  readonly faultsLeft: Faults;
  /** Whether a connection has been cut, or been slower than a timer. Only that excuses a failure. */
  readonly isDisturbed: boolean;
}

export type Side = 'caller' | 'callee';
export const SIDES = ['caller', 'callee'] as const;
export const OTHER = { caller: 'callee', callee: 'caller' } as const;

export function startWorld(hosts: readonly Host[], faultsLeft: Faults): World {
  const starts = hosts.map((host) => LocalState.start(host));
  const locals = starts.map(({ state }) => state);
  const world: World = { locals, links: [], datagrams: [], faultsLeft, isDisturbed: false };
  return starts.reduce((before, step, host) => afterLocalStep(before, host, step), world);
}

const codes = new Map<string | number, number>();

/** Numbers values as they come, from 1, so that 0 can end a list. */
function codeOf(value: string | number): number {
  let code = codes.get(value);
  if (!code) codes.set(value, (code = codes.size + 1));
  return code;
}

/** Most of the search's time goes here, so a key is packed into 16-bit units and not written out. */
export function keyOf({ locals, links, datagrams, faultsLeft, isDisturbed }: World): string {
  const { losses, cuts, silences, races, whims = 0 } = faultsLeft;
  const units = [losses, cuts, silences, codeOf(races), whims, Number(isDisturbed), links.length];
  for (const { id } of locals) units.push(id >> 16, id & 0xffff);
  for (const { caller, callee, port, health } of links) {
    units.push(port, codeOf(health));
    for (const { host, phase, connection, inbox } of [caller, callee])
      units.push(host, codeOf(phase), connection, ...inbox.map(codeOf), 0);
  }
  for (const { from, to, text } of datagrams) units.push(from, to, codeOf(text));
  return String.fromCharCode(...units);
}

export function localAt({ locals }: World, host: number): LocalState {
  return required(locals[host]);
}

export function isListenedFor(world: World, { callee, port }: Link): boolean {
  return localAt(world, callee.host).handles.port === port;
}

export function withLink(world: World, link: Link, change: Partial<Link>): World {
  return {
    ...world,
    links: world.links.map((each) => (each === link ? { ...link, ...change } : each)),
  };
}

export function closedEnd({ host }: End): End {
  return { host, phase: 'closed', connection: 0, inbox: [] };
}

/** Gives one program one input, and puts what it sends in flight. */
export function afterInput(world: World, host: number, input: Input): World {
  return afterLocalStep(world, host, localAt(world, host).after(input));
}

function afterLocalStep(before: World, host: number, { state, effects }: LocalStep): World {
  let world: World = { ...before, locals: before.locals.with(host, state) };
  for (const effect of effects) world = afterEffect(world, host, effect);
  const links = world.links
    .map((link) => {
      // A port that closes resets the connections that it has not yet handed over.
      const { caller, callee } = link;
      const isReset =
        callee.phase === 'opening' && caller.phase !== 'opening' && !isListenedFor(world, link);
      return isReset ? { ...link, callee: closedEnd(callee) } : link;
    })
    .filter(({ caller, callee }) => caller.phase !== 'closed' || callee.phase !== 'closed');
  const datagrams = world.datagrams.filter(({ to }) => localAt(world, to).handles.hearsDatagrams);
  return { ...world, links, datagrams };
}

function afterEffect(world: World, host: number, effect: Effect): World {
  if (effect.kind === 'broadcast') {
    // A repeat takes the place of a copy that is still in flight, or the states would never end.
    const { text } = effect;
    const others = world.datagrams.filter((each) => each.from !== host || each.text !== text);
    const copies = world.locals.map((_, to) => ({ from: host, to, text }));
    return { ...world, datagrams: [...others, ...copies].sort((a, b) => a.from - b.from) };
  }
  if (effect.kind === 'dial') {
    const peer = world.locals.findIndex((local) => local.host.name === effect.host);
    const caller: End = { host, phase: 'opening', connection: effect.connection, inbox: [] };
    const callee: End = { ...caller, host: peer, connection: 0 };
    const links: Link[] = [...world.links, { caller, callee, port: effect.port, health: 'sound' }];
    return {
      ...world,
      links: links.sort((a, b) => a.caller.host - b.caller.host || a.callee.host - b.callee.host),
    };
  }
  for (const link of world.links) {
    const side = SIDES.find(
      (each) => link[each].host === host && link[each].connection === effect.connection,
    );
    if (!side) continue;
    const [near, far] = [link[side], link[OTHER[side]]];
    if (effect.kind === 'close') {
      const isUnseen = near.phase === 'opening' && far.phase === 'opening';
      const change = { [side]: closedEnd(near), [OTHER[side]]: isUnseen ? closedEnd(far) : far };
      return withLink(world, link, change);
    }
    if (link.health !== 'sound' || far.phase === 'closed') return world;
    return withLink(world, link, { [OTHER[side]]: { ...far, inbox: [...far.inbox, effect.text] } });
  }
  return world;
}
