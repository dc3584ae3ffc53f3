import { createActor, fromCallback, type Actor, type ActorOptions } from 'xstate';
import type {
  ClientEvent,
  Dispatch,
  News,
  SwitchboardCommand,
  SwitchboardEvent,
  SwitchboardService,
  WireService,
} from '../../machines/referee/events.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { matchMachine } from '../../machines/referee/match.js';
import type { ConnectionId } from '../../machines/services.js';
import type { MiniErrorCode } from '../../protocol/mini-errors.js';
import { errorMessage, parseClientMessage } from '../../protocol/mini.js';
import { formatLines, LineSockets, type LineHandlers } from './line-sockets.js';
import { portService } from './tcp-services.js';
import type { Network } from './network.js';

export interface SwitchboardOptions {
  readonly network: Network;
  /** The unguessable part of a seat's token, in lower case. */
  readonly newSecret: () => string;
  readonly log: (news: News) => void;
  /** For every match. */
  readonly actorOptions?: Pick<ActorOptions<typeof matchMachine>, 'clock' | 'inspect'>;
  readonly match?: typeof matchMachine;
}

function clientEvents(report: (event: ClientEvent) => void): LineHandlers {
  return {
    line: (line) => report(parseClientMessage(line) ?? { type: 'unknownLine' }),
    overflowed: (limit) =>
      report({ type: 'overflowed', code: limit === 'line' ? 'TOO_LONG' : 'FLOOD' }),
    closed: () => report({ type: 'dropped' }),
  };
}

function wireService(sockets: LineSockets): WireService {
  return fromCallback(({ input: { connection, from }, sendBack }) => {
    sockets.hear(
      connection,
      clientEvents((event) => sendBack(Object.assign(event, { from }))),
    );
    return () => sockets.close(connection);
  });
}

/**
 * Carries out the lobby's orders. Each match is an actor of its own and not a child of the lobby:
 * XState copies a parent's table of children at every spawn and stop, which would make each match
 * cost more the more of them there are.
 */
function switchboardService(options: SwitchboardOptions): SwitchboardService {
  return fromCallback(({ input: { graceMs }, receive, sendBack }) => {
    const report: (event: SwitchboardEvent) => void = sendBack;
    const sockets = new LineSockets(options.network);
    const machine = (options.match ?? matchMachine).provide({
      actors: { wire: wireService(sockets) },
    });
    const matches = new Map<number, Actor<typeof matchMachine>>();
    const unseated = new Set<ConnectionId>();

    function dispatch({ to, messages, thenClose, news }: Dispatch): void {
      const bytes = formatLines(messages);
      for (const connection of to) {
        if (connection === null) continue;
        sockets.write(connection, bytes);
        if (thenClose) sockets.close(connection);
      }
      if (news) options.log(news);
    }

    function turnAway(connection: ConnectionId, code: MiniErrorCode): void {
      unseated.delete(connection);
      dispatch({
        type: 'dispatch',
        to: [connection],
        messages: [errorMessage(code)],
        thenClose: true,
      });
    }

    function admit(connection: ConnectionId): void {
      unseated.add(connection);
      const tellLobby = (event: ClientEvent): void => {
        if (event.type === 'dropped' && unseated.delete(connection)) sockets.close(connection);
        report({ connection, ...event });
      };
      sockets.hear(connection, clientEvents(tellLobby));
    }

    function startMatch(number: number): Actor<typeof matchMachine> {
      const input = { number, graceMs };
      const match = createActor(machine, { ...options.actorOptions, id: `match-${number}`, input });
      matches.set(number, match);
      match.on('dispatch', dispatch);
      match.subscribe({
        complete() {
          matches.delete(number);
          report({
            type: 'matchEnded',
            match: number,
            wasPlayed: match.getSnapshot().output?.wasPlayed === true,
          });
        },
      });
      return match.start();
    }

    receive((command: SwitchboardCommand) => {
      const { connection } = command;
      if (command.type === 'admit') {
        admit(connection);
      } else if (command.type === 'turnAway') {
        turnAway(connection, command.code);
      } else if (command.type === 'seat') {
        unseated.delete(connection);
        // The token begins with its match's number, so that no table of tokens is needed.
        const token = `${command.match}-${options.newSecret()}`;
        const match = matches.get(command.match) ?? startMatch(command.match);
        match.send({ type: 'sit', from: command.player, connection, token });
      } else {
        unseated.delete(connection);
        const match = matches.get(Number.parseInt(command.token));
        if (match) match.send({ type: 'return', connection, token: command.token });
        else report({ type: 'noSuchSeat', connection });
      }
    });

    return () => {
      for (const match of matches.values()) match.send({ type: 'halt' });
      for (const connection of unseated) turnAway(connection, 'SHUTDOWN');
    };
  });
}

/** The lobby, with its services on a network. */
export function refereeOn(options: SwitchboardOptions): typeof lobbyMachine {
  return lobbyMachine.provide({
    actors: { port: portService(options.network), switchboard: switchboardService(options) },
  });
}
