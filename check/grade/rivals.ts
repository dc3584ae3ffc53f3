// A submission may hold several programs, such as a draft beside the final one.
import { required } from '../../game/result.js';
import { CASES } from '../cases.js';
import type { Trial } from './trial-result.js';

export interface Tried {
  readonly entry: string;
  readonly promise: number;
  /** It has no cases if the program did not build, or never listened. */
  readonly trial: Trial;
}

/** So much more promise comes from a file's name or its code, and not from the depth of its folder. */
const CLEARLY = 0.95;

function lostBy({ trial: { cases } }: Tried): number[] {
  const lost = cases?.filter(({ verdict }) => verdict === 'fail' || verdict === 'blocked');
  return (lost ?? CASES).map(({ id }) => id);
}

/** The result of the best program. It is in doubt unless the student plainly meant that one. */
export function bestOf(tried: readonly Tried[], untried: readonly string[]): Trial {
  const checked = tried.filter(({ trial }) => trial.cases);
  const best = required(
    checked.toSorted((a, b) => lostBy(a).length - lostBy(b).length)[0] ?? tried[0],
  );
  const others = tried.filter((one) => one !== best);
  const { trial } = best;
  if (others.length + untried.length === 0) return trial;
  const passedOver = [...others.map(({ entry }) => entry), ...untried];
  const recipe = { ...trial.recipe, passedOver };
  if (!trial.cases) return { ...trial, recipe };

  const couldBeMeant = (other: Tried): boolean =>
    other.trial.cases
      ? other.promise > best.promise - CLEARLY
      : other.promise > best.promise + CLEARLY;
  const differences = (other: Tried): number[] =>
    CASES.map(({ id }) => id).filter(
      (id) => lostBy(other).includes(id) !== lostBy(best).includes(id),
    );
  const ids =
    untried.length > 0
      ? CASES.map(({ id }) => id)
      : others.filter(couldBeMeant).flatMap(differences);
  const names = tried.map(({ entry }) => entry).join(', ');
  const note = `It holds several programs. These were tried: ${names}. The results are those of ${best.entry}, and no other did better.`;
  const question =
    untried.length > 0
      ? 'It holds too many programs to try them all'
      : `Its programs (${names}) do not all play alike`;
  const reason = `${question}, and a person must say which one counts. Name it in the run column of --commands.`;
  return {
    ...trial,
    recipe,
    notes: [...(trial.notes ?? []), note],
    doubt: ids.length > 0 ? { reason, ids } : undefined,
  };
}
