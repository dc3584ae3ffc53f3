import { refuse, type Result } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { History } from '../../machines/app/menu-entries.js';
import type { Unfinished } from '../../machines/app/plan.js';
import { DEFAULT_SETTINGS, type KeptSettings, type Settings } from '../../machines/app/settings.js';
import type { SeatKey } from '../../machines/client/token-store.js';
import type { GameToKeep } from '../../machines/app/view.js';
import type { MissedGame } from '../../protocol/missed-game.js';
import type { RecordedGame } from '../../protocol/recorded-games.js';

export interface KeptToken {
  /** The one that an earlier run left. */
  readonly token: string | null;
  keep(token: string | null): void;
}

/** All that the application keeps from one run to the next. No call throws. */
export interface Store {
  readonly keepsGames: boolean;
  settings(): KeptSettings;
  changeSettings(now: Settings, before: Settings): void;
  history(): History;
  game(id: string): Result<RecordedGame>;
  /** Without an `id`, the latest. */
  unfinished(id?: string): Result<Unfinished>;
  /** The latest finished games on this grid, oldest first. */
  recentGames(rules: Rules): RecordedGame[];
  /** Is given a game each time that it may have moved on, and returns once it is safe. */
  keep(game: GameToKeep): void;
  /** Gives a kept game the end that its player has missed. */
  conclude(game: MissedGame): void;
  claimSeat(key: SeatKey): Promise<KeptToken>;
}

const nothingKept = (): Result<never> => refuse('NO_GAME', 'No games are kept here.');

/** For a player who has no files. */
export const EMPTY_STORE: Store = {
  keepsGames: false,
  settings: () => ({ settings: DEFAULT_SETTINGS }),
  changeSettings: () => undefined,
  history: () => ({ games: [] }),
  game: nothingKept,
  unfinished: nothingKept,
  recentGames: () => [],
  keep: () => undefined,
  conclude: () => undefined,
  claimSeat: () => Promise.resolve({ token: null, keep: () => undefined }),
};
