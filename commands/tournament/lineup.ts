// Which of a run's entrants are those of earlier runs, wherever they now stand in the roster.
import { keyOf } from '../../check/grade/table.js';
import type { Contest, GameReport } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { count, legibleLine } from '../../game/text.js';
import { lossesIn } from './entrants.js';

/** An entrant as the folder of `--out` remembers it. */
export interface Member {
  /** Its games and files go by this. A bot that starts over gets a new one, so none is overwritten. */
  readonly id: number;
  readonly name?: string;
  readonly command: string;
  /** Relative, so that the results can be moved together with the bots. A level has none. */
  readonly folder?: string;
}

export const REPLAY_HINT = 'If a bot has been changed, --replay NAME plays its games anew.';

type Identity = Omit<Member, 'id'>;

const titleOf = ({ name, command }: Identity): string => name ?? command;
const idsIn = (runs: readonly (readonly Member[])[]): Set<number> =>
  new Set(runs.flat().map(({ id }) => id));
const listOf = (members: readonly Member[]): string => legibleLine(members.map(titleOf).join(', '));

/** The title of an entrant that differs from this one only in accents, or starts with it. */
export function titleLike(entrants: readonly Identity[], title: string): string | undefined {
  const plain = (text: string): string => keyOf(text).normalize('NFD').replace(/\p{M}/gu, '');
  return entrants.map(titleOf).find((one) => plain(one).startsWith(plain(title)));
}

/** One from the command line is called by its command. */
export function isCalled(entrant: Identity, title: string): boolean {
  return keyOf(titleOf(entrant)) === keyOf(title);
}

function isSameBot(one: Identity, other: Identity): boolean {
  return one.command === other.command && one.folder === other.folder;
}

/** `runs` has the members of each earlier run, the oldest first. Those in `replays` start over. */
export function membersOf(
  entrants: readonly Identity[],
  runs: readonly (readonly Member[])[],
  replays: readonly string[],
): Member[] {
  const newestFirst = runs.toReversed().flat();
  const taken = new Set<number>();
  function take(members: readonly Member[], fits: (one: Member) => boolean): number | undefined {
    const id = members.find((one) => !taken.has(one.id) && fits(one))?.id;
    if (id !== undefined) taken.add(id);
    return id;
  }
  const isItself = (entrant: Identity) => (one: Member) =>
    isSameBot(one, entrant) && isCalled(one, titleOf(entrant));
  const last = runs.at(-1) ?? [];
  const unchanged = entrants.map((entrant) => take(last, isItself(entrant)));
  // The same bot under a name that has gone from the roster has only been renamed.
  const gone = last.filter((one) => !entrants.some((entrant) => isCalled(entrant, titleOf(one))));
  let nextId = newestFirst.reduce((next, { id }) => Math.max(next, id + 1), 0);
  return entrants.map((entrant, index) => {
    const id =
      unchanged[index] ??
      take(gone, (one) => isSameBot(one, entrant)) ??
      take(newestFirst, isItself(entrant));
    const startsOver = replays.some((title) => isCalled(entrant, title));
    return { id: id === undefined || startsOver ? nextId++ : id, ...entrant };
  });
}

/** A sentence for each way in which the members differ from those of the last run. */
export function changesOf(
  members: readonly Member[],
  runs: readonly (readonly Member[])[],
): string[] {
  const last = runs.at(-1) ?? [];
  const knownIds = idsIn(runs);
  function changeOf(member: Member): string | undefined {
    const itself = last.find(({ id }) => id === member.id);
    if (itself) return isCalled(itself, titleOf(member)) ? undefined : 'Renamed, with games kept';
    if (knownIds.has(member.id)) return 'Back, with the games of an earlier run';
    const namesake = last.find((one) => isCalled(one, titleOf(member)));
    if (!namesake || members.some(({ id }) => id === namesake.id)) return 'New';
    return isSameBot(namesake, member)
      ? 'Starting over, as --replay asks'
      : 'Starting over, because the command or the folder has changed';
  }
  const removed = last.filter(
    (one) => !members.some((member) => member.id === one.id || isCalled(member, titleOf(one))),
  );
  const changes = [
    ...members.map((member) => ({ change: changeOf(member), member })),
    ...removed.map((member) => ({ change: 'Removed', member })),
  ];
  return [...new Set(changes.flatMap(({ change }) => change ?? []))].map((kind) => {
    const changed = changes.flatMap(({ change, member }) => (change === kind ? member : []));
    return `${kind}: ${listOf(changed)}.`;
  });
}

/** An entrant that is new, or starts over, gets a number that nothing else would show. */
export function numberLines(
  members: readonly Member[],
  runs: readonly (readonly Member[])[],
): string[] {
  const knownIds = idsIn(runs);
  const numbers = members
    .filter(({ id }) => !knownIds.has(id))
    .map((member) => `${listOf([member])} is ${member.id + 1}`);
  return numbers.length > 0 ? [`In the names of files, ${numbers.join(', ')}.`] : [];
}

/** What a run takes over from the earlier ones, and what it has to do. */
export function keptLines(
  contest: Contest,
  members: readonly Member[],
  uncounted: readonly GameReport[],
): string[] {
  const { played, left } = contest.progress;
  const withdrawn = members.filter((_, index) => contest.isWithdrawn(index));
  const lines: string[] = [];
  if (withdrawn.length > 0) lines.push(`Still withdrawn: ${listOf(withdrawn)}.`);
  const { entrants } = contest.score();
  const playingOn = (fits: (index: number) => boolean): Member[] =>
    members.filter((_, index) => left > 0 && !contest.isWithdrawn(index) && fits(index));
  const forgiven = new Set(
    uncounted.flatMap(lossesIn).flatMap(({ fault, loser }) => (fault ? loser : [])),
  );
  const faulty = playingOn(
    (index) => required(entrants[index]).forfeits > 0 && !forgiven.has(index),
  );
  if (faulty.length > 0) lines.push(`Playing on, with their earlier forfeits: ${listOf(faulty)}.`);
  const cleared = playingOn((index) => forgiven.has(index));
  if (cleared.length > 0)
    lines.push(
      `Playing on even if they had been withdrawn, because some of their forfeits no longer count: ${listOf(cleared)}.`,
    );
  if (uncounted.length > 0)
    lines.push(`Kept in the folder, but not counted: ${count(uncounted.length, 'earlier game')}.`);
  const plan = left > 0 ? `playing up to ${left} more` : 'none is left to play';
  lines.push(`Counting ${count(played, 'game')} played earlier, and ${plan}.`);
  const hasBots = members.some(({ folder }) => folder !== undefined);
  if (left > 0 && played > 0 && hasBots) lines.push(REPLAY_HINT);
  return lines;
}
