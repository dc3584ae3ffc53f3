// A user's program, written against version 1.0.0. It is compiled and never run.
import * as battleship from 'battleship-statecharts';
import type {
  Announcement,
  Answer,
  Bytes,
  Cell,
  ClassicInput,
  ClassicMessage,
  ClassicOutput,
  ClientMessage,
  Failure,
  Fleet,
  Level,
  Meeting,
  Player,
  PlayOptions,
  Random,
  RefereeMessage,
  Result,
  Ship,
  Shot,
  Strategy,
} from 'battleship-statecharts';
import { createActor, fromCallback, type EventObject, type OutputFrom } from 'xstate';

const { classicMachine, lobbyMachine, matchMachine, miniMachine } = battleship;

// Assignability both ways would let through `any`, a lost `readonly` and a new optional field.
/* eslint-disable @typescript-eslint/no-unnecessary-type-parameters -- they make tsc compare exactly */
export type Identical<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/* eslint-enable @typescript-eslint/no-unnecessary-type-parameters */
/** The same fields, however they were put together. */
type Flat<T> = { [Key in keyof T]: T[Key] };
export type Same<A, B> = Identical<Flat<A>, Readonly<B>>;
export type Holds<Claim extends true> = Claim;

type Row = 'A' | 'B' | 'C' | 'D' | 'E' | 'F' | 'G' | 'H' | 'I' | 'J';
interface Settings {
  gamePort?: number;
  listenMs?: number;
  answerTimeoutMs?: number;
  joinPatienceMs?: number;
}

export type Definitions = [
  Holds<Identical<Cell, `${Row}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}`>>,
  Holds<Identical<Bytes, string>>,
  Holds<Identical<Player, 1 | 2>>,
  Holds<Identical<Level, 'easy' | 'normal' | 'hard'>>,
  Holds<Identical<Random, () => number>>,
  Holds<Identical<Strategy, (shots: readonly Shot[], random: Random) => Cell>>,
  Holds<Identical<Fleet, readonly Ship[]>>,
  Holds<Same<Ship, { name: string; cells: readonly Cell[] }>>,
  Holds<Same<Shot, { cell: Cell; result: 'miss' | 'hit' | 'sunk' | 'gameOver'; ship?: string }>>,
  Holds<Same<Result<1, 'X'>, { ok: true; value: 1 } | { ok: false; code: 'X'; reason: string }>>,
  Holds<Same<Result<1>, { ok: true; value: 1 } | { ok: false; code: string; reason: string }>>,
  Holds<Same<Failure, { code: string; reason: string }>>,
  Holds<Same<Meeting, { by: 'search' | 'host' | 'join'; host: string; port: number }>>,
  Holds<Same<ClassicInput, Settings & { meeting: Meeting; fleet: Fleet }>>,
  Holds<
    Same<
      PlayOptions,
      Settings & { meeting: Meeting; fleet?: Fleet; strategy: Strategy; random?: Random }
    >
  >,
  Holds<
    Same<
      ClassicOutput,
      { result: 'won' | 'lost'; shots: number } | { result: 'failed'; code: string; reason: string }
    >
  >,
  Holds<Same<Announcement, { type: 'NEW PLAYER'; port: number }>>,
  Holds<
    Same<
      Answer,
      | { type: 'MISS'; cell: Cell }
      | { type: 'HIT'; cell: Cell }
      | { type: 'SUNK'; cell: Cell; ship?: string }
      | { type: 'GAME OVER'; cell: Cell; ship?: string }
    >
  >,
  Holds<Same<ClassicMessage, { type: 'FIRE'; cell: Cell } | Answer>>,
  Holds<
    Same<
      ClientMessage,
      | { type: 'JOIN'; room: string }
      | { type: 'RESUME'; token: string }
      | { type: 'PLACE'; cells: readonly string[] }
      | { type: 'FIRE'; cell: string }
    >
  >,
  Holds<
    Same<
      RefereeMessage,
      | { type: 'SEAT'; player: Player; token: string }
      | { type: 'PLACED'; cells: readonly Cell[] }
      | { type: 'TURN'; player: Player }
      | { type: 'HIT'; player: Player; cell: Cell }
      | { type: 'MISS'; player: Player; cell: Cell }
      | { type: 'GAME OVER'; player: Player; how: 'SUNK' | 'FORFEIT' }
      | { type: 'REVEAL'; cells: readonly Cell[] }
      | { type: 'ERROR'; code: string; text: string }
      | { type: 'AWAY'; player: Player }
      | { type: 'BACK'; player: Player }
    >
  >,
  Holds<Identical<OutputFrom<typeof classicMachine>, ClassicOutput>>,
  Holds<Identical<OutputFrom<typeof miniMachine>, Failure | null>>,
  Holds<Identical<OutputFrom<typeof lobbyMachine>, Failure | null>>,
];

