// What the terminal and line mode both say.
import type { GameView } from '../game/game.js';
import { cellsOf } from '../game/ship.js';
import { isSinking, type Shot } from '../game/shot.js';
import { count, printable } from '../game/text.js';
import { causeOf } from '../machines/failure.js';
import type { Notice, PlainNotice } from '../machines/player/context.js';
import type { GameResult, SeriesView, View } from '../machines/player/view.js';

export const IMPLAUSIBLE =
  "Warning: no legal fleet fits your opponent's answers. Theirs may differ.";

export const NEW_OPPONENT = 'This is a new opponent, so the score starts again.';

const NOTICES: Readonly<Record<PlainNotice, string>> = {
  notYourTurn: 'Not your turn yet: nothing was fired.',
  noFirstShot:
    'No first shot after a minute: the host may be busy with someone else. Still waiting.',
  online: 'The network is back.',
  dropped: 'The connection dropped. Trying to resume.',
  resumed: 'The connection is back.',
  reseated: 'The referee gave up your old seat. Taking a new one.',
  away: "Your opponent's connection dropped. Waiting for them to come back.",
  back: 'Your opponent is back.',
};

export function noticeText(notice: Notice): string {
  if (notice.kind === 'refused') return notice.reason;
  if (notice.kind === 'offline') return `Cannot announce: ${causeOf(notice.code)}. Still looking.`;
  if (notice.kind !== 'stranger') return NOTICES[notice.kind];
  return `The connection with ${notice.host} was not an opponent. Still looking.`;
}

/** What a client that is not yet playing is doing. */
export function meetingText({ phase, address: { host, port }, series }: View): string {
  switch (phase) {
    case 'listening':
      return `Listening for an opponent on UDP port ${port}.`;
    case 'openingPort':
      return 'Opening a TCP port.';
    case 'announced':
    case 'settlingTie':
      return `Announced TCP port ${port}; waiting for an opponent.`;
    case 'hosting':
      return `Waiting for an opponent to join on TCP port ${port}.`;
    case 'dialling':
      if (series?.isJoiningAgain) return 'Waiting for the host to start the next game.';
      return `Connecting to ${printable(host)}:${port}.`;
    default:
      return `Connecting to the referee at ${printable(host)}:${port}.`;
  }
}

/** What a waiting host's opponent should type. */
export function invitation({ phase, series, address }: View): string | undefined {
  if (phase !== 'hosting' || !series?.addresses) return undefined;
  const commands = series.addresses.map((host) => `battleship join ${host} ${address.port}`);
  return `The other player types: ${commands.join('  or  ')}`;
}

export function opponentName({ series, address }: View): string {
  return series?.rivalLevel ? `the computer (${series.rivalLevel})` : address.host;
}

/** `miss`, `hit` or `sunk Cruiser`. */
export function answerText(shot: Shot): string {
  return isSinking(shot) ? `sunk ${shot.ship ?? 'a ship'}` : shot.result;
}

export function shotText(isMine: boolean, shot: Shot): string {
  return `${isMine ? 'You' : 'Your opponent'} fired at ${shot.cell}: ${answerText(shot)}.`;
}

/** Each side's shots from these positions on, mine first. */
export function shotTexts({ mine, theirs }: GameView, fired = 0, received = 0): string[] {
  return [
    ...theirs.shots.slice(fired).map((shot) => shotText(true, shot)),
    ...mine.shots.slice(received).map((shot) => shotText(false, shot)),
  ];
}

export function resultText({ won, shots, hardShots }: GameResult): string {
  const par = hardShots === null ? '' : ` Level hard needs ${hardShots} shots to sink their fleet.`;
  return `${won ? 'You won in' : 'You lost after'} ${count(shots, 'shot')}.${par}`;
}

/** How a refereed game ended. */
export function endingText({ ending, player, theirs: { fleet, shots } }: GameView): string {
  const ship = fleet.length > 0 ? ` Your opponent's ship was at ${cellsOf(fleet).join(' ')}.` : '';
  const won = ending?.winner === player;
  if (ending?.how === 'FORFEIT') return `You ${won ? 'won' : 'lost'} by forfeit.${ship}`;
  return resultText({ won, shots: shots.length, hardShots: null }) + ship;
}

export function hasSeveralGames({ games, results }: SeriesView): boolean {
  return Math.max(games, results.length) > 1;
}

export function scoreText({ results, scoreFrom }: SeriesView): string {
  const wins = results.slice(scoreFrom).filter((result) => result.won).length;
  return `Score: you ${wins}, opponent ${results.length - scoreFrom - wins}.`;
}
