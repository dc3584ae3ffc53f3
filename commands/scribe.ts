// Keeps a person's games as they go. Like the screen, a record follows from the latest snapshot.
import { otherPlayer, withForegoneEnding } from '../game/game.js';
import type { Fleet } from '../game/ship.js';
import { printable } from '../game/text.js';
import { gameRecorder, idFor } from '../io/files/game-recorder.js';
import { gamesFolder } from '../io/files/game-store.js';
import { causeOf, codeOf } from '../machines/failure.js';
import { recordedGame, type View } from '../machines/player/view.js';
import type { GameRecord } from '../protocol/game-record.js';
import { warnAtExit } from './main.js';

/** `key` tells one game from another. The computer's fleet is kept so that its game can go on. */
export type Scribe = (key: string, view: View, rivalFleet?: Fleet | null) => void;

function opponentIn(
  { series, table, address, player }: View,
  bot = '',
): Pick<GameRecord, 'against' | 'opponent'> {
  if (series?.rival === 'bot') return { against: 'bot', opponent: bot };
  if (series?.rival) return { against: 'computer', opponent: series.rival };
  return { against: 'person', opponent: table?.names[otherPlayer(player)] || address.host };
}

/** The first game goes on in the record `firstId`, if there is one. */
export function openScribe({ bot, firstId }: { bot?: string; firstId?: string } = {}): Scribe {
  let current: { key: string; keep: (record: GameRecord) => void; progress?: string } | undefined;
  return (key, view, rivalFleet) => {
    const { moves, ending, theirs } = view;
    if (moves.length === 0 && !ending) return;
    if (key !== current?.key)
      current = { key, keep: gameRecorder((current ? undefined : firstId) ?? idFor(key)) };
    const progress = `${moves.length} ${ending !== null} ${theirs.fleet.length}`;
    if (progress === current.progress) return;
    current.progress = progress;
    const { game, player } = recordedGame(view, rivalFleet);
    try {
      current.keep({
        time: new Date().toISOString(),
        ...opponentIn(view, bot),
        writer: process.pid,
        player,
        game: withForegoneEnding(game),
      });
    } catch (error) {
      const cause = causeOf(codeOf(error));
      warnAtExit(`Warning: the game could not be kept in ${printable(gamesFolder())}: ${cause}.`);
    }
  };
}
