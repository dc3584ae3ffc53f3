// Kept games: one file each, named after the game's id.
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { refuse, type Result } from '../../game/result.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import { formatRecord, parseRecord, type GameRecord } from '../../protocol/game-record.js';

/** Ten times the longest game. */
const MAX_RECORD_BYTES = 65_536;

export interface KeptGame extends GameRecord {
  readonly id: string;
}

export function gamesFolder(): string {
  return join(envPaths('battleship', { suffix: '' }).data, 'games');
}

export function pathOf(id: string, folder = gamesFolder()): string {
  return join(folder, `${id}.json`);
}

/** By way of a new file, so that a kill at any moment leaves a whole record. */
export function writeGame(id: string, record: GameRecord, folder = gamesFolder()): void {
  const draft = join(folder, `${id}.${process.pid}.tmp`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(draft, formatRecord(record));
  renameSync(draft, pathOf(id, folder));
}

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

/**
 * Newest first, each as `keep` reduces it. `skipped` hears of each file, or of the folder, that
 * cannot be read.
 */
export function listGames<Kept extends { time: string }>(
  keep: (game: KeptGame) => Kept,
  skipped: (path: string, reason: string) => void,
): Kept[] {
  const folder = gamesFolder();
  const games: Kept[] = [];
  let names: string[] = [];
  try {
    names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') skipped(folder, causeOf(codeOf(error)));
  }
  for (const name of names) {
    const record = readGame(`${folder}/${name}`);
    if (record.ok) games.push(keep({ ...record.value, id: name.slice(0, -'.json'.length) }));
    else skipped(join(folder, name), record.reason);
  }
  return games.sort((a, b) => (a.time < b.time ? 1 : a.time > b.time ? -1 : 0));
}
