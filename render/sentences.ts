// What the terminal and line mode both say.
import {
  otherPlayer,
  volleysOf,
  type Board,
  type Ending,
  type GameView,
  type Player,
} from '../game/game.js';
import { hasOneShip } from '../game/rules.js';
import { cellsOf, type Ship } from '../game/ship.js';
import { isSinking, type Shot } from '../game/shot.js';
import { count, printable, quote } from '../game/text.js';
import { causeOf, type Failure } from '../machines/failure.js';
import type {
  GameResult,
  Notice,
  PlainNotice,
  Remark,
  SessionView,
  Solo,
  View,
} from '../machines/app/view.js';
import { hurryText, limitText } from './clock.js';

export const IMPLAUSIBLE =
  "Warning: no legal fleet fits your opponent's answers. Theirs may differ.";

export const AUTOPILOT = 'The computer plays your side.';

export const UNNAMED = 'an unnamed player';

export const NO_SHOT = 'No shot has been fired yet.';

export const NEW_OPPONENT = 'This is a new opponent, so the score starts again.';

const NOTICES: Readonly<Record<PlainNotice, string>> = {
  notYourTurn: 'Not your turn yet: nothing was fired.',
  noFirstShot:
    'No first shot after a minute: the host may be busy with someone else. Still waiting.',
  online: 'The network is back.',
  dropped: 'The connection dropped. Trying to resume.',
  resumed: 'The connection is back.',
  reseated: 'No game had begun yet, so you have been seated anew.',
  recalled: 'You have your seat back, and the game goes on.',
  carriedOn: 'Your saved game goes on.',
  noRematch: 'There is no rematch: you did not both ask for it in time, or the referee has gone.',
  noReunion: 'No new game began with your last opponent, so the search is open to anyone.',
  theyUseHints: 'Your opponent is using hints.',
  hintsTold: 'Your hints are on record, and reported to your opponent.',
  away: "Your opponent's connection dropped. Waiting for them to come back.",
  back: 'Your opponent is back.',
};

function brokenOffText({ code, reason }: Failure): string {
  return code === 'HUNG_UP' ? `${reason} They may have resigned, or lost the network.` : reason;
}

export function noticeText(notice: Notice): string {
  if (notice.kind === 'brokenOff') return brokenOffText(notice.failure);
  if (notice.kind === 'refused') return notice.reason;
  if (notice.kind === 'offline') return `Cannot announce: ${causeOf(notice.code)}. Still looking.`;
  if (notice.kind !== 'stranger') return NOTICES[notice.kind];
  return `The connection with ${notice.host} was not an opponent, or they left before the first shot. Still looking.`;
}

/** Outside a lounge an offer lapses, and the referee does not say when. */
export function rematchLimitText({ table, lounge, session }: View): string | undefined {
  if (!table || lounge?.rival || session?.rival || !session?.offers.includes('rematch'))
    return undefined;
  return 'For a rematch, you must both ask soon: a referee waits 30 s by default.';
}

/** What a client that is not yet playing is doing. */
export function meetingText({ phase, address: { host, port }, session, lounge }: View): string {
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
      if (session?.isJoiningAgain) return 'Waiting for the host to start the next game.';
      return `Connecting to ${printable(host)}:${port}.`;
    default:
      if (lounge) return 'Going to the game.';
      return `Connecting to the referee at ${printable(host)}:${port}.`;
  }
}

/** What a waiting host's opponent should type. */
export function invitation({ phase, session, address, table }: View): string | undefined {
  if (phase !== (table ? 'waiting' : 'hosting') || !session?.addresses) return undefined;
  const room = table?.room ? ` --room ${quote(table.room)}` : '';
  const commands = session.addresses.map((host) =>
    host
      ? `battleship ${table ? 'play' : 'join'} ${host} ${address.port}${room}`
      : `battleship play${room}`,
  );
  return `The other player types: ${commands.join('  or  ')}`;
}

export function roomText({ table }: View): string {
  return table?.room ? ` in the room ${quote(table.room)}` : '';
}

/** For a script. */
export function playerName({ table }: View, player: Player): string {
  const name = table?.names[player];
  return name ? `Player ${player} (${name})` : `Player ${player}`;
}

/** For a person. Only a spectator needs the seat, to tell two players without names apart. */
export function screenName({ table }: View, player: Player): string {
  return table?.names[player] || (table?.isSpectator ? `Player ${player}` : 'Your opponent');
}

export function opponentName({ session, address, table, player, lounge }: View): string {
  if (session?.rival)
    return session.rival === 'bot' ? 'the bot' : `the computer (${session.rival})`;
  if (!table) return address.host;
  const nameless = session?.isInteractive ? UNNAMED : `Player ${otherPlayer(player)}`;
  return table.names[otherPlayer(player)] || (lounge?.rival?.name ?? nameless);
}

/** A name never starts a line, where it could pass for one of our own sentences. */
export function remarkText(view: View, { player, text }: Remark, speaker: string): string {
  const isMine = player === view.player && !view.table?.isSpectator;
  return `${isMine ? 'You say' : `${speaker} says`}: ${text}`;
}

export function newRemarks(view: View, before?: View): string[] {
  const fresh = view.table?.chat.filter((remark) => !before?.table?.chat.includes(remark));
  const speakerOf = ({ player }: Remark): string =>
    view.session?.isInteractive ? `Chat: ${screenName(view, player)}` : playerName(view, player);
  return fresh?.map((remark) => remarkText(view, remark, speakerOf(remark))) ?? [];
}

