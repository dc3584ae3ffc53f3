// The application's store, in the user's own folders.
import { endingOf } from '../../game/game.js';
import { printable } from '../../game/text.js';
import type { GameToKeep } from '../../machines/app/view.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import type { GameRecord } from '../../protocol/game-record.js';
import { summaryOf } from '../../protocol/game-summary.js';
import type { Store } from '../app/store.js';
import { localTime } from '../clock.js';
import { userFolders } from './folders.js';
import { gameIndex } from './game-index.js';
import { gameRecorder, idFor } from './game-recorder.js';
import { gamesFolder } from './game-store.js';
import {
  gameNamed,
  latestUnfinished,
  recentGames,
  unfinishedGame,
  warningBy,
} from './kept-games.js';
import { changeSettings, readSettings } from './settings-file.js';
import { concludeKeptGame } from './missed-game.js';

/** Changes whenever the record would. */
function progressOf({ game, hints, isClosed }: GameToKeep): string {
  const ships = [game.fleets[1], game.fleets[2]].flat().length;
  return `${game.moves.length} ${endingOf(game) !== null} ${ships} ${hints?.length} ${isClosed}`;
}

function recorder(warn: (text: string) => void): Store['keep'] {
  let current: { key: string; write: (record: GameRecord) => void; progress?: string } | undefined;
  return (toKeep) => {
    const { key, id, isClosed, ...record } = toKeep;
    if (key !== current?.key) current = { key, write: gameRecorder(id ?? idFor(key)) };
    if (current.progress === progressOf(toKeep)) return;
    current.progress = progressOf(toKeep);
    try {
      const writer = isClosed ? undefined : process.pid;
      current.write({ time: new Date().toISOString(), writer, ...record });
    } catch (error) {
      const cause = causeOf(codeOf(error));
      warn(`Warning: the game could not be kept in ${printable(gamesFolder())}: ${cause}.`);
    }
  };
}

/** What cannot be read or written costs one warning, and never the game. */
export function fileStore(
  { keepsGames }: { keepsGames: boolean },
  warn: (text: string) => void,
): Store {
  const warnings = new Set<string>();
  function warnOnce(text: string): void {
    if (!warnings.has(text)) warn(text);
    warnings.add(text);
  }
  const skipped = warningBy(warnOnce);
  return {
    keepsGames,
    settings() {
      const kept = readSettings();
      if (kept.settingsFault) warnOnce(`Warning: ${kept.settingsFault}`);
      return kept;
    },
    changeSettings(now, before) {
      try {
        changeSettings(now, before);
      } catch (error) {
        const folder = printable(userFolders().config);
        warnOnce(
          `Warning: the settings could not be kept in ${folder}: ${causeOf(codeOf(error))}.`,
        );
      }
    },
    history() {
      const index = gameIndex(skipped);
      const unfinished = latestUnfinished(index, skipped);
      const times = Object.fromEntries(index.games.map(({ id, time }) => [id, localTime(time)]));
      return { ...index, times, unfinished: unfinished && summaryOf(unfinished) };
    },
    game: (id) => gameNamed(id, 'review', skipped),
    unfinished: (id) => unfinishedGame(id, skipped),
    recentGames,
    keep: keepsGames ? recorder(warnOnce) : () => undefined,
    conclude: keepsGames ? concludeKeptGame : () => undefined,
    async claimSeat(key) {
      // It loads Node's cryptography, which no other game needs.
      const { claimSeat } = await import('./seat-file.js');
      return claimSeat(key, (folder, code) =>
        warnOnce(`Warning: the seat could not be kept in ${printable(folder)}: ${causeOf(code)}.`),
      );
    },
  };
}
