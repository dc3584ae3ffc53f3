import { isDeepStrictEqual } from 'node:util';
import { createActor, fromCallback, type Actor } from 'xstate';
import { pick, randomBelow } from '../game/random.js';
import { CLASSIC } from '../game/rules.js';
import { randomFleet, type Fleet } from '../game/ship.js';
import { openCells, wasFiredAt, type Shot } from '../game/shot.js';
import { classicServices } from '../io/network/classic-services.js';
import type { Network } from '../io/network/network.js';
import { wiretap } from '../io/network/wiretap.js';
import type { peerMachine } from '../machines/classic/machine.js';
import type { CaptainService } from '../machines/player/orders.js';
import type { ConnectionId } from '../machines/services.js';
import type { WireRecord } from '../protocol/trace.js';
import { isReliable, randomCrowd } from './faults.js';
import { pester } from './strangers.js';
import type { World } from './world.js';

const BROADCAST = { host: '10.0.0.255', port: 4000 };
// Written out here, so that a fault in our own codec cannot excuse itself.
const SPECIFIED =
  /^(?:(FIRE|MISS|HIT):([A-J](?:10|[1-9]))|(SUNK|GAME OVER):([A-J](?:10|[1-9])):[A-Za-z ]+)\n$/;

interface Client {
  readonly fleet: Fleet;
  readonly actor: Actor<typeof peerMachine>;
  connection?: ConnectionId;
  opponent?: Client;
}

/** Follows the order of the messages on one connection, as they are written. */
interface Conversation {
  lastShooter?: Client;
  awaitedCell?: string;
}

function checkWrite(world: World, conversation: Conversation, writer: Client, bytes: string): void {
  const [, type, cell, , sunkCell] = SPECIFIED.exec(bytes) ?? [];
  world.expect((cell ?? sunkCell) !== undefined, 'only the specified forms are sent');
  if (type === 'FIRE') {
    const isDue = conversation.lastShooter
      ? conversation.lastShooter !== writer
      : writer.actor.getSnapshot().context.player === 1;
    world.expect(isDue && !conversation.awaitedCell, 'turns alternate');
    conversation.lastShooter = writer;
    conversation.awaitedCell = cell;
  } else {
    const isAsked =
      conversation.lastShooter !== writer && conversation.awaitedCell === (cell ?? sunkCell);
    world.expect(isAsked, 'no ship leaks: only a cell that was fired at is spoken of');
    conversation.awaitedCell = undefined;
  }
}

function checkAgreement(world: World, { actor, opponent }: Client): void {
  const { fired } = actor.getSnapshot().context;
  const shot = fired.at(-1);
  if (!shot) return;
  const theirs = opponent?.actor.getSnapshot().context.received[fired.length - 1];
  // A cut may take the end of the last ship's name, and still leave the result clear.
  const heard = shot.result === 'gameOver' ? { ...shot, ship: theirs?.ship } : shot;
  world.expect(isDeepStrictEqual(heard, theirs), 'both sides agree on every shot');
  const isOnShip = opponent?.fleet.some((ship) => ship.cells.includes(shot.cell));
  world.expect(isOnShip === (shot.result !== 'miss'), 'answers are true');
}

function checkEnding(world: World, { actor, opponent, fleet }: Client): void {
  const { output } = actor.getSnapshot();
  const theirs = opponent?.actor.getSnapshot().output?.result;
  if (output?.result === 'won') world.games.push(fleet.length === CLASSIC.fleet.length);
  if (output?.result === 'won') world.expect(theirs === 'lost', 'both sides agree on the winner');
  if (output?.result === 'lost') world.expect(theirs !== 'lost', 'both sides agree on the winner');
  if (output?.result !== 'failed') return;
  world.expect(/^[A-Z][ -~]+\.$/.test(output.reason), 'an error is one clear sentence');
  world.expect(world.faults.cutRate > 0, 'only a cut connection fails a game');
}

