import type { GameRecord } from '../../protocol/game-record.js';
import { concluded, type MissedGame } from '../../protocol/missed-game.js';
import { gameRecorder, idFor } from './game-recorder.js';
import { pathOf, readGame } from './game-store.js';

/**
 * Gives a kept game the end that its player has missed, and returns the new record. Nothing, if
 * that game has no record here, or if it cannot be written.
 */
export function concludeKeptGame(missed: MissedGame): GameRecord | undefined {
  const id = idFor(missed.token);
  const kept = readGame(pathOf(id));
  const record = kept.ok ? concluded(kept.value, missed) : undefined;
  try {
    if (record) gameRecorder(id)(record);
    return record;
  } catch {
    return undefined;
  }
}
