// The only file that knows how the product's machines are built and given their services.
import { createActor, fromCallback, type AnyActorRef } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { miniFleet } from '../../game/mini-ship.js';
import { ACROSS, DOWN, type Rules } from '../../game/rules.js';
import { openCells } from '../../game/shot.js';
import { classicServices } from '../../io/network/classic-services.js';
import { miniServices } from '../../io/network/mini-services.js';
import { lobbyServices } from '../../io/network/referee-services.js';
import { classicMachine } from '../../machines/classic/machine.js';
import { miniMachine } from '../../machines/mini/machine.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { matchMachine } from '../../machines/referee/match.js';
import type { CaptainService } from '../../machines/services.js';
import type { Program } from './local-state.js';
import type { Sandbox } from './sandbox.js';

/** The machines under test. A test swaps one for a faulty copy. */
export const PRODUCT = { classic: classicMachine, mini: miniMachine, match: matchMachine };
export type Machines = typeof PRODUCT;

export const REFEREE = { host: 'referee', port: 4444 };

/** What only the screen reads. */
const SCREEN_FIELDS = ['notice', 'helm', 'announcements', 'answersArePlausible'];

export const RULES: Rules = {
  name: 'mini',
  size: 2,
  fleet: [{ name: 'Patrol Boat', length: 2 }],
  directions: [ACROSS, DOWN],
};

export interface Player {
  readonly ship: readonly Cell[];
  /** Each shot may be the next of any plan that fits the shots so far. With none, any open cell. */
  readonly plans?: readonly (readonly Cell[])[];
}

function captainFor(sandbox: Sandbox, { ship, plans }: Player): CaptainService {
  return fromCallback(({ input: { wants, view }, sendBack }) => {
    if (wants === 'questions') return undefined;
    if (wants === 'ship') {
      const fleet = miniFleet(RULES, ship);
      return sandbox.prompt('places', [ship.join(' ')], () => sendBack({ type: 'place', fleet }));
    }
    const { shots } = view.theirs;
    const planned = plans
      ?.filter((plan) => shots.every(({ cell }, index) => cell === plan[index]))
      .flatMap((plan) => plan[shots.length] ?? []);
    const cells = planned ?? openCells(RULES.size, shots);
    return sandbox.prompt('aims at', cells, (text) => sendBack({ type: 'shoot', text }));
  });
}

function start(actor: AnyActorRef): void {
  // An error is read from the snapshot. Without a listener, XState would also throw it.
  actor.subscribe({ error: () => undefined });
  actor.start();
}

export function classicClient(
  { classic }: Machines,
  player: Player,
  { gamePort, isPortShared }: { gamePort: number; isPortShared: boolean },
): Program {
  // `peer` is read only as it is set, into the dial's input, which stays in the key. `ownHost`
  // is read only to rank two clients that have the same port.
  const deadFields = isPortShared ? ['peer'] : ['peer', 'ownHost'];
  return {
    ignoredFields: [...SCREEN_FIELDS, ...deadFields],
    // All that it does is to shorten `restOfWait`, which is free to fire at any moment anyway.
    idleTimers: ['waitOver'],
    start(sandbox) {
      const actors = {
        ...classicServices(sandbox.network).actors,
        captain: captainFor(sandbox, player),
      };
      const actor = createActor(classic.provide({ actors }), {
        ...sandbox.actorOptions,
        input: {
          meeting: { by: 'search', host: 'everyone', port: 4000 },
          rules: RULES,
          fleet: miniFleet(RULES, player.ship),
          gamePort,
        },
      });
      start(actor);
      return { outcome: () => actor.getSnapshot().output };
    },
  };
}

export function miniClient({ mini }: Machines, player: Player): Program {
  return {
    // With the heartbeat off, `hasRules` decides nothing.
    ignoredFields: [...SCREEN_FIELDS, 'hasRules'],
    start(sandbox) {
      const { seat } = miniServices(sandbox.network).actors;
      const actors = { seat, captain: captainFor(sandbox, player) };
      const actor = createActor(mini.provide({ actors }), {
        ...sandbox.actorOptions,
        input: { referee: REFEREE, room: '', rulebook: [RULES], pings: false },
      });
      start(actor);
      return {
        outcome() {
          const { status, context } = actor.getSnapshot();
          if (!context.ending) return status === 'done' ? { result: 'failed' } : undefined;
          return { result: context.ending.won ? 'won' : 'lost', player: context.player };
        },
      };
    },
  };
}

/** The lobby, the switchboard and the match, for one game. */
export function referee({ match }: Machines): Program {
  return {
    ignoredFields: [],
    start(sandbox) {
      const { network, actorOptions } = sandbox;
      let secrets = 0;
      const newSecret = (): string => `secret${++secrets}`;
      const lobby = lobbyMachine.provide(
        lobbyServices(network, { inspect: actorOptions.inspect, match, newSecret }),
      );
      const input = { at: REFEREE, forever: false, graceMs: GRACE_MS, rules: RULES };
      start(createActor(lobby, { ...actorOptions, input }));
      // The referee is up before any client starts.
      for (const name of sandbox.handles.prompts) sandbox.apply({ kind: 'prompt', name });
      return { hiddenState: () => secrets };
    },
  };
}
