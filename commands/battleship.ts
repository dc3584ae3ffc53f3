// The `battleship` program: it finds the command that its arguments name.
import { quote } from '../game/text.js';
import { broadcastInterfaces } from '../io/network/interfaces.js';
import { hasLoopbackBroadcast } from '../io/platform.js';
import { isAtTerminal } from '../io/terminal/process-terminal.js';
import { LAN_LISTEN_MS, LAN_PORT, type Plan } from '../machines/app/plan.js';
import { FIRST_GAME_PORT } from '../protocol/classic.js';
import { looksLikeAddress } from './shared/addresses.js';
import { COMMON_USAGE, EXIT, parseArguments, Stop, UsageError } from './shared/arguments.js';
import { broadcast } from './broadcast.js';
import {
  PEER_OPTIONS,
  PLAYER_OPTIONS,
  PLAYER_USAGE,
  SESSION_OPTIONS,
  type GameFlags,
} from './shared/game-flags.js';
import { host } from './host.js';
import { join } from './join.js';
import { lan } from './lan.js';
import type { Command } from './shared/main.js';
import { solo } from './solo.js';
import { startApp } from './shared/start-app.js';

// Each has options of its own, and is loaded only when it is used.
const COMMANDS = new Map<string, () => Promise<{ run: Command }>>([
  ['menu', () => import('./menu.js')],
  ['resume', () => import('./resume.js')],
  ['history', () => import('./history.js')],
  ['review', () => import('./review.js')],
  ['lounge', () => import('./lounge.js')],
  ['play', () => import('./play.js')],
  ['watch', () => import('./watch.js')],
  ['replay', () => import('./replay.js')],
]);

// These share the options below, which may also stand before the command's name.
const GAMES = new Map<string, (args: string[], flags: GameFlags) => Plan>([
  ['solo', solo],
  ['lan', lan],
  ['host', host],
  ['join', join],
]);

const OPTIONS = { ...PLAYER_OPTIONS, ...SESSION_OPTIONS, ...PEER_OPTIONS } as const;

function usage(): string {
  const addresses = broadcastInterfaces().map(
    ({ name, address, broadcast, isLoopback }) =>
      `  ${broadcast.padEnd(17)}  ${name}, ${isLoopback ? 'this machine only' : `where others join ${address}`}`,
  );
  return `\
Usage:
  battleship                              the menu (menu --plain for line mode)
  battleship solo                         play the computer
  battleship lounge [host] [port]         play with friends (lounge --help)
  battleship resume                       carry on a game against the computer
  battleship history                      list my games
  battleship review [id]                  step through one with the coach
  battleship play [host] [port]           play through a referee (play --help)
  battleship watch [host] [port]          watch a match at a referee
  battleship lan [port]                   find a peer on the LAN (${LAN_PORT})
  battleship <broadcast-address> <port>   the same at one broadcast address
  battleship host [port]                  wait for a direct connection (${FIRST_GAME_PORT})
  battleship join <host> [port]           connect to a host

For authors of clients and bots, and for tutors:
  battleship check -- <command...>        test a client (check --help)
  battleship grade <folder> --out <dir>   mark a class's clients (grade --help)
  battleship tournament <entrant>...      rank bots (tournament --help)
  battleship arena                        measure the levels (arena --help)
  battleship replay <file>                step through a traced game
  battleship machines [name]              list the statecharts, or print one
  battleship playground                   run the statecharts in a browser

Options:
  --rules RULES      for solo: classic, salvo or mini (classic)
  --level LEVEL      easy, normal, hard or adaptive (solo: normal; --auto: hard)
  --auto             the computer plays my side
  --bot COMMAND      a program plays my side, or in solo is my opponent
  --place            arrange my own fleet
  --games N          play a series of N games
  --listen SECONDS   how long to listen before each announcement (30; lan: ${LAN_LISTEN_MS / 1000})
  --timeout SECONDS  how long an answer may take (60; 0 for no limit)
  --seed N           fix the fleets and the computer's shots
${PLAYER_USAGE}
${COMMON_USAGE}

Broadcast addresses of this machine:
${addresses.join('\n')}${hasLoopbackBroadcast() ? '' : '\nFor two clients on this machine, use host and join localhost.'}`;
}

function planFor([name, ...args]: string[], flags: GameFlags): Plan {
  if (name === undefined) throw new Stop(usage(), EXIT.usage);
  const game = GAMES.get(name);
  if (game) return game(args, flags);
  if (looksLikeAddress(name)) return broadcast([name, ...args], flags);
  throw new UsageError(`${quote(name)} is neither a command nor an IPv4 broadcast address.`);
}

export async function run(args: string[]): Promise<number> {
  const command = COMMANDS.get(args[0] ?? (isAtTerminal() ? 'menu' : ''));
  if (command) return (await command()).run(args.slice(1));
  const { values, positionals } = parseArguments(
    args[0] === 'help' ? ['--help'] : args,
    OPTIONS,
    usage,
  );
  return startApp({ at: 'game', plan: planFor(positionals, values) }, values);
}
