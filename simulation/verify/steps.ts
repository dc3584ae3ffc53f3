import { required } from '../../game/result.js';
import type { Input } from './sandbox.js';
import {
  afterInput,
  closedEnd,
  isListenedFor,
  localAt,
  OTHER,
  SIDES,
  withLink,
  type Datagram,
  type End,
  type Faults,
  type Link,
  type Side,
  type World,
} from './world.js';

export type Event =
  | { readonly kind: 'input'; readonly host: number; readonly input: Input }
  | { readonly kind: 'loss'; readonly datagram: Datagram }
  | { readonly kind: 'cut' | 'silent'; readonly link: Link }
  | { readonly kind: 'wait'; readonly ms: number };

export interface Step {
  readonly event: Event;
  readonly next: World;
  readonly isFault: boolean;
}

/** `free` timers fire in any order, whatever their delays. `punctual` ones fire when they are due. */
export type Timing = 'free' | 'punctual';

export interface Schedule {
  readonly timing: Timing;
  /** Lines that it would change nothing to read later, so no other order is tried. */
  readonly isReadAtOnce?: (text: string) => boolean;
}

/** Everything that can happen next. */
export function stepsFrom(world: World, { timing, isReadAtOnce }: Schedule): Step[] {
  const urgent = isReadAtOnce && urgentStep(world, isReadAtOnce);
  if (urgent) return [urgent];
  const steps: Step[] = [];
  for (const datagram of world.datagrams) steps.push(...datagramSteps(world, datagram));
  for (const link of world.links) steps.push(...linkSteps(world, link));
  for (const [
    host,
    {
      handles,
      host: { program },
    },
  ] of world.locals.entries()) {
    for (const name of handles.prompts) {
      const input = { kind: 'prompt', name } as const;
      if (program.whims?.includes(name)) steps.push(...whimSteps(world, host, input));
      else steps.push(give(world, host, input));
    }
    for (const { name, leftMs } of handles.timers) {
      const input = { kind: 'timer', name } as const;
      if (timing === 'free') steps.push(...freeTimerSteps(world, host, input));
      else if (leftMs === 0) steps.push(give(world, host, input));
    }
  }
  const isIdle = timing === 'punctual' && steps.every(({ isFault }) => isFault);
  return isIdle ? [...steps, ...waitSteps(world)] : steps;
}

function give(world: World, host: number, input: Input, isFault = false): Step {
  return { event: { kind: 'input', host, input }, next: afterInput(world, host, input), isFault };
}

function urgentStep(world: World, isReadAtOnce: (text: string) => boolean): Step | undefined {
  for (const link of world.links) {
    for (const side of SIDES) {
      const arrival = arrivalAt(world, link, side);
      if (arrival?.input.kind === 'line' && isReadAtOnce(arrival.input.text))
        return give(withLink(world, link, arrival.change), link[side].host, arrival.input);
    }
  }
  return undefined;
}

function whimSteps(world: World, host: number, input: Input): Step[] {
  const { whims } = world.faultsLeft;
  if (whims === 0) return [];
  return [give(whims ? spend(world, 'whims', false) : world, host, input, true)];
}

function spend(world: World, fault: keyof Faults, disturbs: boolean): World {
  const faultsLeft = { ...world.faultsLeft, [fault]: required(world.faultsLeft[fault]) - 1 };
  return { ...world, faultsLeft, isDisturbed: world.isDisturbed || disturbs };
}

function datagramSteps(world: World, datagram: Datagram): Step[] {
  const { from, to, text } = datagram;
  const rest = { ...world, datagrams: world.datagrams.filter((each) => each !== datagram) };
  const steps = [give(rest, to, { kind: 'datagram', host: localAt(world, from).host.name, text })];
  if (world.faultsLeft.losses > 0)
    steps.push({
      event: { kind: 'loss', datagram },
      next: spend(rest, 'losses', false),
      isFault: true,
    });
  return steps;
}

function linkSteps(world: World, link: Link): Step[] {
  const steps: Step[] = [];
  for (const side of SIDES) {
    const arrival = arrivalAt(world, link, side);
    if (arrival)
      steps.push(give(withLink(world, link, arrival.change), link[side].host, arrival.input));
  }
  const { host, testimony } = localAt(world, link.caller.host);
  const isUp = link.health === 'sound' && SIDES.every((side) => link[side].phase !== 'opening');
  if (!isUp || host.isSpared) return steps;
  if (world.faultsLeft.cuts > 0) steps.push(sever(world, link, 'cut'));
  // The heartbeat promises nothing before its first answer.
  if (world.faultsLeft.silences > 0 && testimony.isSettled)
    steps.push(sever(world, link, 'silent'));
  return steps;
}

function sever(world: World, link: Link, health: 'cut' | 'silent'): Step {
  const [caller, callee] = SIDES.map((side): End => ({ ...link[side], inbox: [] }));
  const severed = withLink(world, link, { caller, callee, health });
  const next = spend(severed, health === 'cut' ? 'cuts' : 'silences', true);
  return { event: { kind: health, link }, next, isFault: true };
}

/** TCP keeps the order, so at most one thing can reach an end next. */
function arrivalAt(
  world: World,
  link: Link,
  side: Side,
): { input: Input; change: Partial<Link> } | undefined {
  const [near, far] = [link[side], link[OTHER[side]]];
  const { connection } = near;
  const host = localAt(world, far.host).host.name;
  if (near.phase === 'closed') return undefined;
  if (near.phase === 'open') {
    const [text, ...inbox] = near.inbox;
    if (text)
      return { input: { kind: 'line', connection, text }, change: { [side]: { ...near, inbox } } };
    const isOver = link.health === 'cut' || (link.health === 'sound' && far.phase === 'closed');
    if (!isOver) return undefined;
    return { input: { kind: 'closed', connection, host }, change: { [side]: closedEnd(near) } };
  }
  if (side === 'callee') {
    if (!isListenedFor(world, link)) return undefined;
    const { nextConnection } = localAt(world, near.host).handles;
    const callee: End = { ...near, phase: 'open', connection: nextConnection };
    return { input: { kind: 'accepted', connection: nextConnection, host }, change: { callee } };
  }
  if (far.phase === 'opening' && !isListenedFor(world, link)) {
    const change = { caller: closedEnd(near), callee: closedEnd(far) };
    return { input: { kind: 'refused', connection, host }, change };
  }
  return {
    input: { kind: 'connected', connection, host },
    change: { caller: { ...near, phase: 'open' } },
  };
}

function freeTimerSteps(world: World, host: number, input: Input): Step[] {
  const busyLinks = world.links.filter(
    (link) =>
      SIDES.some((side) => link[side].host === host) &&
      SIDES.some((side) => arrivalAt(world, link, side)),
  );
  const isRace =
    busyLinks.length > 0 || world.datagrams.some(({ from, to }) => from === host || to === host);
  if (!isRace) return [give(world, host, input)];
  if (world.faultsLeft.races === 0) return [];
  return [give(spend(world, 'races', busyLinks.length > 0), host, input, true)];
}

/** Nothing else can happen, so time passes until the next timer is due. */
function waitSteps(world: World): Step[] {
  const ms = Math.min(
    ...world.locals.flatMap(({ handles }) => handles.timers.map((each) => each.leftMs)),
  );
  if (ms === Infinity) return [];
  const event = { kind: 'wait', ms } as const;
  const next = world.locals.reduce((before, _, host) => afterInput(before, host, event), world);
  return [{ event, next, isFault: false }];
}
