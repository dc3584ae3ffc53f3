import { createActor, fromCallback, type Actor, type InspectionEvent } from 'xstate';
import { required } from '../../game/result.js';
import { rulesNamed } from '../../game/rules.js';
import type {
  ClientEvent,
  ConnectionCommand,
  Dispatch,
  LookoutEvent,
  LookoutService,
  News,
  SwitchboardEvent,
  SwitchboardService,
  Terms,
  WireService,
} from '../../machines/referee/events.js';
import type { LoungeWireService } from '../../machines/referee/lounge-context.js';
import { loungeMachine } from '../../machines/referee/lounge.js';
import { matchMachine } from '../../machines/referee/match.js';
import type { ConnectionId, PortService } from '../../machines/services.js';
import { clockOf } from '../../machines/xstate-internals.js';
import type { Bytes } from '../../protocol/lines.js';
import { errorMessage } from '../../protocol/mini-errors.js';
import { formatLines, parseClientLine, parseLoungeRequest } from '../../protocol/refereed.js';
import { LineSockets, type LineHandlers } from './line-sockets.js';
import type { Network } from './network.js';
import { portService } from './tcp-services.js';

const SECRET_BYTES = 16;

/** How the lobby's matches are run. */
export interface LobbyOptions {
  /** Hears what happens in every match. The lobby emits its own as `news`. */
  readonly log?: (news: News) => void;
  /** The unguessable part of a seat's token, in lower case. 128 random bits by default. */
  readonly newSecret?: () => string;
  /** For every match's actor. */
  readonly inspect?: (event: InspectionEvent) => void;
  /** Stands in for `matchMachine`. */
  readonly match?: typeof matchMachine;
  /** Stands in for the lounge's machine. */
  readonly lounge?: typeof loungeMachine;
}

export interface MatchServices {
  readonly actors: { wire: WireService; lookout: LookoutService };
  /** Writes the lines that the match emits as `dispatch`. */
  readonly dispatch: (event: Dispatch) => void;
}

function randomSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function clientEvents(report: (event: ClientEvent) => void, parse = parseClientLine): LineHandlers {
  return {
    line: (line) => report(parse(line) ?? { type: 'unknownLine' }),
    overflowed: (limit) =>
      report({ type: 'overflowed', code: limit === 'line' ? 'TOO_LONG' : 'FLOOD' }),
    closed: () => report({ type: 'dropped' }),
  };
}

function loungeWire(sockets: LineSockets): LoungeWireService {
  return fromCallback(({ input: { connection, from }, sendBack }) => {
    const report = (event: ClientEvent): void => sendBack({ type: 'heard', from, event });
    sockets.hear(connection, clientEvents(report, parseLoungeRequest));
    return () => sockets.close(connection);
  });
}

function matchServicesOn(sockets: LineSockets, count?: (by: 1 | -1) => void): MatchServices {
  const wire: WireService = fromCallback(({ input: { connection, from }, sendBack }) => {
    const report = (event: ClientEvent): void => sendBack(Object.assign(event, { from }));
    sockets.hear(connection, clientEvents(report));
    return () => sockets.close(connection);
  });
  const lookout: LookoutService = fromCallback(({ input: { connection }, sendBack }) => {
    const report = (type: LookoutEvent['type']) => () => sendBack({ type, connection });
    const left = report('spectatorLeft');
    sockets.hear(connection, { line: report('spectatorSpoke'), overflowed: left, closed: left });
    count?.(1);
    return () => {
      sockets.close(connection);
      count?.(-1);
    };
  });
  function dispatch({ to, lines, thenClose }: Dispatch): void {
    const bytes = formatLines(lines);
    for (const connection of to) {
      if (connection === null) continue;
      sockets.write(connection, bytes);
      if (thenClose) sockets.close(connection);
    }
  }
  return { actors: { wire, lookout }, dispatch };
}

/**
 * What `matchMachine` needs to play on a network, for a program that seats the players itself.
 *
 * {@includeCode ../../examples/match.js}
 */
export function matchServices(network: Network): MatchServices {
  return matchServicesOn(new LineSockets(network));
}

/**
 * Carries out the lobby's orders, and decides nothing. Each match is an actor of its own and not a
 * child of the lobby: XState copies a parent's table of children at every spawn and stop, which
 * would make each match cost more the more of them there are.
 */
