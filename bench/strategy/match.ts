// A match between two players who may learn. The entrant is never shown a fleet.
import {
  endingOf,
  newGame,
  otherPlayer,
  play,
  shotsBy,
  turnOf,
  viewOf,
  withFleet,
  type Game,
  type GameView,
  type Player,
} from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import { CLASSIC } from '../../game/rules.js';
import type { Contender, Opponent } from './opponents.js';

const GAMES = 101;
/** The games before these are left out of the mean of shots. */
const FIRST_COUNTED = 21;

/** Only the player's own fleet, even after the end. */
function unrevealed(game: Game, player: Player): GameView {
  return viewOf(withFleet(game, otherPlayer(player), null), player);
}

function fire(game: Game, player: Player, captain: Contender): Game {
  return play(game, player, captain.aim(unrevealed(game, player), []));
}

export interface Outcome {
  readonly shots: number;
  readonly winPercent: number;
}

/** Both start from a blank memory, and take turns to fire first. */
export function playMatch(
  entrant: Opponent,
  opponent: Opponent,
  seed: number,
  match: number,
): Outcome {
  let ourRandom = seededRandom(seed, match, 0, 0);
  let theirRandom = seededRandom(seed, match, 0, 1);
  const ours = entrant(() => ourRandom());
  const theirs = opponent(() => theirRandom());
  let [shots, wins] = [0, 0];
  for (let round = 1; round <= GAMES; round++) {
    const us: Player = (match + round) % 2 === 0 ? 1 : 2;
    const them = otherPlayer(us);
    const fleet = ours.place(CLASSIC);
    // With the same fleets and luck in each game, two entrants differ only by what they learn.
    ourRandom = seededRandom(seed, match, round, 0);
    theirRandom = seededRandom(seed, match, round, 1);
    let game = withFleet(withFleet(newGame(CLASSIC), us, fleet), them, theirs.place(CLASSIC));
    while (!endingOf(game)) game = fire(game, turnOf(game), turnOf(game) === us ? ours : theirs);
    if (endingOf(game)?.winner === us) wins++;

    // A lost game is played on to count its shots, but nobody learns from those.
    let rest = game;
    while (shotsBy(rest, us).at(-1)?.result !== 'gameOver') rest = fire(rest, us, ours);
    if (round >= FIRST_COUNTED) shots += shotsBy(rest, us).length;
    ours.learn(unrevealed(game, us));
    theirs.learn(theirs.isShownFleets ? viewOf(game, them) : unrevealed(game, them));
  }
  return { shots: shots / (GAMES - FIRST_COUNTED + 1), winPercent: (100 * wins) / GAMES };
}
