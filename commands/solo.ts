// A game against the computer through a referee, for all that the classic wire cannot carry.
import { seededRandom } from '../game/random.js';
import type { Rules } from '../game/rules.js';
import { captainAt, LEVELS } from '../game/strategies/levels.js';
import type { RecordedGame } from '../protocol/recorded-games.js';
import { parseChoice } from './arguments.js';
import type { Outcome } from './main.js';
import { openSolo } from './own-referee.js';
import { play, type Flags } from './play.js';

/** An `unfinished` game is carried on, in the record with its `id` if it has one. */
export function solo(
  flags: Flags,
  rules: Rules,
  unfinished?: RecordedGame & { id?: string },
): Promise<Outcome> {
  const rival = parseChoice('--level', flags.level ?? 'normal', LEVELS);
  return play(
    flags,
    ({ inspect }, seed) =>
      openSolo(rules, captainAt(rival, seededRandom(seed, 2)), inspect, unfinished),
    { rival, carriesOn: unfinished !== undefined, record: { firstId: unfinished?.id } },
  );
}