/** It peeks at the other fleet most of the time, which keeps games short. */
function captain(world: World, target: () => Fleet | undefined): CaptainService {
  function choose(shots: readonly Shot[]): string {
    const afloat = target()
      ?.flatMap((ship) => ship.cells)
      .find((cell) => !wasFiredAt(cell, shots));
    return afloat && world.random() < 0.9
      ? afloat
      : pick(openCells(CLASSIC.size, shots), world.random);
  }
  const thinkingMs = pick([0, 50, 5000], world.random);
  return fromCallback(({ input: { wants, view }, sendBack }) =>
    wants === 'shot'
      ? world.within(thinkingMs, () => sendBack({ type: 'shoot', text: choose(view.theirs.shots) }))
      : undefined,
  );
}

/** A crowd of classic clients find each other and play. */
export function simulateClassic(world: World, machine: typeof peerMachine): void {
  const { random, lan, clock } = world;
  const crowd = randomCrowd(random);
  const machines = pick([1, 3, crowd], random);
  // A narrow range makes clients draw the same port, on one machine or on two.
  const portRange = pick([2, 1001], random);
  const startSpreadMs = pick([0, 0, 100, 1500, 40_000], random);
  // A crowd is here to test the pairing, so its fleets have one ship and its games are brief.
  const isBrief = crowd > 3 || random() < 0.7;
  const clients = new Map<Network, Client>();
  const conversations = new Map<ConnectionId, Conversation>();
  let announcements = 0;
  let running = crowd;

  function addClient(host: string): void {
    const attached = lan.attach(host);
    const record = ({ direction, connection, bytes }: WireRecord): void => {
      if (direction === 'in') return;
      if (connection === undefined) {
        announcements++;
        world.expect(/^NEW PLAYER:(5\d{3}|6000)$/.test(bytes), 'only the specified forms are sent');
        return;
      }
      // Such a write reaches nobody. It may answer A1, when the cut took the 0 off a first FIRE:A10.
      if (lan.isCut(connection)) return;
      const key = Math.min(connection, lan.otherEnd(connection).connection);
      const conversation = conversations.get(key) ?? {};
      conversations.set(key, conversation);
      checkWrite(world, conversation, client, bytes);
    };
    const tapped = wiretap(attached, { record, closed: () => (client.connection = undefined) });
    const read: Network['read'] = (connection, handlers) => {
      world.expect(client.connection === undefined, 'no client is in two games');
      client.connection = connection;
      client.opponent = clients.get(lan.otherEnd(connection).owner);
      tapped.read(connection, handlers);
    };
    const fleet = randomFleet(CLASSIC, random).slice(isBrief ? -1 : 0);
    const actors = {
      ...classicServices({ ...tapped, read }).actors,
      captain: captain(world, () => client.opponent?.fleet),
    };
    const meeting = { by: 'search', ...BROADCAST } as const;
    const input = { meeting, fleet, gamePort: 5000 + randomBelow(portRange, random) };
    const actor = createActor(machine.provide({ actors }), { input, clock });
    const client: Client = { fleet, actor };
    clients.set(attached, client);
    actor.subscribe({
      next: () => checkAgreement(world, client),
      error: (error) => world.expect(false, `no machine throws: ${String(error)}`),
      complete: () => running--,
    });
    actor.start();
  }

  for (let index = 0; index < crowd; index++) {
    world.within(startSpreadMs, () => addClient(`10.0.0.${1 + (index % machines)}`));
  }
  const stopPestering =
    random() < 0.25 ? pester(world, lan.attach('10.0.0.200'), BROADCAST) : undefined;

  // One client may be left over, with nobody to play.
  const isSearching = ({ actor }: Client): boolean => actor.getSnapshot().matches('Searching');
  world.runUntil(() => running === 0 || (running === 1 && [...clients.values()].some(isSearching)));
  if (crowd === 2 && isReliable(world.faults) && !stopPestering) {
    world.expect(announcements <= 2, 'a tie is settled without a third announcement');
  }
  for (const client of clients.values()) checkEnding(world, client);
  for (const { actor } of clients.values()) actor.stop();
  stopPestering?.();
  world.expectNothingOpen();
}