// A function may come to take more than it did, but not to return more.
export const functions: {
  playClassic: (options: PlayOptions) => Promise<ClassicOutput>;
  STRATEGIES: Record<Level, Strategy>;
  rowOf: (cell: Cell) => number;
  columnOf: (cell: Cell) => number;
  parseCell: (text: string, size: number) => Result<Cell, 'BAD_CELL' | 'OFF_GRID'>;
  openCells: (size: number, shots: readonly Shot[]) => Cell[];
  formatAnnouncement: (port: number) => Bytes;
  parseAnnouncement: (datagram: Bytes) => Announcement | undefined;
  formatClassicMessage: (message: ClassicMessage) => Bytes;
  parseClassicMessage: (line: Bytes) => ClassicMessage | undefined;
  formatMiniMessage: (message: ClientMessage | RefereeMessage) => Bytes;
  parseClientMessage: (line: Bytes) => ClientMessage | undefined;
  parseRefereeMessage: (line: Bytes) => RefereeMessage | undefined;
} = battleship;

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}
type PortEvent =
  | { type: 'portOpened'; port: number }
  | { type: 'portFailed'; code: string }
  | { type: 'accepted'; connection: number; host: string };
type ClientEvent =
  | ClientMessage
  | { type: 'unknownLine' }
  | { type: 'overflowed'; code: 'TOO_LONG' | 'FLOOD' }
  | { type: 'dropped' };

type ClassicEvent =
  | PortEvent
  | (Announcement & { host: string; isThisMachine: boolean })
  | { type: 'udpFailed'; code: string }
  | { type: 'connected'; connection: number; host: string }
  | { type: 'refused'; code: string }
  | { type: 'shoot'; text: string }
  | { type: 'giveUp'; reason: string }
  | ((ClassicMessage | { type: 'malformed' }) & { line: Bytes });

// Each machine gets its services twice: with the types written out, and with them inferred.
export function classic(
  input: ClassicInput,
  event: ClassicEvent,
): [Player, readonly Shot[], readonly Shot[], boolean] {
  const machine = classicMachine
    .provide({
      actors: {
        udp: fromCallback<Announcement, Endpoint>(() => undefined),
        port: fromCallback<EventObject, Endpoint>(() => undefined),
        dial: fromCallback<EventObject, Endpoint>(() => undefined),
        gunner: fromCallback<EventObject, readonly Shot[]>(() => undefined),
      },
    })
    .provide({
      actors: {
        udp: fromCallback(({ input, receive }) =>
          receive(({ port }) => console.log(input.host, port)),
        ),
        port: fromCallback(({ input }) => console.log(input.host, input.port)),
        dial: fromCallback(({ input }) => console.log(input.host, input.port)),
        gunner: fromCallback(({ input, sendBack }) =>
          sendBack({ type: 'shoot', text: battleship.STRATEGIES.easy(input, Math.random) }),
        ),
      },
    });
  const actor = createActor(machine, { input });
  actor.send(event);
  const snapshot = actor.getSnapshot();
  const { player, fired, received } = snapshot.context;
  return [player, fired, received, snapshot.matches({ Playing: { MyTurn: 'Aiming' } })];
}

