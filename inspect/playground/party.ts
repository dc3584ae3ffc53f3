import { createActor, type ActorRefFrom, type AnyActorRef, type InspectionEvent } from 'xstate';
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
import { randomGamePort } from '../../protocol/classic.js';
import type { History } from '../history.js';
import { Journal } from '../journal.js';
import { recordInto, type Recorder } from '../recorder.js';
import { lastName, leavesOf } from '../state-name.js';
import type { ActorEntry } from '../stream.js';
import { TimerNames } from '../timer-names.js';
import { withoutState, type Agenda } from './agenda.js';
import { Player } from './player.js';
import type { Part } from './scenarios.js';

const SEARCH = { by: 'search', host: 'everyone', port: 4000 } as const;
const REFEREE = { host: 'referee', port: 4444 };

export interface Surroundings {
  readonly agenda: Agenda;
  readonly rules: Rules;
  readonly network: Network;
  readonly linkOf: (connection: ConnectionId) => number;
  readonly seeds: readonly number[];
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
  readonly #timerNames = new TimerNames();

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

  /** Whether any state with this name is active in the main machine. */
  isIn(name: string): boolean {
    return leavesOf(this.main?.state.value ?? {}).some((path) => path.split('.').includes(name));
  }

  /** The referee's latest game, with both fleets. */
  get game(): Game | undefined {
    const match = this.#roots.slice(1).at(-1) as ActorRefFrom<typeof matchMachine> | undefined;
    return match?.getSnapshot().context.game;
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
        const name = withoutState(this.#timerNames.newest(this.#roots, this.#surroundings.linkOf));
        const text = `times out: ${name.replace(/^.*: /, '')}`;
        const timer = { party: this.part.name, name, text, isTimer: true, run };
        return this.#surroundings.agenda.add(timer, delayMs);
      },
      clearTimeout: (cancel: Cancel) => cancel(),
    },
    inspect: (report: InspectionEvent) => {
      this.#recorder.inspect(report);
      if (report.type !== '@xstate.actor' || report.actorRef.sessionId !== report.rootId) return;
      const root = report.actorRef as AnyActorRef;
      this.#roots.push(root);
      // A card shows the status `error`. Without a listener, XState would also throw.
      root.subscribe({ error: () => undefined });
    },
  };

  #fleet(): Fleet {
    const [{ rules, seeds }, { ships }] = [this.#surroundings, this.part];
    if (!ships) return randomFleet(rules, seededRandom(...seeds));
    return ships.map((cells, index) => ({ name: required(rules.fleet[index]).name, cells }));
  }

  #classicClient(): AnyActorRef {
    const { network, rules, seeds } = this.#surroundings;
    const { ships, dropsLineEnds, gamePort = randomGamePort(seededRandom(...seeds)) } = this.part;
    const { actors } = classicServices(dropsLineEnds ? withoutLineEnds(network) : network);
    const fleet = this.#fleet();
    const captain = this.player.service(fleet);
    const actor = createActor(peerMachine.provide({ actors: { ...actors, captain } }), {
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
