import { createActor, fromCallback, type Actor } from 'xstate';
import { pick } from '../game/random.js';
import { MINI, MINI_SHIP } from '../game/rules.js';
import { placements } from '../game/ship.js';
import { openCells } from '../game/shot.js';
import { miniServices } from '../io/network/mini-services.js';
import type { Network } from '../io/network/network.js';
import { lobbyServices } from '../io/network/referee-services.js';
import { wiretap } from '../io/network/wiretap.js';
import { miniMachine } from '../machines/mini/machine.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import type { matchMachine } from '../machines/referee/match.js';
import type { CaptainService } from '../machines/services.js';
import { randomCrowd } from './faults.js';
import { MiniAuditor } from './mini-auditor.js';
import { joinAsRogue, visit } from './strangers.js';
import type { World } from './world.js';

const REFEREE = { host: '10.0.0.100', port: 4444 };
const START_SPREAD_MS = 3000;
/** `PING` and `PONG`, or pieces of them. */
const HEARTBEAT = /^[PIONG\n]*$/;
/** Longer than every timeout, one after the other. */
const SETTLED_MS = 180_000;

/** A player who takes a while, and now and then types nonsense. */
function typist(world: World): CaptainService {
  const { random } = world;
  const thinkingMs = pick([0, 300, 8000], random);
  return fromCallback(({ input: { wants, view }, sendBack }) => {
    if (wants === 'questions') return undefined;
    const choices =
      wants === 'ship'
        ? placements(MINI, MINI_SHIP.length)
        : openCells(MINI.size, view.theirs.shots).map((cell) => [cell]);
    const text = random() < 0.05 ? 'Z9' : pick(choices, random).join(' ');
    return world.within(thinkingMs, () => sendBack({ type: 'line', text }));
  });
}

/** A referee serves a crowd, whose connections drop and resume. */
export function simulateMini(world: World, match: typeof matchMachine): void {
  const { random, lan, clock } = world;
  const crowd = randomCrowd(random);
  const forever = crowd > 3 || random() < 0.5;
  const rooms = forever ? pick([[''], ['', 'den']], random) : [''];
  const auditor = new MiniAuditor(world);
  let secrets = 0;
  const network = wiretap(lan.attach(REFEREE.host), auditor);
  const referee = lobbyMachine.provide(
    lobbyServices(network, { newSecret: () => `secret${++secrets}`, match }),
  );
  const lobby = createActor(referee, {
    input: { at: REFEREE, forever, graceMs: pick([0, 2000, 30_000], random) },
    clock,
  });
  const error = (thrown: unknown): void =>
    world.expect(false, `no machine throws: ${String(thrown)}`);
  lobby.subscribe({ error });
  lobby.start();

  const clients: Actor<typeof miniMachine>[] = [];
  const open = new Set<number>();
  let lastBusyMs = 0;
  // The heartbeat's own bytes can bring a cut about, and then there is more to come.
  const hasSettled = (): boolean =>
    clock.now() > lastBusyMs + SETTLED_MS && ![...open].some((connection) => lan.isCut(connection));
  function addClient(attached: Network, room: string): void {
    const connections = new Set<number>();
    let seatConnection = 0;
    const network = wiretap(attached, {
      record({ connection = 0, bytes }) {
        if (!HEARTBEAT.test(bytes)) lastBusyMs = clock.now();
        open.add(connection);
        seatConnection = lan.otherEnd(connection).connection;
        world.expect(connections.add(connection).size === 1, 'no client is in two games');
      },
      closed(connection) {
        connections.delete(connection);
        open.delete(connection);
        lastBusyMs = clock.now();
      },
    });
    const machine = miniMachine.provide({
      actors: { ...miniServices(network).actors, captain: typist(world) },
    });
    const actor = createActor(machine, {
      input: { referee: REFEREE, room, pings: random() < 0.5 },
      clock,
    });
    actor.subscribe({ next: ({ context }) => auditor.checkClient(seatConnection, context), error });
    clients.push(actor.start());
  }

  for (let index = 0; index < crowd; index++) {
    const network = lan.attach(`10.0.0.${index + 1}`);
    const room = pick(rooms, random);
    const isRogue = random() < 0.1;
    world.within(START_SPREAD_MS, () => {
      if (isRogue) joinAsRogue(world, network, REFEREE, room);
      else addClient(network, room);
    });
    if (random() < 0.1) world.within(START_SPREAD_MS, () => visit(world, network, REFEREE));
  }
  clock.advance(START_SPREAD_MS);

  // When nothing happens but the heartbeat, whoever is still there must be alone in a room.
  world.runUntil(() => clock.pendingTimers === 0 || hasSettled());
  const left = clients.filter((client) => client.getSnapshot().status === 'active');
  const { bookings } = lobby.getSnapshot().context;
  const waiting = bookings.filter(({ freeSeats }) => freeSeats.length > 0);
  const isHalted = lobby.getSnapshot().status === 'done';
  world.expect(left.length === (isHalted ? 0 : waiting.length), 'every run ends');
  world.expect(isHalted || bookings.length === waiting.length, 'a match is forgotten when it ends');

  lobby.send({ type: 'halt' });
  world.runUntil(() => left.every((client) => client.getSnapshot().status === 'done'));
  for (const client of clients) {
    const { ending, failure } = client.getSnapshot().context;
    world.expect(
      ending !== null || /^[A-Z][ -~]+\.$/.test(failure?.reason ?? ''),
      'a run ends in a result or a clear error',
    );
    const isExcused =
      world.faults.cutRate + world.faults.refusalRate > 0 ||
      failure?.code === 'REFUSED' ||
      !forever;
    world.expect(ending !== null || isExcused, 'only a lost connection fails a game');
  }
  world.expectNothingOpen();
}
