// Plays the games of one pairing, and reports each.
import type { Pair } from '../../game/contest.js';
import { endingOf, otherPlayer, shotsBy, withVerdict, type Player } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { levelCaptain } from '../../io/app/program.js';
import { RESIGNED } from '../../io/processes/bot.js';
import { noteGroup } from '../../io/processes/groups.js';
import { serveJobs } from '../../io/processes/workers.js';
import type { GameRecord } from '../../protocol/game-record.js';
import { botEntrant, levelEntrant, type Entrant, type Result } from './entrants.js';
import type { Entry } from './roster.js';
import type { Saved } from './saved-games.js';
import { playGame, type Played } from './table.js';

export interface Pairing {
  readonly rules: Rules;
  /** The two that meet: their places in the list of entrants, their ids, and who they are. */
  readonly pair: Pair;
  readonly ids: Pair;
  readonly sides: readonly [Entry, Entry];
  readonly firstGame: number;
  readonly games: number;
  readonly seed: number;
  readonly moveTimeMs: number;
  /** A sequential test may end it after any game. */
  readonly isTested?: boolean;
  /** Each game is reported with its evidence, and not only a forfeit. */
  readonly keepsEvidence?: boolean;
  /** Each game is reported with its record. */
  readonly keepsRecords?: boolean;
}

export interface GameNews {
  readonly kind: 'game';
  readonly result: Result;
  readonly saved?: Saved;
}

export type PairingNews =
  | GameNews
  | { readonly kind: 'log' | 'hint'; readonly entrant: number; readonly line: string }
  | { readonly kind: 'group'; readonly pid: number; readonly isAlive: boolean };

type Tell = (news: PairingNews) => void;

async function entrantOf(pairing: Pairing, side: 0 | 1, tell: Tell): Promise<Entrant> {
  const { sides, pair, ids, seed, firstGame, moveTimeMs } = pairing;
  const [entrant, { name, command, folder, jail }] = [pair[side], sides[side]];
  const [level, random] = [levelNamed(command), seededRandom(seed, ...ids, firstGame, ids[side])];
  if (level) return levelEntrant(await levelCaptain(level, random));
  return botEntrant(command, {
    moveTimeMs,
    random,
    folder,
    container: jail && (await import('./sandbox.js')).containerOf(jail),
    // The logs of a whole class would drown all else.
    log: (line) => name === undefined && tell({ kind: 'log', entrant, line }),
    onHint: (line) => tell({ kind: 'hint', entrant, line }),
    onGroup(pid, isAlive) {
      // The main thread ends the bots as it exits, but it may be killed before it has read this.
      noteGroup(pid, isAlive);
      tell({ kind: 'group', pid, isAlive });
    },
  });
}

function recordOf({ game, faults }: Played, player: Player, { name, command }: Entry): GameRecord {
  const { winner } = required(endingOf(game));
  const fault = faults[otherPlayer(winner)];
  const isLevel = levelNamed(command) !== undefined;
  return {
    // The table resigns for a bot that fails, which is not the bot's own word.
    game: fault && fault !== RESIGNED ? withVerdict(game, { winner, how: 'FORFEIT' }) : game,
    player,
    fault,
    opponent: isLevel ? command : (name ?? command),
    against: isLevel ? 'computer' : 'bot',
    time: new Date().toISOString(),
  };
}

/** From the side of whichever comes first in this run, though it may have the later id. */
function savedOf({ pair, ids, sides }: Pairing, played: Played, seatOfFirst: Player): Saved {
  return pair[0] < pair[1]
    ? { ids, record: recordOf(played, seatOfFirst, sides[1]) }
    : { ids: [ids[1], ids[0]], record: recordOf(played, otherPlayer(seatOfFirst), sides[0]) };
}

serveJobs(async (pairing: Pairing, tell: Tell, mayGoOn) => {
  const { rules, pair, firstGame, games, keepsEvidence, keepsRecords } = pairing;
  const [one, other] = [await entrantOf(pairing, 0, tell), await entrantOf(pairing, 1, tell)];
  let isWanted = await mayGoOn();
  for (let number = firstGame; number < firstGame + games && isWanted; number++) {
    // Asked now, so that the next game need not wait while this one is written to the disk.
    const staysWanted = mayGoOn();
    const player: Player = number % 2 === 0 ? 1 : 2;
    const seated = player === 1 ? { 1: one, 2: other } : { 1: other, 2: one };
    const played = await playGame(rules, seated);
    const { game, faults } = played;
    const { winner: seat } = required(endingOf(game));
    const [fault, winnerFault] = [faults[otherPlayer(seat)], faults[seat]];
    const [winner, loser] = seat === player ? pair : [pair[1], pair[0]];
    const result: Result = {
      winner,
      loser,
      number,
      shots: shotsBy(game, seat).length,
      fault,
      winnerFault,
      evidence: keepsEvidence || fault ? seated[otherPlayer(seat)].evidence() : undefined,
      winnerEvidence: winnerFault ? seated[seat].evidence() : undefined,
    };
    // A record would name a winner, and a game that both forfeit has no shot to review.
    const saved = keepsRecords && !winnerFault ? savedOf(pairing, played, player) : undefined;
    tell({ kind: 'game', result, saved });
    // But this very game may withdraw an entrant, or decide a test.
    isWanted = (await staysWanted) && (fault || pairing.isTested ? await mayGoOn() : true);
  }
  await Promise.all([one.leave(), other.leave()]);
});
