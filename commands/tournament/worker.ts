// Plays the games of one pairing, and reports each.
import { endingOf, shotsBy, withVerdict, type Player } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { levelNamed } from '../../game/strategies/levels.js';
import { writeGame } from '../../io/files/game-store.js';
import { serveJobs } from '../../io/processes/workers.js';
import { codeOf } from '../../machines/failure.js';
import type { GameReport } from '../../render/tournament.js';
import { levelCaptain } from '../../io/app/program.js';
import { botEntrant, levelEntrant, type Entrant } from './entrants.js';
import { savedGameId } from './saved-games.js';
import { playGame } from './table.js';

export interface Pairing {
  readonly rules: Rules;
  /** Every entrant's level or command, and the two that meet. */
  readonly entrants: readonly string[];
  readonly pair: readonly [number, number];
  readonly firstGame: number;
  readonly games: number;
  readonly seed: number;
  readonly moveTimeMs: number;
  readonly folder?: string;
}

export type PairingNews =
  | ({ readonly kind: 'game' } & GameReport)
  | { readonly kind: 'log'; readonly entrant: number; readonly line: string }
  | { readonly kind: 'group'; readonly pid: number; readonly isAlive: boolean }
  | { readonly kind: 'unsaved'; readonly code: string };

type Report = (news: PairingNews) => void;

async function entrantOf(
  { entrants, pair, seed, firstGame, moveTimeMs }: Pairing,
  entrant: number,
  report: Report,
): Promise<Entrant> {
  const level = levelNamed(required(entrants[entrant]));
  if (level)
    return levelEntrant(await levelCaptain(level, seededRandom(seed, ...pair, firstGame, entrant)));
  return botEntrant(required(entrants[entrant]), {
    moveTimeMs,
    log: (line) => report({ kind: 'log', entrant, line }),
    onGroup: (pid, isAlive) => report({ kind: 'group', pid, isAlive }),
  });
}

serveJobs(async (pairing: Pairing, report: Report) => {
  const { rules, entrants, pair, firstGame, games, folder } = pairing;
  const [one, other] = [
    await entrantOf(pairing, pair[0], report),
    await entrantOf(pairing, pair[1], report),
  ];
  for (let number = firstGame; number < firstGame + games; number++) {
    const player: Player = number % 2 === 0 ? 1 : 2;
    const { game, fault } = await playGame(
      rules,
      player === 1 ? { 1: one, 2: other } : { 1: other, 2: one },
    );
    const { winner } = required(endingOf(game));
    const [winning, losing] = winner === player ? pair : [pair[1], pair[0]];
    report({
      kind: 'game',
      winner: winning,
      loser: losing,
      shots: shotsBy(game, winner).length,
      fault,
    });
    if (!folder) continue;
    const opponent = required(entrants[pair[1]]);
    const record = {
      // The table resigns for a bot that fails, which is not the bot's own word.
      game: fault && fault !== 'resigned' ? withVerdict(game, { winner, how: 'FORFEIT' }) : game,
      player,
      fault,
      opponent,
      against: levelNamed(opponent) ? 'computer' : 'bot',
      time: new Date().toISOString(),
    } as const;
    try {
      writeGame(savedGameId(pair, number), record, folder);
    } catch (error) {
      report({ kind: 'unsaved', code: codeOf(error) });
    }
  }
  await Promise.all([one.leave(), other.leave()]);
});
