import { CLASSIC } from '../game/rules.js';
import { printable } from '../game/text.js';
import type { Notice } from '../machines/classic/context.js';
import type { GameResult, GameView, SeriesContext } from '../machines/series/context.js';
import { outcomeText, type Boards } from './boards.js';

/** The part of the series' snapshot that is drawn. */
export interface SeriesSnapshot {
  readonly value: unknown;
  readonly context: SeriesContext;
}

export const IMPLAUSIBLE =
  "Warning: no legal fleet fits your opponent's answers. Theirs may differ.";

/** Whether the game on show has been played to its end. */
export function isDecided(game: GameView | null): boolean {
  return game?.state === 'Playing.Closing';
}

export function boardsOf({ game, fleet, rivalFleet, settings }: SeriesContext): Boards {
  // A random fleet is placed once the players are connected.
  const isPlaced = settings.arrangesFleet || game?.state.startsWith('Playing');
  return {
    rules: CLASSIC,
    mine: { fleet: isPlaced ? fleet : [], shots: game?.received ?? [] },
    theirs: { fleet: (isDecided(game) && rivalFleet) || [], shots: game?.fired ?? [] },
  };
}

export function opponentName({ settings }: SeriesContext, game: GameView): string {
  return settings.rivalLevel ? `the computer (${settings.rivalLevel})` : game.opponentHost;
}

/** What a client that is not yet playing is doing. */
export function meetingText({
  state,
  meeting,
  gamePort,
  dialling,
  joinPatienceMs,
}: GameView): string {
  if (state.startsWith('Joining') && joinPatienceMs > 0)
    return 'Waiting for the host to start the next game.';
  if (state.startsWith('Joining'))
    return `Connecting to ${printable(meeting.host)}:${meeting.port}.`;
  if (state.endsWith('Connecting') && dialling)
    return `Connecting to ${dialling.host}:${dialling.port}.`;
  if (state.endsWith('OpeningPort')) return 'Opening a TCP port.';
  if (state.startsWith('Hosting'))
    return `Waiting for an opponent to join on TCP port ${gamePort}.`;
  if (state.endsWith('Listening30s'))
    return `Listening for an opponent on UDP port ${meeting.port}.`;
  return `Announced TCP port ${gamePort}; waiting for an opponent.`;
}

export function noticeText(notice: Notice): string {
  switch (notice.kind) {
    case 'refused':
      return notice.reason;
    case 'stranger':
      return `The connection with ${notice.host} was not an opponent. Still looking.`;
    case 'noFirstShot':
      return 'No first shot after a minute: the host may be busy with someone else. Still waiting.';
  }
}

export function resultText({ won, shots, hardShots }: GameResult): string {
  const result = outcomeText(won, shots);
  return hardShots === null
    ? result
    : `${result} Level hard needs ${hardShots} shots to sink their fleet.`;
}

export function isSeries({ settings, results }: SeriesContext): boolean {
  return Math.max(settings.games, results.length) > 1;
}

export function scoreText({ results }: SeriesContext): string {
  const wins = results.filter((result) => result.won).length;
  return `Score: you ${wins}, opponent ${results.length - wins}.`;
}
