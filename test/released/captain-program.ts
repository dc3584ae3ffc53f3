// A user's program, written against release 968c6cf. It is compiled and never run.
import * as battleship from 'battleship-statecharts';
import type {
  AsyncStrategy,
  Bytes,
  Captain,
  Cell,
  ClassicOutput,
  Fleet,
  GameView,
  Meeting,
  Network,
  PlayClassicOptions,
  Player,
  PlayOptions,
  Random,
  Rules,
  Shot,
} from 'battleship-statecharts';
import { createActor, fromCallback, type EventObject } from 'xstate';
import type { Endpoint, Holds, Identical } from './user-program.js';

const { classicMachine, lobbyMachine, matchMachine, miniMachine } = battleship;

/** A user both makes and reads these, so each may gain optional fields only. */
type Interchangeable<A, B> = [A, B, keyof B] extends [B, A, keyof A] ? true : false;

interface ReleasedRules {
  readonly name: string;
  readonly size: number;
  readonly fleet: readonly { readonly name: string; readonly length: number }[];
  readonly directions: readonly (readonly [number, number])[];
  readonly hasVolleys?: boolean;
}

interface Board {
  readonly fleet: Fleet;
  readonly shots: readonly Shot[];
}

interface ReleasedView {
  readonly rules: Rules;
  readonly player: Player;
  readonly mine: Board;
  readonly theirs: Board;
  readonly moves: readonly { readonly by: Player; readonly shot: Shot }[];
  readonly ending: {
    readonly winner: Player;
    readonly how: 'SUNK' | 'FORFEIT';
    readonly cause?: 'RESIGNED' | 'LATE';
  } | null;
}

interface ReleasedCaptain {
  place(rules: Rules, player?: Player): Fleet | Promise<Fleet>;
  aim(view: GameView, named: readonly Cell[]): Cell | Promise<Cell>;
  learn?(view: GameView): void;
}

interface ConnectHandlers {
  connected(connection: number, peer: Endpoint): void;
  failed(code: string): void;
}

interface ReleasedNetwork {
  bindUdp(
    port: number,
    handlers: {
      datagram(bytes: Bytes, from: Endpoint): void;
      failed(code: string): void;
      bound?(): void;
      unsent?(code: string): void;
    },
  ): { send(bytes: Bytes, to: Endpoint): void; close(): void };
  isOwnAddress(host: string): boolean;
  listen(
    at: Endpoint,
    handlers: ConnectHandlers & { listening(port: number): void; exhausted?(): void },
  ): () => void;
  connect(to: Endpoint, handlers: ConnectHandlers): () => void;
  read(
    connection: number,
    handlers: { data(bytes: Bytes): void; closed(code?: string): void },
  ): void;
  write(connection: number, bytes: Bytes): void;
  close(connection: number): void;
}

interface ReleasedOptions extends Omit<PlayOptions, 'strategy'> {
  readonly strategy?: AsyncStrategy;
  readonly captain?: Captain;
  readonly network?: Network;
  readonly signal?: AbortSignal;
}

export type Definitions = [
  Holds<Identical<AsyncStrategy, (shots: readonly Shot[], random: Random) => Cell | Promise<Cell>>>,
  Holds<Interchangeable<Rules, ReleasedRules>>,
  Holds<Interchangeable<GameView, ReleasedView>>,
  Holds<Interchangeable<Captain, ReleasedCaptain>>,
  Holds<Interchangeable<Network, ReleasedNetwork>>,
  Holds<Interchangeable<PlayClassicOptions, ReleasedOptions>>,
];

export const values: {
  CLASSIC: Rules;
  MINI: Rules;
  SALVO: Rules;
  playClassic: (options: ReleasedOptions) => Promise<ClassicOutput>;
  randomFleet: (rules: Rules, random?: Random) => Fleet;
  memoryNetwork: () => Network;
  nodeNetwork: () => Network;
  adaptiveCaptain: (random: Random) => {
    place: (rules: Rules) => Fleet;
    aim: (view: GameView, named: readonly Cell[]) => Cell;
    learn: (view: GameView) => void;
  };
} = battleship;

type Order =
  | { type: 'arrow'; step: readonly [number, number] }
  | { type: 'character' | 'paste' | 'line' | 'shoot' | 'say'; text: string }
  | { type: 'point'; cell: Cell }
  | { type: 'space' | 'enter' | 'escape' | 'backspace' | 'tab' | 'endOfInput' | 'resign' | 'quit' }
  | { type: 'place'; fleet: Fleet }
  | { type: 'giveUp'; reason: string };

interface Request {
  readonly wants: 'ship' | 'shot' | 'questions' | 'answer' | 'message';
  readonly view: GameView;
  readonly named?: readonly Cell[];
}

const person = fromCallback<EventObject, Request>(() => undefined);

export function classic(network: Network, captain: Captain, meeting: Meeting, order: Order): void {
  const machine = classicMachine
    .provide(battleship.classicServices(network))
    .provide(battleship.classicServices(network, captain))
    .provide({ actors: { captain: person } });
  createActor(machine, { input: { meeting } }).send(order);
}

export function mini(
  network: Network,
  captain: Captain,
  referee: Endpoint,
  order: Order,
): [readonly Cell[] | null, boolean] {
  const machine = miniMachine
    .provide(battleship.miniServices(network))
    .provide(battleship.miniServices(network, captain))
    .provide({ actors: { captain: person } });
  const actor = createActor(machine, {
    input: { referee, room: '', name: 'Sample', watches: true, rulebook: [battleship.CLASSIC] },
  });
  actor.send(order);
  const snapshot = actor.getSnapshot();
  return [snapshot.context.theirShip, snapshot.matches({ Online: 'Watching' })];
}

export function referee(network: Network, at: Endpoint): void {
  const terms = { graceMs: 0, rules: battleship.SALVO, moveTimeMs: 1000 };
  const services = battleship.lobbyServices(network, {
    log: (news) => console.log(news.kind === 'listening' && news.port),
    newSecret: () => 'secret',
    inspect: (event) => console.log(event.type),
    match: matchMachine,
  });
  createActor(lobbyMachine.provide(services), { input: { at, forever: true, ...terms } });

  const { actors, dispatch } = battleship.matchServices(network);
  const match = createActor(matchMachine.provide({ actors }), { input: { number: 1, ...terms } });
  match.on('dispatch', dispatch);
}
