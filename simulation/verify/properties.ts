// The properties that compare programs. Those of one program alone are in witnesses.ts.
import { matchesState } from 'xstate';
import { required } from '../../game/result.js';
import type { LocalState } from './local-state.js';
import type { Goal } from './search.js';
import { ONE_WINNER, TIE, type Testimony } from './witnesses.js';
import type { World } from './world.js';

const NO_FAILURE = 'a game fails only when a connection is cut or slow';
const SAME_SHOTS = 'whoever has a result has seen every shot, in order';
const RESIGNING = 'whoever resigns loses at once';
const AN_END = 'an end can be reached';

export function isIn({ values }: LocalState, path: string): boolean {
  return values.some((value) => matchesState(path, value));
}

function hasFailed({ outcome }: LocalState): boolean {
  return outcome?.result === 'failed';
}

function hasResult(local: LocalState): boolean {
  return local.isDone && !hasFailed(local);
}

function isExcused({ host }: LocalState, { isDisturbed }: World): boolean {
  return isDisturbed && !host.isSpared;
}

export function unexcusedFailure(locals: readonly LocalState[], world: World): string | undefined {
  return locals.some((local) => hasFailed(local) && !isExcused(local, world))
    ? NO_FAILURE
    : undefined;
}

export function classicViolation(world: World): string | undefined {
  for (const local of world.locals) {
    const { result, opponent } = local.testimony;
    if (hasResult(local) && local.outcome?.result !== result) return ONE_WINNER;
    if (result !== 'won') continue;
    const loser = required(world.locals.find(({ host }) => host.name === opponent));
    const hasLost = loser.testimony.result === 'lost' && !hasFailed(loser);
    if (!hasLost || loser.testimony.opponent !== local.host.name) return ONE_WINNER;
  }
  return unexcusedFailure(world.locals, world);
}

export function tieViolation(world: World): string | undefined {
  return world.locals.every(({ testimony }) => testimony.hasDialled)
    ? TIE
    : classicViolation(world);
}

/** Whoever is left has nobody to play, and is still looking. */
export const CLASSIC_END: Goal = {
  name: AN_END,
  applies: () => true,
  isMet({ locals, links, isDisturbed }) {
    const left = locals.filter(({ isDone }) => !isDone);
    const mayBeLeft = isDisturbed ? 1 : locals.length % 2;
    const isLooking = (one: LocalState): boolean => isIn(one, 'Searching') || isIn(one, 'Hosting');
    return !links.length && left.length <= mayBeLeft && left.every(isLooking);
  },
};

interface Parts {
  readonly referee: LocalState;
  readonly players: readonly LocalState[];
  readonly spectators: readonly LocalState[];
}

function partsOf({ locals }: World): Parts {
  return { referee: required(locals[0]), players: locals.slice(1, 3), spectators: locals.slice(3) };
}

function hasGivenUp({ testimony }: LocalState): boolean {
  return testimony.hasQuit === true;
}

/** How a client's idea of the game differs from what the referee has said. */
function disagreement({ outcome, testimony }: LocalState, said: Testimony): string | undefined {
  if (!outcome?.moves) return testimony.winner ? ONE_WINNER : undefined;
  if (!said.winner || (outcome.result === 'won') !== (outcome.player === said.winner))
    return ONE_WINNER;
  return outcome.moves.join() === said.shots?.join() ? undefined : SAME_SHOTS;
}

export function refereedViolation(world: World): string | undefined {
  const { referee, players, spectators } = partsOf(world);
  const { winner, resigner } = referee.testimony;
  if (resigner && winner !== 3 - resigner) return RESIGNING;
  for (const client of [...players, ...spectators]) {
    const violation = disagreement(client, referee.testimony);
    if (violation) return violation;
  }
  const [one, other] = players.map(({ outcome }) => outcome?.player);
  if (one && one === other) return ONE_WINNER;
  // A spectator may come when the referee has halted.
  const admitted = spectators.filter(({ testimony }) => testimony.hasWatched ?? !referee.isDone);
  return unexcusedFailure([...players, ...admitted], world);
}

/** After a fault, a player may give up, and leave the referee or the other player waiting. */
function hasEndedEarly({ referee, players }: Parts): boolean {
  const left = players.filter(({ isDone }) => !isDone);
  if (left.length === 0)
    return referee.isDone || (referee.values.length === 1 && !referee.testimony.winner);
  return (
    left.length === 1 &&
    isIn(referee, 'Seating') &&
    left.every((one) => isIn(one, 'Online.Waiting'))
  );
}

export const REFEREED_END: Goal = {
  name: AN_END,
  applies: () => true,
  isMet(world) {
    const parts = partsOf(world);
    const { referee, players, spectators } = parts;
    // A spectator has no heartbeat, so it waits for ever on a silent connection.
    const isWaiting = ({ isDone }: LocalState): boolean =>
      !isDone && world.links.every(({ health }) => health !== 'silent');
    if (spectators.some(isWaiting)) return false;
    if (players.some((one) => isExcused(one, world) || hasGivenUp(one)))
      return hasEndedEarly(parts);
    return referee.isDone && players.every(hasResult) && referee.testimony.how === 'SUNK';
  },
};

/** A timeout can always end a refereed game, so this asks for more: that resuming works. */
export const PLAYED_OUT: Goal = {
  name: 'a game that nobody has given up can be played to its last shot',
  applies(world) {
    const { referee, players } = partsOf(world);
    const { hasBegun, winner } = referee.testimony;
    return (
      hasBegun === true && !winner && !players.some((one) => hasFailed(one) || hasGivenUp(one))
    );
  },
  isMet: (world) => partsOf(world).referee.testimony.how === 'SUNK',
};