function switchboardService(network: Network, options: LobbyOptions): SwitchboardService {
  const { log, newSecret = randomSecret, inspect } = options;
  return fromCallback(({ input: terms, receive, sendBack, self }) => {
    const report: (event: SwitchboardEvent) => void = sendBack;
    const sockets = new LineSockets(network);
    const { actors, dispatch } = matchServicesOn(sockets, (by) =>
      report({ type: 'audienceChanged', by }),
    );
    const machine = (options.match ?? matchMachine).provide({ actors });
    const matches = new Map<number, Actor<typeof matchMachine>>();
    const unseated = new Set<ConnectionId>();
    let lounge: Actor<typeof loungeMachine> | undefined;

    function dismiss(connection: ConnectionId, bytes: Bytes): void {
      sockets.write(connection, bytes);
      sockets.close(connection);
    }

    function admit(connection: ConnectionId): void {
      unseated.add(connection);
      const tellLobby = (event: ClientEvent): void => {
        if (event.type === 'dropped' && unseated.delete(connection)) sockets.close(connection);
        const wantsToken = ['JOIN', 'REMATCH', 'LOUNGE'].includes(event.type);
        report({ connection, ...event, ...(wantsToken && { secret: newSecret() }) });
      };
      sockets.hear(connection, clientEvents(tellLobby));
    }

    /** It starts with its first visitor, so a referee that has none pays nothing for it. */
    function startLounge(): Actor<typeof loungeMachine> {
      const logic = (options.lounge ?? loungeMachine).provide({
        actors: { wire: loungeWire(sockets) },
      });
      const actor = createActor(logic, {
        id: 'lounge',
        input: terms,
        inspect,
        clock: clockOf(self),
      });
      actor.on('dispatch', dispatch);
      actor.on('attendance', report);
      actor.on('matchWanted', (event) => report({ ...event, secrets: [newSecret(), newSecret()] }));
      return actor.start();
    }

    function startMatch(number: number, ownTerms?: Partial<Terms>): Actor<typeof matchMachine> {
      const [id, input] = [`match-${number}`, { number, ...terms, ...ownTerms }];
      const match = createActor(machine, { id, input, inspect, clock: clockOf(self) });
      matches.set(number, match);
      match.on('dispatch', (event) => {
        dispatch(event);
        if (event.news) log?.(event.news);
      });
      match.on('gameOver', report);
      match.on('gameDecided', (event) => lounge?.send(event));
      match.on('seatsChanged', report);
      match.on('seatFreed', report);
      match.on('pauseChanged', report);
      match.subscribe({
        complete() {
          matches.delete(number);
          const ended = {
            type: 'matchEnded',
            match: number,
            ...required(match.getSnapshot().output),
          } as const;
          report(ended);
          lounge?.send(ended);
        },
      });
      return match.start();
    }

    const booked = (number: number): Actor<typeof matchMachine> =>
      matches.get(number) ?? startMatch(number);

    function route(command: ConnectionCommand): void {
      const { type, connection } = command;
      unseated.delete(connection);
      if (type === 'admit') admit(connection);
      else if (type === 'turnAway') dismiss(connection, formatLines([errorMessage(command.code)]));
      else if (type === 'tell') dismiss(connection, command.bytes);
      else if (type === 'seat') {
        const { match, player: from, token, isRematch } = command;
        booked(match).send({ type: 'sit', from, connection, token: required(token), isRematch });
      } else if (type === 'show') booked(command.match).send({ type: 'watch', connection });
      else {
        const match = matches.get(command.match);
        if (match) match.send({ type: 'return', connection, token: command.token });
        else report({ type: 'noSuchSeat', connection });
      }
    }

    receive((command) => {
      if (command.type === 'reserve') {
        const { match, seats, rules, seconds } = command;
        const ownTerms = { rules: rulesNamed(rules), moveTimeMs: Math.round(seconds * 1000) };
        const actor =
          matches.get(match) ?? startMatch(match, { ...ownTerms, firstGame: undefined });
        actor.send({ type: 'reserve', seats });
      } else if (command.type === 'toLounge') {
        if (command.event.type === 'arrive') {
          unseated.delete(command.event.connection);
          lounge ??= startLounge();
        }
        lounge?.send(command.event);
      } else if (command.type === 'disband') matches.get(command.match)?.send({ type: 'disband' });
      else route(command);
    });
    report({ type: 'switchboardStarted' });

    return () => {
      lounge?.send({ type: 'halt' });
      for (const match of matches.values()) match.send({ type: 'halt' });
      for (const connection of unseated)
        dismiss(connection, formatLines([errorMessage('SHUTDOWN')]));
    };
  });
}

/**
 * What `lobbyMachine` needs to referee on a network. See {@link miniServices} for an example.
 */
export function lobbyServices(
  network: Network,
  options: LobbyOptions = {},
): { actors: { port: PortService; switchboard: SwitchboardService } } {
  return {
    actors: { port: portService(network), switchboard: switchboardService(network, options) },
  };
}
