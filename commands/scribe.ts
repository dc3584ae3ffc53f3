// Keeps a person's games as they go. Like the screen, a record follows from the latest snapshot.
import { otherPlayer, turnOf } from '../game/game.js';
import { seededRandom } from '../game/random.js';
import type { Fleet } from '../game/ship.js';
import { printable } from '../game/text.js';
import { gamesFolder, pathOf, readGame, writeGame } from '../io/files/game-store.js';
import { causeOf, codeOf } from '../machines/failure.js';
import { recordedGame, type View } from '../machines/player/view.js';
import type { GameRecord } from '../protocol/game-record.js';
import { warnAtExit } from './main.js';

/** `key` tells one game from another. The computer's fleet is kept so that its game can go on. */
export type Scribe = (key: string, view: View, rivalFleet?: Fleet | null) => void;

/** The same for the same key, so a killed client that gets its seat back gets its record too. */
function idFor(key: string): string {
  const random = seededRandom(...Array.from(key, (character) => character.charCodeAt(0)));
  return Array.from({ length: 8 }, () => Math.floor(random() * 36).toString(36)).join('');
}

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
  let current:
    { key: string; id: string; moves: number; isEnded?: boolean; shown?: number } | undefined;
  return (key, view, rivalFleet) => {
    const { moves, ending, theirs } = view;
    if (moves.length === 0 && !ending) return;
    if (key !== current?.key) {
      const id = (current ? undefined : firstId) ?? idFor(key);
      const kept = readGame(pathOf(id));
      current = { key, id, moves: kept.ok ? kept.value.game.moves.length : 0 };
    }
    const now = { moves: moves.length, isEnded: ending !== null, shown: theirs.fleet.length };
    const isSame =
      now.moves === current.moves && now.isEnded === current.isEnded && now.shown === current.shown;
    // A resumed game is told again from its start, and half a salvo could not be carried on.
    const isMidTurn = !ending && view.table !== undefined && view.table.turn !== turnOf(view);
    if (isSame || now.moves < current.moves || isMidTurn) return;
    current = { ...current, ...now };
    try {
      const facts = {
        time: new Date().toISOString(),
        ...opponentIn(view, bot),
        writer: process.pid,
      };
      writeGame(current.id, { ...facts, ...recordedGame(view, rivalFleet) });
    } catch (error) {
      const cause = causeOf(codeOf(error));
      warnAtExit(`Warning: the game could not be kept in ${printable(gamesFolder())}: ${cause}.`);
    }
  };
}
