// What the menu and `resume` need of the kept games, so that they read few records however many
// there are. It is a cache, `games.index` beside the folder: one line with the index, then one for
// each record written since. Each line has the folder's time of change. If the folder has changed
// in a way that no line accounts for, as when a record is copied in, all records are read again.
import {
  appendFileSync,
  closeSync,
  constants,
  openSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { tryTo } from '../../game/result.js';
import {
  isResumable,
  summaryOf,
  withResults,
  type GameSummary,
  type Tally,
} from '../../protocol/game-summary.js';
import { removeLeftovers, writeWhole } from './drafts.js';
import {
  gameIds,
  gamesFolder,
  newestFirst,
  readGames,
  removeGameDrafts,
  type Skipped,
} from './game-store.js';

const VERSION = 2;
/** As many as the adaptive level learns from. */
export const RECENT_GAMES = 200;
/** While records are read, so many more may pile up before the older ones are tallied. */
const BATCH_GAMES = 5000;

export interface GameIndex {
  /** Newest first: the latest games under each rules, and all that `isResumable` takes. */
  readonly games: readonly GameSummary[];
  /** The results of all the others. */
  readonly older: readonly Tally[];
  /** The ids of records that could not be read. They are tried again each time. */
  readonly damaged: readonly string[];
}

interface FirstLine extends GameIndex {
  readonly version: number;
  readonly stamp: string;
}

interface Change {
  readonly id: string;
  readonly before: string;
  readonly after: string;
}

const EMPTY: GameIndex = { games: [], older: [], damaged: [] };

const indexPath = (): string => `${gamesFolder()}.index`;

/** It changes whenever a file in the folder is made, replaced or removed. */
function folderStamp(): string {
  const { ino, ctimeNs } = statSync(gamesFolder(), { bigint: true });
  return `${ino} ${ctimeNs}`;
}

function trimmed({ games, older, damaged }: GameIndex): GameIndex {
  const [kept, dropped] = [[] as GameSummary[], [] as GameSummary[]];
  const counts = new Map<string, number>();
  for (const game of [...games].sort(newestFirst)) {
    const count = counts.get(game.rules) ?? 0;
    if (game.result !== 'unfinished') counts.set(game.rules, count + 1);
    (count < RECENT_GAMES || isResumable(game) ? kept : dropped).push(game);
  }
  return { games: kept, older: withResults(older, dropped), damaged };
}

/** With these records read, none of which it has yet. */
function withRecords(index: GameIndex, ids: Iterable<string>, skipped: Skipped): GameIndex {
  const damaged: string[] = [];
  let [games, older, most] = [[...index.games], index.older, index.games.length + BATCH_GAMES];
  const records = readGames(ids, (path, reason) => {
    damaged.push(basename(path, '.json'));
    skipped(path, reason);
  });
  for (const record of records) {
    if (games.push(summaryOf(record)) < most) continue;
    const smaller = trimmed({ games, older, damaged });
    [games, older, most] = [[...smaller.games], smaller.older, smaller.games.length + BATCH_GAMES];
  }
  return trimmed({ games, older, damaged });
}

/** Nothing, if the file is missing, damaged or out of date. */
function readIndex(stamp: string, skipped: Skipped): GameIndex | undefined {
  try {
    const lines = readFileSync(indexPath(), 'utf8').trimEnd().split('\n');
    const [index, ...changes] = lines.map((line): unknown => JSON.parse(line)) as [
      FirstLine,
      ...Change[],
    ];
    const known = new Set([index.stamp, ...changes.map(({ after }) => after)]);
    const seen = [stamp, ...changes.map(({ before }) => before)];
    if (index.version !== VERSION || !seen.every((one) => known.has(one))) return undefined;
    const ids = new Set([...index.damaged, ...changes.map(({ id }) => id)]);
    const games = index.games.filter(({ id }) => !ids.has(id));
    return withRecords({ ...index, games }, ids, skipped);
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written costs only time. */
function saveIndex(index: GameIndex, stamp: string): void {
  const path = indexPath();
  removeLeftovers(dirname(path), (name) => name === basename(path));
  const line: FirstLine = { version: VERSION, stamp, ...index };
  tryTo(() => writeWhole(path, `${JSON.stringify(line)}\n`, 0o600));
}

/** The index with its changes folded in, if it is up to date. */
function refreshedIndex(skipped: Skipped): GameIndex | undefined {
  const stamp = tryTo(folderStamp);
  if (stamp === undefined) return undefined;
  const index = readIndex(stamp, skipped);
  if (index) saveIndex(index, stamp);
  return index;
}

/** Makes way for a new index. Only a change that no line accounts for can have left a draft. */
function discardIndex(): void {
  tryTo(() => rmSync(indexPath(), { force: true }));
  removeGameDrafts();
}

export function gameIndex(skipped: Skipped): GameIndex {
  const known = refreshedIndex(skipped);
  if (known) return known;
  discardIndex();
  const stamp = tryTo(folderStamp);
  const index = withRecords(EMPTY, gameIds(skipped), skipped);
  if (stamp !== undefined) saveIndex(index, stamp);
  return index;
}

/** For the start of a game. It keeps the file short, and never makes the player wait for a new one. */
export function tidyIndex(): void {
  if (!refreshedIndex(() => undefined)) discardIndex();
}

/** Runs `write`, and notes that it may have changed this record. */
export function notingChange<Value>(id: string, write: () => Value): Value {
  const before = folderStamp();
  const value = write();
  const line = `${JSON.stringify({ id, before, after: folderStamp() } satisfies Change)}\n`;
  // With no index there is nothing to add to.
  tryTo(() => {
    const file = openSync(indexPath(), constants.O_WRONLY | constants.O_APPEND);
    try {
      appendFileSync(file, line);
    } finally {
      closeSync(file);
    }
  });
  return value;
}
