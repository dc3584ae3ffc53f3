import { CLASSIC } from '../game/rules.js';
import { isFixedLevel, type Level } from '../game/strategies/levels.js';
import { quote } from '../game/text.js';
import { addressesOf, broadcastInterfaces } from '../io/network/interfaces.js';
import { hasLoopbackBroadcast } from '../io/platform.js';
import type { Meeting } from '../machines/classic/context.js';
import { EVERY_ADDRESS, LOOPBACK } from '../machines/services.js';
import type { SeriesInput } from '../machines/series/setup.js';
import { FIRST_GAME_PORT, randomGamePort } from '../protocol/classic.js';
import {
  broadcastWarning,
  lanWarning,
  looksLikeAddress,
  parseAddress,
  parseBroadcast,
} from './addresses.js';
import {
  COMMON_OPTIONS,
  COMMON_USAGE,
  type parseArguments,
  parseDurationMs,
  parseGames,
  parsePort,
  parseSeed,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  refuseExtra,
  UsageError,
} from './arguments.js';
import { parseLevel } from './program.js';

const LAN_PORT = 4000;
const LAN_LISTEN_SECONDS = '2';

export const CLASSIC_OPTIONS = {
  ...COMMON_OPTIONS,
  ...PLAYER_OPTIONS,
  rules: { type: 'string' },
  listen: { type: 'string' },
  timeout: { type: 'string' },
  auto: { type: 'boolean' },
  level: { type: 'string' },
  bot: { type: 'string' },
  seed: { type: 'string' },
  games: { type: 'string' },
  place: { type: 'boolean' },
} as const;

export function classicUsage(): string {
  const addresses = broadcastInterfaces().map(
    ({ name, address, broadcast, isLoopback }) =>
      `  ${broadcast.padEnd(17)}  ${name}, ${isLoopback ? 'this machine only' : `where others join ${address}`}`,
  );
  return `\
Usage:
  battleship                              the menu (menu --plain for line mode)
  battleship <broadcast-address> <port>   find an opponent on the LAN
  battleship lan [port]                   the same on every interface (${LAN_PORT})
  battleship solo                         play the computer
  battleship play [host] [port]           play through a referee (play --help)
  battleship watch <host> [port]          watch a match at a referee
  battleship host [port]                  wait for a direct connection (${FIRST_GAME_PORT})
  battleship join <host> [port]           connect to a host
  battleship resume                       carry on a game against the computer
  battleship history                      list my games
  battleship review [id]                  step through one with the coach
  battleship check -- <command...>        test a client (check --help)
  battleship grade <folder> --out <dir>   mark a class's clients (grade --help)
  battleship replay <file>                step through a traced game
  battleship tournament <entrant>...      rank levels and bots (tournament --help)
  battleship arena                        measure the levels (arena --help)
  battleship machines [name]              list the statecharts, or print one
  battleship playground                   run the statecharts in a browser

Options:
  --rules RULES      for solo: classic, salvo or mini (classic)
  --level LEVEL      easy, normal, hard or adaptive (solo: normal; --auto: hard)
  --auto             the computer plays my side
  --bot COMMAND      a program plays my side, or in solo is my opponent
  --place            arrange my own fleet
  --games N          play a series of N games
  --listen SECONDS   how long to listen before each announcement (30; lan: ${LAN_LISTEN_SECONDS})
  --timeout SECONDS  how long an answer may take (60; 0 for no limit)
  --seed N           fix the fleets and the computer's shots
${PLAYER_USAGE}
${COMMON_USAGE}

Broadcast addresses of this machine:
${addresses.join('\n')}${hasLoopbackBroadcast() ? '' : '\nFor two clients on this machine, use host and join localhost.'}`;
}

function parseMeeting([first = '', ...rest]: readonly string[]): Meeting {
  if (first === 'solo') {
    refuseExtra(rest);
    return { by: 'host', host: LOOPBACK, port: 0 };
  }
  if (first === 'lan') {
    refuseExtra(rest.slice(1));
    return { by: 'search', host: 'the LAN', port: parsePort(rest[0] ?? `${LAN_PORT}`) };
  }
  if (first === 'host') {
    refuseExtra(rest.slice(1));
    return { by: 'host', host: EVERY_ADDRESS, port: parsePort(rest[0] ?? `${FIRST_GAME_PORT}`, 0) };
  }
  if (first === 'join' && !rest[0]) throw new UsageError('join needs a host.');
  if (first === 'join') return { by: 'join', ...parseAddress(rest, FIRST_GAME_PORT) };
  if (looksLikeAddress(first)) return { by: 'search', ...parseBroadcast([first, ...rest]) };
  throw new UsageError(`${quote(first)} is neither a command nor an IPv4 broadcast address.`);
}

export function parseSeries({
  values,
  positionals,
}: ReturnType<typeof parseArguments<typeof CLASSIC_OPTIONS>>): Omit<SeriesInput, 'offers'> {
  const isLan = positionals[0] === 'lan';
  const {
    listen = isLan ? LAN_LISTEN_SECONDS : undefined,
    timeout,
    level,
    games,
    auto = false,
  } = values;
  const isSolo = positionals[0] === 'solo';
  const chosenLevel = level === undefined ? undefined : parseLevel(level);
  const fixedLevel = (usual: Level): Level | null =>
    chosenLevel ? (isFixedLevel(chosenLevel) ? chosenLevel : null) : usual;
  const meeting = parseMeeting(positionals);
  return {
    rules: CLASSIC,
    addresses: positionals[0] === 'host' ? addressesOf(meeting.host) : undefined,
    warning: isLan
      ? lanWarning()
      : meeting.by === 'search'
        ? broadcastWarning(meeting.host)
        : undefined,
    game: {
      meeting,
      // On macOS, AirPlay holds the usual port.
      takesAnyPort: positionals.join() === 'host',
      // Not from the seed: two clients with one seed should still offer different ports.
      gamePort: randomGamePort(Math.random),
      listenMs: listen === undefined ? undefined : parseDurationMs('--listen', listen, 'refused'),
      answerTimeoutMs:
        timeout === undefined ? undefined : parseDurationMs('--timeout', timeout, 'allowed'),
    },
    seed: parseSeed(values.seed),
    games: parseGames(games),
    myLevel: values.bot ? 'captain' : auto ? (fixedLevel('hard') ?? 'captain') : null,
    rivalLevel: isSolo ? fixedLevel('normal') : null,
    arrangesFleet: values.place ?? false,
  };
}
