// Keeps a game in its record as it goes, and never writes over another game.
import { existsSync, mkdirSync } from 'node:fs';
import { continues } from '../../game/game.js';
import { seededRandom } from '../../game/random.js';
import type { GameRecord } from '../../protocol/game-record.js';
import { withLock } from './drafts.js';
import { notingChange, tidyIndex } from './game-index.js';
import { gamesFolder, pathOf, readGame, writeGame } from './game-store.js';

/** The same for the same key, so a killed client that gets its seat back gets its record too. */
export function idFor(key: string): string {
  const random = seededRandom(...Array.from(key, (character) => character.charCodeAt(0)));
  return Array.from({ length: 8 }, () => Math.floor(random() * 36).toString(36)).join('');
}

/** A game that is only carried on keeps the time of its last move. */
function timeOf(record: GameRecord, kept: GameRecord): string {
  // Each continues the other only if both are at the same point.
  return continues(kept.game, record.game) ? kept.time : record.time;
}

/** Says whether the record with this id now holds the game. */
function keepIn(id: string, record: GameRecord): boolean {
  const kept = readGame(pathOf(id));
  if (kept.ok ? continues(record.game, kept.value.game) : !existsSync(pathOf(id))) {
    writeGame(id, kept.ok ? { ...record, time: timeOf(record, kept.value) } : record);
    return true;
  }
  // A game that is carried on is first told again from its start.
  return kept.ok && continues(kept.value.game, record.game);
}

/**
 * Returns a function that keeps one game, first in the record `id`. If two programs carry on the
 * same record, the one whose moves come to differ from it goes on in a new one. Writing may throw.
 */
export function gameRecorder(id: string): (record: GameRecord) => void {
  tidyIndex();
  let ownId = id;
  return (record) => {
    mkdirSync(gamesFolder(), { recursive: true, mode: 0o700 });
    while (!notingChange(ownId, () => withLock(pathOf(ownId), () => keepIn(ownId, record))))
      ownId = idFor(ownId);
  };
}
