import { tryTo } from '../../game/result.js';
import { concluded, type MissedGame } from '../../protocol/missed-game.js';
import { gameRecorder, idFor } from './game-recorder.js';
import { pathOf, readGame } from './game-store.js';

/** Gives a kept game the end that its player has missed, if it has a record here that can be written. */
export function concludeKeptGame(missed: MissedGame): void {
  const id = idFor(missed.token);
  const kept = readGame(pathOf(id));
  const record = kept.ok && concluded(kept.value, missed);
  if (record) tryTo(() => gameRecorder(id)(record));
}
