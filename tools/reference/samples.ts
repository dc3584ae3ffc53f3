import { createActor, type Actor, type AnyActorRef } from 'xstate';
import { captainOf } from '../../game/captain.js';
import { randomBelow, seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import { CLASSIC, MINI, SALVO, type Rules } from '../../game/rules.js';
import { captainAt, fleetFor, STRATEGIES } from '../../game/strategies/levels.js';
import { miniServices } from '../../io/network/mini-services.js';
import { classicServices } from '../../io/network/classic-services.js';
import type { Network } from '../../io/network/network.js';
import { lobbyServices } from '../../io/network/referee-services.js';
import { wiretap } from '../../io/network/wiretap.js';
import { peerMachine } from '../../machines/classic/machine.js';
import type { ClientInput } from '../../machines/client/context.js';
import { clientMachine } from '../../machines/client/machine.js';
import { memberMachine } from '../../machines/client/member.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import type { ConnectionId } from '../../machines/services.js';
import { randomGamePort } from '../../protocol/classic.js';
import type { ClientLine } from '../../protocol/refereed.js';
import type { WireRecord } from '../../protocol/trace.js';
import { JumpingClock } from '../../io/jumping-clock.js';
import { SimulatedLan } from '../../simulation/network.js';

export const SAMPLE_SEED = 1;
const LONGEST_SAMPLE_MS = 600_000;
const HOSTS = { A: '192.0.2.1', B: '192.0.2.2', referee: '192.0.2.3', C: '192.0.2.4' };
const BROADCAST = { host: '192.0.2.255', port: 4000 };
const REFEREE = { host: HOSTS.referee, port: 4444 };

type Party = keyof typeof HOSTS;

function partyAt(peer: string): string {
  return Object.entries(HOSTS).find(([, host]) => peer.startsWith(`${host}:`))?.[0] ?? 'everyone';
}

/** A simulated LAN, and all that is sent on it. */
class Recording {
  readonly clock = new JumpingClock();
  readonly random = seededRandom(SAMPLE_SEED);
  readonly lan = new SimulatedLan(this.clock, this.random);
  readonly lines: string[] = [];
  readonly connections = new Map<Party, ConnectionId | undefined>();

  networkOf(party: Party): Network {
    const record = ({ direction, connection, peer, bytes }: WireRecord): void => {
      if (direction === 'in') return;
      this.connections.set(party, connection);
      const route = `${party} → ${partyAt(peer)}`.padEnd(14);
      for (const line of bytes.trimEnd().split('\n')) this.lines.push(route + line);
    };
    return wiretap(this.lan.attach(HOSTS[party]), { record });
  }

  timesSent(keyword: string): number {
    return this.lines.filter((line) => line.includes(keyword)).length;
  }

  note(text: string): void {
    this.lines.push(`# ${text}`);
  }

  runUntil(isDone: () => boolean): void {
    if (!this.clock.runUntil(isDone, LONGEST_SAMPLE_MS)) throw new Error('A sample game is stuck.');
  }

  finish(actors: readonly AnyActorRef[]): string[] {
    this.runUntil(() =>
      actors.every((actor) => (actor.getSnapshot() as { status: string }).status === 'done'),
    );
    return this.lines;
  }
}

export function classicSample(): string[] {
  const recording = new Recording();
  const { clock, random } = recording;
  const start = (party: Party): AnyActorRef => {
    const services = classicServices(
      recording.networkOf(party),
      captainOf(STRATEGIES.normal, random),
    );
    const input = {
      meeting: { by: 'search' as const, ...BROADCAST },
      fleet: fleetFor(CLASSIC, 'normal', random),
      gamePort: randomGamePort(random),
    };
    recording.note(`${party} starts at ${clock.now() / 1000} s, and listens`);
    return createActor(peerMachine.provide(services), { clock, input }).start();
  };
  const first = start('A');
  clock.advance(10_000);
  const second = start('B');
  recording.runUntil(() => recording.connections.has('A'));
  recording.note(`B hears that at ${clock.now() / 1000} s and connects, so A is Player 1`);
  return recording.finish([first, second]);
}

function startReferee(recording: Recording, rules: Rules, forever = false): AnyActorRef {
  const { clock, random } = recording;
  const newSecret = (): string =>
    Array.from({ length: 32 }, () => randomBelow(16, random).toString(16)).join('');
  const services = lobbyServices(recording.networkOf('referee'), { newSecret });
  const input = { at: REFEREE, forever, graceMs: GRACE_MS, rules };
  return createActor(lobbyMachine.provide(services), { clock, input }).start();
}

function startClient(recording: Recording, party: Party, more?: Partial<ClientInput>): AnyActorRef {
  const { clock, random } = recording;
  clock.advance(1000);
  const services = miniServices(recording.networkOf(party), captainAt('hard', random));
  const input = { referee: REFEREE, room: '', ...more };
  return createActor(clientMachine.provide(services), { clock, input }).start();
}

export function miniSample(): string[] {
  const recording = new Recording();
  const actors = [
    startReferee(recording, MINI),
    startClient(recording, 'A'),
    startClient(recording, 'B'),
  ];
  recording.runUntil(() => recording.timesSent('FIRE') === 3);
  recording.note("B's connection drops, so nothing reaches it until it resumes");
  recording.lan.cut(required(recording.connections.get('B')));
  return recording.finish(actors);
}

export function salvoSample(): string[] {
  const recording = new Recording();
  const input = { rulebook: [SALVO], pings: false };
  const actors = [
    startReferee(recording, SALVO),
    startClient(recording, 'A', { ...input, name: 'Blue' }),
    startClient(recording, 'C', { ...input, watches: true }),
  ];
  const resigner = startClient(recording, 'B', input);
  recording.runUntil(() => recording.timesSent('FIRE') === 1);
  resigner.send({ type: 'say', text: 'Sorry, I have to go.' });
  resigner.send({ type: 'quit' });
  return recording.finish([...actors, resigner]);
}

function startMember(
  recording: Recording,
  party: Party,
  name: string,
): Actor<typeof memberMachine> {
  const { clock } = recording;
  const { seat } = miniServices(recording.networkOf(party)).actors;
  const input = { referee: REFEREE, name, key: null, pings: false };
  const member = createActor(memberMachine.provide({ actors: { seat } }), { clock, input }).start();
  clock.advance(1000);
  return member;
}

export function loungeSample(): string[] {
  const recording = new Recording();
  const { clock, lines } = recording;
  startReferee(recording, MINI, true);
  const [ann, bob] = [startMember(recording, 'A', 'Ann'), startMember(recording, 'B', 'Bob')];
  const ask = (member: typeof ann, message: ClientLine): void => {
    member.send({ type: 'ask', message });
    clock.advance(1000);
  };
  const takeSeat = (party: Party, member: typeof ann): AnyActorRef => {
    const ticket = required(member.getSnapshot().context.call).token;
    return startClient(recording, party, { ticket, pings: false });
  };
  ask(bob, { type: 'SAY', text: 'Who wants a game?' });
  ask(ann, { type: 'CHALLENGE', name: 'Bob', rules: 'mini', seconds: 30 });
  ask(bob, { type: 'ACCEPT', name: 'Ann' });

  recording.note('Each opens a second connection, sends RESUME with that token, and plays');
  const gameStart = lines.length;
  recording.finish([takeSeat('A', ann), takeSeat('B', bob)]);
  lines.push(...lines.splice(gameStart).filter((line) => / (RIVAL|PERSON):/.test(line)));

  ask(ann, { type: 'AGAIN' });
  ask(bob, { type: 'DECLINE', name: 'Ann' });
  for (const member of [bob, ann]) {
    member.send({ type: 'quit' });
    recording.finish([member]);
  }
  return lines;
}
