// Kept games: one file each, named after the game's id.
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuse, type Result } from '../../game/result.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import { formatRecord, parseRecord, type GameRecord } from '../../protocol/game-record.js';
import { namesIn, removeLeftovers, writeWhole } from './drafts.js';
import { userFolders } from './folders.js';

/** Ten times the longest game. */
const MAX_RECORD_BYTES = 65_536;

export interface KeptGame extends GameRecord {
  readonly id: string;
}

export function gamesFolder(): string {
  return join(userFolders().data, 'games');
}

export function pathOf(id: string, folder = gamesFolder()): string {
  return join(folder, `${id}.json`);
}

export function writeGame(id: string, record: GameRecord, folder = gamesFolder()): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeWhole(pathOf(id, folder), formatRecord(record));
}

/** Earlier releases named a draft after the id alone, which has no dot. */
export function removeGameDrafts(): void {
  removeLeftovers(gamesFolder(), (name) => name.endsWith('.json') || !name.includes('.'));
}

/** The code `NO_RECORD` is for what may be a trace: a pipe, a large file, or one that says so. */
export function readGame(path: string): Result<GameRecord> {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_RECORD_BYTES)
      return refuse('NO_RECORD', 'it is no file, or too large for a record');
    return parseRecord(readFileSync(path, 'utf8'));
  } catch (error) {
    return refuse(codeOf(error), causeOf(codeOf(error)));
  }
}

/** Hears of each file, or of the folder, that cannot be read. */
export type Skipped = (path: string, reason: string) => void;

/** In no order. */
export function* gameIds(skipped: Skipped): Generator<string> {
  try {
    for (const name of namesIn(gamesFolder()))
      if (name.endsWith('.json')) yield name.slice(0, -'.json'.length);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') skipped(gamesFolder(), causeOf(codeOf(error)));
  }
}

/** Each is read only when it is reached. */
export function* readGames(ids: Iterable<string>, skipped: Skipped): Generator<KeptGame> {
  const folder = gamesFolder();
  for (const id of ids) {
    const record = readGame(`${folder}/${id}.json`);
    if (record.ok) yield { ...record.value, id };
    else skipped(pathOf(id, folder), record.reason);
  }
}

export function newestFirst(a: { time: string }, b: { time: string }): number {
  return a.time < b.time ? 1 : a.time > b.time ? -1 : 0;
}
