// With lounge/programs.ts, the only file that knows how the product's machines are built and given their services.
import { createActor, fromCallback, type SnapshotFrom } from 'xstate';
import type { Cell } from '../../game/cell.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Fleet } from '../../game/ship.js';
import { openCells } from '../../game/shot.js';
import { TINY_RULES as RULES } from '../../inspect/playground/scenarios.js';
import { classicServices } from '../../io/network/classic-services.js';
import { miniServices } from '../../io/network/mini-services.js';
import { lobbyServices } from '../../io/network/referee-services.js';
import { NEXT_GAME_PATIENCE_MS } from '../../machines/app/context.js';
import type { Meeting } from '../../machines/classic/context.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { clientMachine } from '../../machines/client/machine.js';
import { memberMachine } from '../../machines/client/member.js';
import { seatMachine } from '../../machines/client/seat.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { loungeMachine } from '../../machines/referee/lounge.js';
import { matchMachine } from '../../machines/referee/match.js';
import type { CaptainService } from '../../machines/player/orders.js';
import type { Outcome, Program } from './local-state.js';
import { QUITTING } from './refereed-witnesses.js';
import type { Sandbox } from './sandbox.js';

/** The machines that the programs run. A test swaps one for a faulty copy. */
export const PRODUCT = {
  classic: peerMachine,
  client: clientMachine,
  seat: seatMachine,
  lobby: lobbyMachine,
  match: matchMachine,
  lounge: loungeMachine,
  member: memberMachine,
};
export type Machines = typeof PRODUCT;

const SEARCH: Meeting = { by: 'search', host: 'everyone', port: 4000 };
export const REFEREE = { host: 'referee', port: 4444 };

/** What only the screen reads. */
export const SCREEN_FIELDS = ['notice', 'announcements', 'turn'];

export { RULES };

export interface Player {
  /** In the order of the rules' fleet. A spectator has none. */
  readonly ships: readonly (readonly Cell[])[];
  /** Each shot may be the next of any plan that fits the shots so far. With none, any open cell. */
  readonly plans?: readonly (readonly Cell[])[];
  readonly mayResign?: boolean;
  readonly pings?: boolean;
  readonly watches?: boolean;
}

function fleetOf(rules: Rules, { ships }: Player): Fleet {
  return rules.fleet.map(({ name }, index) => ({ name, cells: required(ships[index]) }));
}

function captainFor(
  sandbox: Sandbox,
  rules: Rules,
  player: Player,
  { hasFleetReady = false } = {},
): CaptainService {
  return fromCallback(({ input: { wants, view, named = [] }, sendBack }) => {
    if (wants === 'ship') {
      const place = (): void => sendBack({ type: 'place', fleet: fleetOf(rules, player) });
      // The application has a classic fleet before it meets anyone, and gives it at once.
      if (hasFleetReady) {
        place();
        return;
      }
      return sandbox.prompt('places', [player.ships.flat().join(' ')], place);
    }
    const { shots } = view.theirs;
    const chosen = [...shots.map(({ cell }) => cell), ...named];
    const planned = player.plans
      ?.filter((plan) => chosen.every((cell, index) => cell === plan[index]))
      .flatMap((plan) => plan[chosen.length] ?? []);
    const cells = planned ?? openCells(rules.size, shots).filter((cell) => !named.includes(cell));
    return sandbox.prompt('aims at', cells, (text) => sendBack({ type: 'shoot', text }));
  });
}

interface ClassicSettings {
  readonly gamePort: number;
  readonly isPortShared: boolean;
  readonly meeting?: Meeting;
}

export function classicClient(
  { classic }: Machines,
  player: Player,
  { gamePort, isPortShared, meeting = SEARCH }: ClassicSettings,
): Program {
  // `peer` is read only as it is set, into the dial's input, which stays in the key. `ownHost`
  // is read only to rank two clients that have the same port. `waitMs` only sets a timer, which is
  // free to fire at any moment anyway.
  const deadFields = ['peer', 'waitMs', ...(isPortShared ? [] : ['ownHost'])];
  return {
    rules: RULES,
    part: { role: 'classic', ships: player.ships, gamePort },
    ignoredFields: [...SCREEN_FIELDS, ...deadFields],
    start(sandbox) {
      const actors = {
        ...classicServices(sandbox.network).actors,
        captain: captainFor(sandbox, RULES, player, { hasFleetReady: true }),
      };
      const actor = createActor(classic.provide({ actors }), {
        ...sandbox.actorOptions,
        input: { meeting, rules: RULES, gamePort, joinPatienceMs: NEXT_GAME_PATIENCE_MS },
      });
      actor.start();
      return { outcome: () => actor.getSnapshot().output };
    },
  };
}

function outcomeOf(snapshot: SnapshotFrom<typeof clientMachine>): Outcome | undefined {
  const { ending, player, game } = snapshot.context;
  if (!ending) {
    if (snapshot.status !== 'done') return undefined;
    return { result: snapshot.hasTag('left') ? 'left' : 'failed' };
  }
  const moves = game.moves.map(
    ({ by, shot }) => `${shot.result === 'miss' ? 'MISS' : 'HIT'}:${by}:${shot.cell}`,
  );
  return { result: ending.won ? 'won' : 'lost', player, moves };
}

export function refereedClient(machines: Machines, rules: Rules, player: Player): Program {
  const { mayResign = false, pings = false, watches } = player;
  return {
    rules,
    part: { role: watches ? 'spectator' : pings ? 'pinger' : 'player', ships: player.ships },
    // `hasRules` decides only whether to ping, to resign and to chat.
    ignoredFields: pings || mayResign ? SCREEN_FIELDS : [...SCREEN_FIELDS, 'hasRules'],
    whims: [QUITTING],
    start(sandbox) {
      const { actors } = miniServices(sandbox.network).actors.seat.implementations;
      const seat = machines.seat.provide({ actors });
      const captain = captainFor(sandbox, rules, player);
      const actor = createActor(machines.client.provide({ actors: { seat, captain } }), {
        ...sandbox.actorOptions,
        input: { referee: REFEREE, room: '', rulebook: [rules], pings, watches },
      });
      if (mayResign) {
        const complete = sandbox.prompt('presses', ['Ctrl-C'], () => actor.send({ type: 'quit' }));
        actor.subscribe({ complete, error: complete });
      }
      actor.start();
      return { outcome: () => outcomeOf(actor.getSnapshot()) };
    },
  };
}

/** The lobby, the switchboard and the match: for one game, or for ever and with a lounge. */
export function referee(machines: Machines, rules: Rules, forever = false): Program {
  const { match, lounge } = machines;
  return {
    rules,
    part: { role: 'referee' },
    ignoredFields: [],
    start(sandbox) {
      const { network, actorOptions } = sandbox;
      let secrets = 0;
      const newSecret = (): string => `secret${++secrets}`;
      const lobby = machines.lobby.provide(
        lobbyServices(network, { inspect: actorOptions.inspect, match, lounge, newSecret }),
      );
      const input = { at: REFEREE, forever, graceMs: GRACE_MS, rules };
      createActor(lobby, { ...actorOptions, input }).start();
      // The referee is up before any client starts.
      for (const name of sandbox.handles.prompts) sandbox.apply({ kind: 'prompt', name });
      return { hiddenState: () => secrets };
    },
  };
}
