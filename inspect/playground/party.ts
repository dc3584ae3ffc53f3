import {
  createActor,
  type ActorRefFrom,
  type AnyActorRef,
  type AnyMachineSnapshot,
  type InspectionEvent,
} from 'xstate';
import type { Game } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { randomFleet, type Fleet } from '../../game/ship.js';
import { classicServices } from '../../io/network/classic-services.js';
import { miniServices } from '../../io/network/mini-services.js';
import type { Cancel, Network } from '../../io/network/network.js';
import { lobbyServices } from '../../io/network/referee-services.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { clientMachine } from '../../machines/client/machine.js';
import { clientState, peerState, type GameState } from '../../machines/app/game-state.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import type { matchMachine } from '../../machines/referee/match.js';
import type { ConnectionId } from '../../machines/services.js';
import { lifeEventOf, machineIdOf, transitionsTakenIn } from '../../machines/xstate-internals.js';
import { randomGamePort } from '../../protocol/classic.js';
import type { History } from '../history.js';
import { Journal } from '../journal.js';
import { isMove, type Scene } from '../picture.js';
import { recordInto, type Recorder } from '../recorder.js';
import { isAtOrIn, lastName, leafOf, leavesOf } from '../state-name.js';
import type { ActorEntry } from '../stream.js';
import { TimerNames } from '../timer-names.js';
import { verdictOnStep } from '../verdict.js';
import { withoutState, type Agenda } from './agenda.js';
import { Player } from './player.js';
import type { Part } from './scenarios.js';
import { transitionOf, type Reaction } from './story.js';

const SEARCH = { by: 'search', host: 'everyone', port: 4000 } as const;
const REFEREE = { host: 'referee', port: 4444 };

const FIRST_MACHINES: Partial<Record<Part['role'], string>> = {
  classic: 'classic',
  referee: 'lobby',
};

export interface Surroundings {
  readonly agenda: Agenda;
  readonly rules: Rules;
  readonly network: Network;
  readonly linkOf: (connection: ConnectionId) => number;
  readonly seeds: readonly number[];
  readonly hasTieBreak: boolean;
  readonly report: (reaction: Reaction) => void;
}

function withoutLineEnds(network: Network): Network {
  return { ...network, write: (connection, bytes) => network.write(connection, bytes.trimEnd()) };
}

/** One of the real programs, less its terminal: its machines, with their real services. */
export class Party {
  readonly part: Part;
  readonly player: Player;
  /** A client's side of the game, once it has started. */
  view: (() => GameState) | undefined;
  readonly #surroundings: Surroundings;
  readonly #journal = new Journal('playground');
  readonly #recorder: Recorder;
  /** Every actor that has no parent: the program's own, and then the referee's matches. */
  readonly #roots: AnyActorRef[] = [];
  /** Where in the journal each step of the run began. */
  readonly #stepStarts = [0];
  readonly #timerNames = new TimerNames();
  /** Within a step, an actor's own snapshot still shows the state before it. */
  readonly #leaves = new WeakMap<AnyActorRef, string>();

  constructor(part: Part, surroundings: Surroundings) {
    this.part = part;
    this.#surroundings = surroundings;
    this.player = new Player(part, surroundings.agenda, surroundings.seeds);
    this.#recorder = recordInto(this.#journal, part.role === 'classic' ? 'classic' : 'mini');
  }

  get history(): History {
    return this.#journal.history;
  }

  /** The machine that plays the game. The referee has only its lobby until someone joins. */
  get main(): ActorEntry | undefined {
    return [...this.history.actors.values()].findLast(({ name }) => !name.includes('/'));
  }

  get stateName(): string {
    return leavesOf(this.main?.state.value ?? {})
      .map(lastName)
      .join(', ');
  }

  /** The machine to watch now: the one that keeps the seat while there is none, or else the main one. */
  get busiestMachine(): string {
    const seat = this.services.find(({ name }) => name === 'seat');
    if (seat && !isAtOrIn(seat.state ?? '', 'Online.Seated')) return 'seat';
    return this.part.shows ?? this.main?.machine ?? FIRST_MACHINES[this.part.role] ?? 'client';
  }

  /** Which player it is, once that is settled. */
  get side(): number | undefined {
    const { role } = this.part;
    const isUnseated = role === 'classic' ? this.isIn('Searching') : this.isIn('Connecting');
    return isUnseated || role === 'spectator' ? undefined : this.view?.().player;
  }

