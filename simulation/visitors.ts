// Our own refereed client, as the simulation runs it: a player or a spectator.
import { createActor, fromCallback, type ActorRefFrom, type AnyActorRef } from 'xstate';
import { pick } from '../game/random.js';
import { randomFleet } from '../game/ship.js';
import { openCells } from '../game/shot.js';
import { miniServices } from '../io/network/mini-services.js';
import type { Network } from '../io/network/network.js';
import { appMachine } from '../machines/app/machine.js';
import { planOn } from '../machines/app/plan.js';
import type { ClientContext } from '../machines/client/context.js';
import { clientMachine } from '../machines/client/machine.js';
import type { CaptainService } from '../machines/player/orders.js';
import { harmless } from '../protocol/peer-text.js';
import { hostileText, type Room } from './strangers.js';
import type { World } from './world.js';

type GameActor = ActorRefFrom<typeof clientMachine>;

export interface Visit extends Room {
  readonly watches: boolean;
  readonly wantsRematch: boolean;
}

export interface Visitor {
  /** The last is the present one. */
  readonly games: readonly GameActor[];
  hasQuit: boolean;
}

/** A player who takes a while, and now and then types nonsense. */
function typist(world: World): CaptainService {
  const { random } = world;
  const thinkingMs = pick([0, 300, 8000], random);
  return fromCallback(({ input: { wants, view, named = [] }, sendBack }) =>
    world.within(thinkingMs, () => {
      const { rules, theirs } = view;
      if (wants === 'ship') {
        sendBack({ type: 'place', fleet: randomFleet(rules, random) });
        return;
      }
      const open = openCells(rules.size, theirs.shots).filter((cell) => !named.includes(cell));
      sendBack({ type: 'shoot', text: random() < 0.05 ? 'Z9' : pick(open, random) });
    }),
  );
}

/** Starts a client, which may chat and may resign. `check` sees each context of each game. */
export function startVisitor(
  world: World,
  network: Network,
  { referee, room, rules, watches, wantsRematch }: Visit,
  check: (context: ClientContext) => void,
): Visitor {
  const { random, clock } = world;
  const games: GameActor[] = [];
  const visitor = { games, hasQuit: false };
  const error = (thrown: unknown): void => world.noteThrown(thrown);
  const follow = (actor: AnyActorRef | undefined): void => {
    if (!actor || actor === games.at(-1)) return;
    games.push(actor as GameActor);
    games.at(-1)?.subscribe({ next: ({ context }) => check(context), error });
  };

  const machine = clientMachine.provide({
    actors: { ...miniServices(network).actors, captain: typist(world) },
  });
  // The command cleans a name before the machine has it.
  const name = random() < 0.2 ? harmless(hostileText(random)) : '';
  const game = { room, rulebook: [rules], pings: random() < 0.5, name, watches };
  let program: AnyActorRef;
  if (wantsRematch) {
    // With an autopilot, the application leaves every move to the client's own captain.
    const wire = { ...game, kind: 'refereed', address: referee } as const;
    const plan = { ...planOn(wire), games: 2, autopilot: { level: 'easy' } } as const;
    const app = createActor(appMachine.provide({ actors: { client: machine } }), {
      input: { start: { at: 'game', plan }, entropy: 0, isInteractive: false, hasScreen: false },
      clock,
    });
    app.subscribe({ next: ({ children }) => follow(children.client), error });
    program = app;
  } else {
    program = createActor(machine, { input: { ...game, referee }, clock });
    follow(program);
  }
  program.start();

  const maybe = (chance: number, act: (game: GameActor) => void): void => {
    if (random() >= chance) return;
    world.within(pick([200, 5000, 30_000], random), () => {
      const present = games.at(-1);
      if (present?.getSnapshot().status === 'active') act(present);
    });
  };
  maybe(watches ? 0 : 0.3, (present) => present.send({ type: 'say', text: hostileText(random) }));
  maybe(0.15, () => {
    visitor.hasQuit = true;
    program.send({ type: 'quit' });
  });
  return visitor;
}
