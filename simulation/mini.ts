import { createActor } from 'xstate';
import { pick, type Random } from '../game/random.js';
import { CLASSIC, MINI, SALVO, type Rules } from '../game/rules.js';
import type { Network } from '../io/network/network.js';
import { lobbyServices } from '../io/network/referee-services.js';
import { wiretap } from '../io/network/wiretap.js';
import type { lobbyMachine } from '../machines/referee/lobby.js';
import type { matchMachine } from '../machines/referee/match.js';
import { randomCrowd } from './faults.js';
import { MiniAuditor } from './mini-auditor.js';
import { joinAsRogue, visit, watchAsRogue } from './strangers.js';
import { startVisitor, type Visit, type Visitor } from './visitors.js';
import type { World } from './world.js';

const REFEREE = { host: '10.0.0.100', port: 4444 };
const START_SPREAD_MS = 3000;
/** `PING` and `PONG`, or pieces of them. */
const HEARTBEAT = /^[PIONG\n]*$/;
/** Longer than every timeout, one after the other. */
const SETTLED_MS = 180_000;

/** Most fleets are two ships on a 4×4 grid, which keeps games short. */
function randomRules(crowd: number, random: Random): Rules {
  if (random() < 0.7) return MINI;
  const rules = pick([CLASSIC, SALVO], random);
  return crowd === 2 && random() < 0.1
    ? rules
    : { ...rules, size: 4, fleet: rules.fleet.slice(-2) };
}

function checkEnd(world: World, { games, hasQuit }: Visitor, forever: boolean): void {
  for (const game of games) {
    const { ending, failure } = game.getSnapshot().context;
    if (ending ?? (hasQuit && !failure)) continue;
    world.expect(
      /^[A-Z][ -~]+\.$/.test(failure?.reason ?? ''),
      'a run ends in a result or a clear error',
    );
    const isExcused =
      world.faults.cutRate + world.faults.refusalRate > 0 ||
      failure?.code === 'REFUSED' ||
      !forever;
    world.expect(isExcused, 'only a lost connection fails a game');
  }
}

/** A referee serves a crowd, whose connections drop and resume. */
export function simulateMini(
  world: World,
  machines: { lobby: typeof lobbyMachine; match: typeof matchMachine },
): void {
  const { random, lan, clock } = world;
  const crowd = randomCrowd(random);
  const forever = crowd > 3 || random() < 0.5;
  const rooms = forever ? pick([[''], ['', 'den']], random) : [''];
  const rules = randomRules(crowd, random);
  const moveTimeMs = random() < 0.2 ? pick([1000, 7000, 20_000], random) : undefined;
  const wantsRematch = forever && rules.size < CLASSIC.size && random() < 0.15;
  const { size, fleet, hasVolleys = false } = rules;
  const auditor = new MiniAuditor(world, { size, ships: fleet.length, hasVolleys, moveTimeMs });
  let secrets = 0;
  const network = wiretap(lan.attach(REFEREE.host), auditor);
  const referee = machines.lobby.provide(
    lobbyServices(network, { newSecret: () => `secret${++secrets}`, match: machines.match }),
  );
  const graceMs = pick([0, 2000, 30_000], random);
  const lobby = createActor(referee, {
    input: { at: REFEREE, forever, graceMs, rules, moveTimeMs },
    clock,
  });
  lobby.subscribe({ error: (thrown) => world.noteThrown(thrown) });
  lobby.start();

  const visitors: Visitor[] = [];
  const open = new Set<number>();
  let lastBusyMs = 0;
  // The heartbeat's own bytes can bring a cut about, and then there is more to come.
  const hasSettled = (): boolean =>
    clock.now() > lastBusyMs + SETTLED_MS && ![...open].some((connection) => lan.isCut(connection));
  function addVisitor(attached: Network, plan: Visit): void {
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
    visitors.push(
      startVisitor(world, network, plan, (context) => auditor.checkClient(seatConnection, context)),
    );
  }

  for (let index = 0; index < crowd; index++) {
    const network = lan.attach(`10.0.0.${index + 1}`);
    const plan = {
      referee: REFEREE,
      room: pick(rooms, random),
      rules,
      watches: false,
      wantsRematch,
    };
    const arrive = (chance: number, start: () => void): void => {
      if (random() < chance) world.within(START_SPREAD_MS, start);
    };
    arrive(1, () =>
      random() < 0.1 ? joinAsRogue(world, network, plan) : addVisitor(network, plan),
    );
    arrive(0.1, () => addVisitor(network, { ...plan, watches: true, wantsRematch: false }));
    arrive(0.05, () => watchAsRogue(world, network, plan));
    arrive(0.1, () => visit(world, network, REFEREE));
  }
  clock.advance(START_SPREAD_MS);

  // When nothing happens but the heartbeat, whoever is still there must be waiting for a game.
  world.runUntil(() => clock.pendingTimers === 0 || hasSettled());
  const left = visitors
    .flatMap(({ games }) => games)
    .filter((game) => game.getSnapshot().status === 'active');
  const spectators = left.filter((game) => game.getSnapshot().context.watches).length;
  const { status, context } = lobby.getSnapshot();
  const bookings = status === 'done' ? [] : context.bookings;
  const alone = bookings.filter(({ freeSeats }) => freeSeats.length === 1).length;
  const empty = bookings.filter(({ freeSeats }) => freeSeats.length === 2).length;
  world.expect(left.length - spectators === alone, 'every run ends');
  world.expect(
    bookings.length === alone + empty && empty <= spectators,
    'a match is forgotten when it ends',
  );
  world.expect(status === 'done' || context.spectators === spectators, 'spectators are counted');

  lobby.send({ type: 'halt' });
  world.runUntil(() => left.every((game) => game.getSnapshot().status === 'done'));
  for (const visitor of visitors) checkEnd(world, visitor, forever);
  world.expectNothingOpen();
}
