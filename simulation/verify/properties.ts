// The properties that compare programs. Those of one program alone are in witnesses.ts.
import { matchesState } from 'xstate';
import { required } from '../../game/result.js';
import type { LocalState } from './local-state.js';
import type { Goal } from './search.js';
import { ONE_WINNER, TIE } from './witnesses.js';
import type { World } from './world.js';

const NO_FAILURE = 'a game fails only when a connection is cut or slow';
const AN_END = 'an end can be reached';

function isIn({ values }: LocalState, path: string): boolean {
  return values.some((value) => matchesState(path, value));
}

function hasFailed({ outcome }: LocalState): boolean {
  return outcome?.result === 'failed';
}

function hasResult(local: LocalState): boolean {
  return local.isDone && !hasFailed(local);
}

function unexcusedFailure({ locals, isDisturbed }: World): string | undefined {
  return !isDisturbed && locals.some(hasFailed) ? NO_FAILURE : undefined;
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
  return unexcusedFailure(world);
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
    return !links.length && left.length <= mayBeLeft && left.every((one) => isIn(one, 'Searching'));
  },
};

function partsOf({ locals: [referee, ...clients] }: World): [LocalState, LocalState[]] {
  return [required(referee), clients];
}

export function refereedViolation(world: World): string | undefined {
  const [referee, clients] = partsOf(world);
  const { winner } = referee.testimony;
  const results = clients.flatMap((client) => (hasFailed(client) ? [] : (client.outcome ?? [])));
  const isAgreed =
    results.every(({ result, player }) => winner && (result === 'won') === (player === winner)) &&
    new Set(results.map(({ result }) => result)).size === results.length;
  return isAgreed ? unexcusedFailure(world) : ONE_WINNER;
}

function isPlayedOut(world: World): boolean {
  return world.locals.every(hasResult) && partsOf(world)[0].testimony.how === 'SUNK';
}

/** After a fault, a client may give up, and leave the referee or the other client waiting. */
export const REFEREED_END: Goal = {
  name: AN_END,
  applies: () => true,
  isMet(world) {
    if (!world.isDisturbed) return isPlayedOut(world);
    const [referee, clients] = partsOf(world);
    const left = clients.filter(({ isDone }) => !isDone);
    if (left.length === 0)
      return referee.isDone || (referee.values.length === 1 && !referee.testimony.winner);
    return (
      left.length === 1 &&
      isIn(referee, 'Seating') &&
      left.every((one) => isIn(one, 'Online.Waiting'))
    );
  },
};

/** A timeout can always end a refereed game, so this asks for more: that resuming works. */
export const PLAYED_OUT: Goal = {
  name: 'a game that nobody has given up can be played to its last shot',
  applies(world) {
    const [{ testimony }, clients] = partsOf(world);
    return testimony.hasBegun === true && !testimony.winner && !clients.some(hasFailed);
  },
  isMet: (world) => partsOf(world)[0].testimony.how === 'SUNK',
};
