import { RULEBOOK } from '../game/rules.js';
import { speakWatch, watchFrame } from '../render/watch.js';
import { parseAddress, REFEREE_PORT } from './addresses.js';
import { COMMON_OPTIONS, COMMON_USAGE, EXIT, parseArguments, Stop } from './arguments.js';
import type { Outcome } from './main.js';
import { parseRoom, sit } from './sit.js';
import { openWatchers } from './watchers.js';

const OPTIONS = {
  ...COMMON_OPTIONS,
  room: { type: 'string' },
  plain: { type: 'boolean' },
} as const;

const USAGE = `\
Usage:
  battleship watch <host> [port]   watch a match at this referee (${REFEREE_PORT})

Options:
  --room NAME        watch this room's latest match, or its next
  --plain            line mode, for pipes and screen readers
${COMMON_USAGE}`;

export async function run(args: string[]): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  if (positionals.length === 0) throw new Stop(USAGE, EXIT.usage);
  return sit({
    venue: { referee: parseAddress(positionals, REFEREE_PORT) },
    input: {
      game: { room: parseRoom(values.room), rulebook: RULEBOOK, watches: true },
      offers: [],
    },
    flags: values,
    frame: watchFrame,
    speak: speakWatch,
    watchers: await openWatchers('mini', values),
  });
}
