import { allCells } from '../game/cell.js';
import { pick, randomBelow, type Random } from '../game/random.js';
import { hasOneShip, type Rules } from '../game/rules.js';
import { randomFleet } from '../game/ship.js';
import type { Network } from '../io/network/network.js';
import type { Endpoint } from '../machines/services.js';
import { formatAnnouncement, parseAnnouncement, randomGamePort } from '../protocol/classic.js';
import type { Bytes } from '../protocol/lines.js';
import type { World } from './world.js';

const MAX_VISITS = 3;

export const HOSTILE_WORDS = [
  ...['hello', ' ', ':', 'A1', 'é', '🚢', 'x'.repeat(30), 'y'.repeat(100)],
  ...['\x1b[2J', '\x07', '\x7f', '\x9b', '\u202e', '\u2066', '\u2028', '\nRESIGN\n', '\rFIRE:A1\r'],
];

export function hostileText(random: Random): string {
  return Array.from({ length: 1 + randomBelow(4, random) }, () => pick(HOSTILE_WORDS, random)).join(
    '',
  );
}

export function utf8(text: string): Bytes {
  return Buffer.from(text).toString('latin1');
}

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

export interface Room {
  readonly referee: Endpoint;
  readonly room: string;
  readonly rules: Rules;
}

/** Moves at any cell and of any size, hostile text, and lines that make no sense. */
function rogueLine({ size, hasVolleys }: Rules, random: Random): Bytes {
  const cell = (): string => pick(allCells(size + 1), random);
  const shots = hasVolleys ? 1 + randomBelow(3, random) : 1;
  if (random() < 0.8) return `fire:${Array.from({ length: shots }, cell).join(':')}`;
  const text = utf8(hostileText(random));
  return pick([`SAY:${text}`, `NAME:${text}`, 'PLACE:A1:A2:A4', 'JOIN', '\x1b[2J'], random);
}

/** Says its opening, then a rogue's lines with pauses between them, and hangs up. */
function babble(
  world: World,
  network: Network,
  { referee, rules }: Room,
  manner: { opening: readonly string[]; lines: number; pauseMs: number },
): void {
  network.connect(referee, {
    failed: () => undefined,
    connected(connection) {
      let linesLeft = manner.lines;
      // It never looks at what it is told.
      network.read(connection, { data: () => undefined, closed: () => (linesLeft = 0) });
      network.write(connection, manner.opening.map((line) => `${line}\r\n`).join(''));
      const goOn = (): void => {
        if (linesLeft-- <= 0) {
          network.close(connection);
          return;
        }
        network.write(connection, `${rogueLine(rules, world.random)}\r\n`);
        world.within(manner.pauseMs, goOn);
      };
      goOn();
    },
  });
}

/** A player who fires whenever it likes, and never resumes. */
export function joinAsRogue(world: World, network: Network, target: Room): void {
  const ships = randomFleet(target.rules, world.random).map(({ name, cells }) =>
    ['PLACE', ...(hasOneShip(target.rules) ? [] : [name]), ...cells].join(':'),
  );
  const opening = [`JOIN:${target.room}`, ...ships];
  babble(world, network, target, { opening, lines: 60, pauseMs: 1000 });
}

/** A spectator who tries to play: slowly, or until it is dropped for a flood. */
export function watchAsRogue(world: World, network: Network, target: Room): void {
  const pace = world.random() < 0.7 ? { lines: 3, pauseMs: 20_000 } : { lines: 110, pauseMs: 20 };
  babble(world, network, target, { opening: [`WATCH:${target.room}`, 'RESIGN'], ...pace });
}