type MiniEvent =
  | RefereeMessage
  | { type: 'arrow'; step: readonly [number, number] }
  | { type: 'character'; text: string }
  | { type: 'click'; cell: Cell }
  | { type: 'space' | 'enter' | 'escape' | 'backspace' | 'tab' }
  | { type: 'line'; text: string }
  | { type: 'endOfInput' | 'dropped' | 'reseating' };
interface LineRequest {
  readonly wants: 'ship' | 'shot' | 'questions';
  readonly fired?: readonly Shot[];
}
type Ending = { won: boolean; how: 'SUNK' | 'FORFEIT' } | null;

export function mini(
  referee: Endpoint,
  event: MiniEvent,
): [Player, readonly Shot[], readonly Shot[], Ending, boolean] {
  const machine = miniMachine
    .provide({
      actors: {
        keyboard: fromCallback<EventObject, undefined>(() => undefined),
        lines: fromCallback<EventObject, LineRequest>(() => undefined),
      },
    })
    .provide({
      actors: {
        keyboard: fromCallback(({ sendBack }) => sendBack({ type: 'space' })),
        lines: fromCallback(({ input }) =>
          console.log(input.wants === 'shot', input.fired?.length),
        ),
      },
    });
  const actor = createActor(machine, { input: { referee, room: '' } });
  actor.send(event);
  const snapshot = actor.getSnapshot();
  const { player, fired, received, ending } = snapshot.context;
  return [player, fired, received, ending, snapshot.matches({ Online: { Placing: 'Rotating' } })];
}

type LobbyEvent =
  | PortEvent
  | (ClientEvent & { connection: number })
  | { type: 'noSuchSeat'; connection: number }
  | { type: 'matchEnded'; match: number; wasPlayed: boolean }
  | { type: 'halt' };

export function lobby(at: Endpoint, event: LobbyEvent): boolean {
  const machine = lobbyMachine
    .provide({ actors: { port: fromCallback<EventObject, Endpoint>(() => undefined) } })
    .provide({
      actors: {
        port: fromCallback(({ input }) => console.log(input.host, input.port)),
        switchboard: fromCallback(({ input, receive }) =>
          receive((command) => {
            if (command.type === 'admit') console.log(command.connection, input.graceMs);
            if (command.type === 'turnAway') console.log(command.connection, command.code);
            if (command.type === 'seat')
              console.log(command.connection, command.match, command.player);
            if (command.type === 'sendBack') console.log(command.connection, command.token);
          }),
        ),
      },
    });
  const actor = createActor(machine, { input: { at, forever: false, graceMs: 0 } });
  actor.on('news', ({ news }) => console.log(news.kind === 'listening' && news.port));
  actor.send(event);
  return actor.getSnapshot().matches({ Serving: { Open: 'Quiet' } });
}

type MatchEvent =
  | (ClientEvent & { from: Player })
  | { type: 'sit'; from: Player; connection: number; token: string }
  | { type: 'return'; connection: number; token: string }
  | { type: 'graceOver'; from: Player }
  | { type: 'halt' };

export function match(
  event: MatchEvent,
  write: (to: readonly (number | null)[], lines: Bytes[], thenClose?: boolean) => void,
): [boolean | undefined, boolean] {
  const machine = matchMachine
    .provide({
      actors: {
        wire: fromCallback<EventObject, { readonly connection: number; readonly from: Player }>(
          () => undefined,
        ),
      },
    })
    .provide({
      actors: { wire: fromCallback(({ input }) => console.log(input.connection, input.from)) },
    });
  const actor = createActor(machine, { input: { number: 1, graceMs: 0 } });
  actor.on('dispatch', ({ to, messages, thenClose, news }) => {
    write(to, messages.map(battleship.formatMiniMessage), thenClose);
    if (news?.kind === 'shot') console.log(news.match, news.player, news.cell, news.hit);
  });
  actor.send(event);
  const snapshot = actor.getSnapshot();
  return [snapshot.output?.wasPlayed, snapshot.matches({ Relaying: 'TurnOf1' })];
}