  /** The services and the machines that the main machine's active states have invoked. */
  get services(): { readonly name: string; readonly state?: string }[] {
    const snapshot = this.#roots.at(-1)?.getSnapshot() as AnyMachineSnapshot | undefined;
    const children = Object.values(
      (snapshot?.children ?? {}) as Record<string, AnyActorRef | undefined>,
    );
    return children.flatMap((child) => {
      if (typeof child?.src !== 'string' || child.src === 'timekeeper') return [];
      return { name: child.src, state: this.#leaves.get(child) };
    });
  }

  /** Whether any state with this name is active in the main machine. */
  isIn(name: string): boolean {
    return leavesOf(this.main?.state.value ?? {}).some((path) => path.split('.').includes(name));
  }

  /** Whether a classic client has cut its wait short, as it does after a stranger. */
  get hasShortWait(): boolean {
    const peer = this.#roots[0] as ActorRefFrom<typeof peerMachine> | undefined;
    const context = peer?.getSnapshot().context;
    return context !== undefined && context.waitMs < context.listenMs;
  }

  /** The referee's latest game, with both fleets. */
  get game(): Game | undefined {
    const match = this.#roots.slice(1).at(-1) as ActorRefFrom<typeof matchMachine> | undefined;
    return match?.getSnapshot().context.game;
  }

  /** The latest actor of this machine, with all that it did in the last step that moved it. */
  sceneOf(machine: string): Scene {
    const actor = [...this.history.actors.values()].findLast((each) => each.machine === machine);
    const steps = this.history
      .stepsOf(actor?.name ?? '')
      .filter(({ session }) => session === actor?.session);
    const movedAt = steps.findLast(isMove)?.serial ?? 0;
    const toldFrom = this.#stepStarts.findLast((start) => start <= movedAt);
    return { machine, state: actor?.state, steps, toldFrom };
  }

  /** Returns how to name the state that it has reached since, if any. The main machine's comes first. */
  watch(): () => string | undefined {
    const helper = this.part.shows ?? 'seat';
    const helperState = (): string | undefined =>
      this.services.find(({ name }) => name === helper)?.state;
    const [main, before] = [this.stateName, helperState()];
    return () => {
      if (this.stateName !== main) return this.stateName;
      const after = helperState();
      return after && after !== before ? `${helper}: ${lastName(after)}` : undefined;
    };
  }

  beginStep(): void {
    this.#stepStarts.push(this.#journal.position);
  }

  start(): void {
    const { role } = this.part;
    if (role === 'classic') this.#classicClient().start();
    else if (role === 'referee') this.#referee().start();
    else this.#refereedClient().start();
  }

  /** As Ctrl-C does in a refereed game. */
  quit(): void {
    this.#roots[0]?.send({ type: 'quit' });
  }

  readonly #options = {
    clock: {
      setTimeout: (run: () => void, delayMs: number): Cancel => {
        const { source, event } = this.#timerNames.unnamed(this.#roots);
        const name = withoutState(this.#timerNames.newest(this.#roots, this.#surroundings.linkOf));
        const text = `timer ${name.replace(/^.*: /, '')} runs out`;
        const isMoot = (): boolean => !(source.getSnapshot() as AnyMachineSnapshot).can(event);
        const timer = { party: this.part.name, name, text, isTimer: true, isMoot, run };
        return this.#surroundings.agenda.add(timer, delayMs);
      },
      clearTimeout: (cancel: Cancel) => cancel(),
    },
    inspect: (report: InspectionEvent) => {
      this.#recorder.inspect(report);
      this.#reportReaction(report);
      if (report.type !== '@xstate.actor' || report.actorRef.sessionId !== report.rootId) return;
      const root = report.actorRef as AnyActorRef;
      this.#roots.push(root);
      // A card shows the status `error`. Without a listener, XState would also throw.
      root.subscribe({ error: () => undefined });
    },
  };

  #reportReaction(report: InspectionEvent): void {
    if (report.type !== '@xstate.microstep' && report.type !== '@xstate.snapshot') return;
    const actor = report.actorRef as AnyActorRef;
    const machine = machineIdOf(actor);
    if (!machine) return;
    const [from = '', to] = [
      this.#leaves.get(actor),
      leafOf(report.snapshot as AnyMachineSnapshot),
    ];
    const { type: event } = report.event;
    this.#leaves.set(actor, to);
    if (report.type === '@xstate.snapshot' || lifeEventOf(event) === 'stop') return;
    const taken = transitionsTakenIn(report);
    const [transition] = taken.map((one) => transitionOf(one, from, event));
    const verdict = verdictOnStep(event, taken, report.snapshot as AnyMachineSnapshot);
    const party = this.part.name;
    this.#surroundings.report({ party, machine, event, from, to, transition, verdict });
  }

  #fleet(): Fleet {
    const [{ rules, seeds }, { ships }] = [this.#surroundings, this.part];
    if (!ships) return randomFleet(rules, seededRandom(...seeds));
    return ships.map((cells, index) => ({ name: required(rules.fleet[index]).name, cells }));
  }

  #classicClient(): AnyActorRef {
    const { network, rules, seeds, hasTieBreak } = this.#surroundings;
    const { ships, dropsLineEnds, gamePort = randomGamePort(seededRandom(...seeds)) } = this.part;
    const { actors } = classicServices(dropsLineEnds ? withoutLineEnds(network) : network);
    const fleet = this.#fleet();
    const captain = this.player.service(fleet);
    // A client that spends no time in `JustAnnounced` never notices a tie.
    const delays = hasTieBreak ? {} : { crossingTime: 0 };
    const actor = createActor(peerMachine.provide({ actors: { ...actors, captain }, delays }), {
      ...this.#options,
      // With no fleet in hand, it stays in `Placing` for long enough to be seen there.
      input: { meeting: SEARCH, rules, gamePort, fleet: ships && fleet },
    });
    this.view = () => peerState(actor.getSnapshot());
    return actor;
  }

  #refereedClient(): AnyActorRef {
    const [{ network, rules }, { role }] = [this.#surroundings, this.part];
    const captain = this.player.service(this.#fleet());
    const actors = { ...miniServices(network).actors, captain };
    const manner = { pings: role === 'pinger', watches: role === 'spectator' };
    const actor = createActor(clientMachine.provide({ actors }), {
      ...this.#options,
      input: { referee: REFEREE, room: '', rulebook: [rules], ...manner },
    });
    this.view = () => clientState(actor.getSnapshot());
    return actor;
  }

  #referee(): AnyActorRef {
    const { network, rules } = this.#surroundings;
    let secrets = 0;
    const newSecret = (): string => `secret${++secrets}`;
    const services = lobbyServices(network, { inspect: this.#options.inspect, newSecret });
    return createActor(lobbyMachine.provide(services), {
      ...this.#options,
      input: { at: REFEREE, forever: false, graceMs: GRACE_MS, rules },
    });
  }
}