/** `B2 to B4`. */
export function positionText({ cells }: Ship): string {
  return `${String(cells[0])} to ${String(cells.at(-1))}`;
}

/** `miss`, `hit` or `sunk Cruiser`. */
export function answerText(shot: Shot): string {
  return isSinking(shot) ? `sunk ${shot.ship ?? 'a ship'}` : shot.result;
}

export function shotText(isMine: boolean, shot: Shot): string {
  return `${isMine ? 'You' : 'Your opponent'} fired at ${shot.cell}: ${answerText(shot)}.`;
}

/** The last shot of each side, or in salvo its last volley. */
export function lastShotTexts(view: GameView): string[] {
  return [view.player, otherPlayer(view.player)].flatMap(
    (by) =>
      volleysOf(view, by)
        .at(-1)
        ?.map((shot) => shotText(by === view.player, shot)) ?? [],
  );
}

/** Scripts read this line, so line mode explains it in another. */
export function resultText({ won, shots, hardShots, isDoubted, hasResigned }: GameResult): string {
  const outcome = `${won ? 'You won in' : 'You lost after'} ${count(shots, 'shot')}.`;
  if (hasResigned) return `${outcome} You resigned.`;
  if (won && isDoubted) return `${outcome} The warning stands: no legal fleet fits their answers.`;
  return hardShots
    ? `${outcome} Level hard took ${hardShots} shots on this fleet in one try.`
    : outcome;
}

export function isCompared({ hardShots, hasResigned }: GameResult): boolean {
  return hardShots !== null && !hasResigned;
}

export function screenResultText(result: GameResult): string {
  if (!isCompared(result)) return resultText(result);
  const outcome = resultText({ ...result, hardShots: null });
  return `${outcome} In your place, the hard level needed ${result.hardShots} shots.`;
}

/** A lounge may keep a game only for as long as the visit lasts, and says that itself. */
export function leavingTexts({ session, lounge }: View): string[] {
  const isKept = session?.isInteractive && session.leaving === 'keeps' && !lounge;
  return ['You left the game.', ...(isKept ? ['It is kept, and you can carry it on.'] : [])];
}

export function accuracyText({ mine, theirs }: GameView): string {
  const tally = ({ shots }: Board): string => {
    const hits = shots.filter(({ result }) => result !== 'miss').length;
    return `${hits} of ${shots.length}${shots.length > 0 ? ` (${Math.round((100 * hits) / shots.length)}%)` : ''}`;
  };
  return `Hits: you ${tally(theirs)}, opponent ${tally(mine)}.`;
}

/** While a fleet is arranged by hand, nothing else is under way. */
export function arrangingAdvice(view: View): string | undefined {
  const { addresses, waitingHost, rival, results, isInteractive } = view.session ?? {};
  const invited = view.session?.isAlone ? invitation({ ...view, phase: 'waiting' }) : undefined;
  const notice = view.notice ? noticeText(view.notice) : undefined;
  if (view.table) return hurryText(view) ?? notice ?? invited ?? limitText(view);
  if (waitingHost)
    return `A host at ${waitingHost} was heard asking for an opponent. Start to search too.`;
  if (addresses) return 'Nobody can join until you start. Then this host waits for an opponent.';
  if (rival || results?.length || !isInteractive) return undefined;
  return 'This game is peer to peer. No opponent is met until you start.';
}

/** What the loser of a forfeit did. */
export function causeText({ cause }: Ending): string {
  return cause ? { RESIGNED: 'resigned', LATE: 'ran out of time' }[cause] : 'stayed away';
}

/** The wire names no cause for this forfeit, and scripts read the result's line, so it stands apart. */
export function absenceText({ ending, player }: GameView): string | undefined {
  if (ending?.how !== 'FORFEIT' || ending.cause) return undefined;
  return ending.winner === player
    ? "Your opponent's connection dropped, and they did not come back in time."
    : 'Your connection dropped, and you did not come back in time.';
}

/** How a refereed game ended. A whole fleet is left to the grid, as is a ship that has no `room`. */
export function endingText(
  { rules, ending, player, theirs: { fleet, shots } }: GameView,
  room = Infinity,
): string {
  const isShown = hasOneShip(rules) && fleet.length > 0;
  const ship = isShown ? ` Your opponent's ship was at ${cellsOf(fleet).join(' ')}.` : '';
  const won = ending?.winner === player;
  if (ending?.how !== 'FORFEIT')
    return resultText({ won, shots: shots.length, hardShots: null }) + ship;
  const cause = ending.cause ? ` ${won ? 'Your opponent' : 'You'} ${causeText(ending)}.` : '';
  const result = `You ${won ? 'won' : 'lost'} by forfeit.${cause}`;
  return result.length + ship.length > room ? result : result + ship;
}

export function soloText({ rules, level, shots }: Solo): string {
  return `${rules} against the computer (${level}), ${count(shots, 'shot')}`;
}

export function winsText(mine: number, theirs: number): string {
  return `Score: you ${mine}, opponent ${theirs}.`;
}

/** In a lounge each game is a session of its own, and the lounge keeps the score. */
export function loungeScoreText({ lounge }: View): string | undefined {
  const { wins = 0, losses = 0 } = lounge?.score ?? {};
  return wins + losses > 0 ? winsText(wins, losses) : undefined;
}

export function hasSeveralGames({ games, results }: SessionView): boolean {
  return Math.max(games, results.length) > 1;
}

export function scoreText({ results, scoreFrom }: SessionView): string {
  const wins = results.slice(scoreFrom).filter((result) => result.won).length;
  return winsText(wins, results.length - scoreFrom - wins);
}
