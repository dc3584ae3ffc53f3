import { allCells } from '../game/cell.js';
import { pick } from '../game/random.js';
import { MINI, MINI_SHIP } from '../game/rules.js';
import { placements } from '../game/ship.js';
import type { Network } from '../io/network/network.js';
import type { Endpoint } from '../machines/services.js';
import { formatAnnouncement, parseAnnouncement, randomGamePort } from '../protocol/classic.js';
import type { World } from './world.js';

const MAX_VISITS = 3;

/** Connects as a port scan, a browser, or something that never says a word. */
export function visit(world: World, network: Network, to: Endpoint): void {
  const manner = pick(['scan', 'browser', 'silence'], world.random);
  network.connect(to, {
    failed: () => undefined,
    connected(connection) {
      network.read(connection, { data: () => undefined, closed: () => network.close(connection) });
      if (manner === 'browser') network.write(connection, 'GET / HTTP/1.1\r\nHost: lan\r\n\r\n');
      if (manner === 'scan') network.close(connection);
    },
  });
}

/** Answers a few announcements with a visit, and announces a dead port. Returns how to stop it. */
export function pester(world: World, network: Network, broadcast: Endpoint): () => void {
  let visits = 0;
  const udp = network.bindUdp(broadcast.port, {
    failed: () => undefined,
    datagram(bytes, { host }) {
      const port = parseAnnouncement(bytes)?.port;
      if (port && visits++ < MAX_VISITS) visit(world, network, { host, port });
    },
  });
  for (const bytes of [
    formatAnnouncement(randomGamePort(world.random)),
    'NEW PLAYER:80',
    'hello',
  ]) {
    world.within(40_000, () => udp.send(bytes, broadcast));
  }
  return () => udp.close();
}

/** A mini player who fires whenever it likes, at any cell, and never resumes. */
export function joinAsRogue(world: World, network: Network, referee: Endpoint, room: string): void {
  const { random } = world;
  const ship = pick(placements(MINI, MINI_SHIP.length), random);
  const lines = [
    ...allCells(MINI.size + 1).map((cell) => `fire:${cell}`),
    'PLACE:A1:A2:A4',
    'JOIN',
    '\x1b[2J',
  ];
  network.connect(referee, {
    failed: () => undefined,
    connected(connection) {
      let linesLeft = 60;
      network.read(connection, { data: () => undefined, closed: () => (linesLeft = 0) });
      network.write(connection, `JOIN:${room}\r\nPLACE:${ship.join(':')}\r\n`);
      const babble = (): void => {
        if (linesLeft-- <= 0) {
          network.close(connection);
          return;
        }
        network.write(connection, `${pick(lines, random)}\r\n`);
        world.within(1000, babble);
      };
      babble();
    },
  });
}
