import { miniChances } from '../game/strategies/mini.js';
import { speakAnswer } from './answers.js';
import { myShotText, theirShotText, type Boards } from './boards.js';
import { plainText } from './frame.js';
import {
  connectingText,
  endingText,
  miniBoards,
  miniGrids,
  miniNoticeText,
  stateOf,
  type MiniSnapshot,
} from './mini-view.js';

function spokenGrids(boards: Boards): string[] {
  return plainText(miniGrids(boards));
}

/** Aiming and awaiting the answer are one turn. */
function stageOf(snapshot: MiniSnapshot): string {
  return stateOf(snapshot).replace('AwaitingAnswer', 'Aiming');
}

function speakStage(snapshot: MiniSnapshot): string[] {
  const { context } = snapshot;
  const grids = context.asking.isQuiet ? [] : spokenGrids(miniBoards(snapshot));
  switch (stageOf(snapshot)) {
    case 'Connecting':
      return [connectingText(context)];
    case 'ChoosingStart':
      return [`You are player ${context.player}. Type your ship's three cells, like A1 B2 C3.`];
    case 'Waiting':
      return [`Your ship is at ${context.ship?.join(' ') ?? ''}. Waiting for your opponent.`];
    case 'Aiming':
      return [...grids, 'Your turn. Fire at which cell?'];
    case 'TheirTurn':
      return [...grids, "Opponent's turn."];
    case 'GameOver':
      return [...grids, endingText(context)];
    default:
      return [];
  }
}

/** What line mode says about one step of a mini game. */
export function speakMini(snapshot: MiniSnapshot, earlier?: MiniSnapshot): string[] {
  const { fired, received, notice, asking } = snapshot.context;
  const before = earlier?.context;
  const lines = [
    ...fired.slice(before?.fired.length).map(myShotText),
    ...received.slice(before?.received.length).map(theirShotText),
  ];
  if (notice && notice !== before?.notice) lines.push(miniNoticeText(notice));
  if (before && asking !== before.asking)
    lines.push(...speakAnswer(asking, miniBoards(snapshot), spokenGrids, miniChances));
  // After an answer, the request for a ship is made again: the help speaks only of firing.
  const asksAgain = stageOf(snapshot) === 'ChoosingStart' && asking !== before?.asking;
  if (!earlier || asksAgain || stageOf(earlier) !== stageOf(snapshot))
    lines.push(...speakStage(snapshot));
  return lines;
}
