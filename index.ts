/**
 * Battleship's statecharts with their services, its codecs, and a way to play with a strategy of your own.
 *
 * @packageDocumentation
 */

export {
  playClassic,
  type PlayClassicOptions,
  type PlayOptions,
} from './io/network/play-classic.js';

export { adaptiveCaptain } from './game/adaptive/captain.js';
export type { AsyncStrategy, Captain } from './game/captain.js';
export { columnOf, parseCell, rowOf, type Cell } from './game/cell.js';
export type { GameView, Player } from './game/game.js';
export type { Random } from './game/random.js';
export type { Result } from './game/result.js';
export { CLASSIC, MINI, SALVO, type Rules } from './game/rules.js';
export { randomFleet, type Fleet, type Ship } from './game/ship.js';
export { openCells, type Shot } from './game/shot.js';
export { STRATEGIES, type Level } from './game/strategies/levels.js';
export type { Strategy } from './game/strategies/strategy.js';

export { classicServices } from './io/network/classic-services.js';
export { memoryNetwork } from './io/network/memory.js';
export { miniServices } from './io/network/mini-services.js';
export type { Network } from './io/network/network.js';
export { nodeNetwork } from './io/network/node.js';
export { lobbyServices, matchServices } from './io/network/referee-services.js';

export type { ClassicInput, ClassicOutput, Meeting } from './machines/classic/context.js';
export { classicMachine } from './machines/compat/classic.js';
export type { Failure } from './machines/failure.js';
export { miniMachine } from './machines/compat/mini.js';
export { lobbyMachine } from './machines/referee/lobby.js';
export { matchMachine } from './machines/referee/match.js';

export {
  formatAnnouncement,
  formatClassicMessage,
  parseAnnouncement,
  parseClassicMessage,
  type Announcement,
  type Answer,
  type ClassicMessage,
} from './protocol/classic.js';
export type { Bytes } from './protocol/lines.js';
export {
  formatMiniMessage,
  parseClientMessage,
  parseRefereeMessage,
  type ClientMessage,
  type RefereeMessage,
} from './protocol/mini.js';
