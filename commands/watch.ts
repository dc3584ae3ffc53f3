import { ANY_REFEREE, planOn } from '../machines/app/plan.js';
import { REFEREE_PORT } from '../protocol/refereed.js';
import { parseAddress } from './shared/addresses.js';
import { COMMON_OPTIONS, COMMON_USAGE, parseArguments } from './shared/arguments.js';
import { parseSeat, PLAYER_OPTIONS, SEAT_OPTIONS } from './shared/game-flags.js';
import { startApp } from './shared/start-app.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  room: SEAT_OPTIONS.room,
  plain: PLAYER_OPTIONS.plain,
} as const;

const USAGE = `\
Usage:
  battleship watch                 watch a match at a referee on the LAN
  battleship watch <host> [port]   watch a match at this referee (${REFEREE_PORT})

Options:
  --room NAME        watch this room's latest match, or its next
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}`;

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  const address = positionals.length > 0 ? parseAddress(positionals, REFEREE_PORT) : undefined;
  const wire = { ...ANY_REFEREE, ...parseSeat(values), address, watches: true };
  return startApp({ at: 'game', plan: { ...planOn(wire), offers: [] } }, values);
}
