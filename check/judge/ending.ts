import { describeExit, findEntry } from '../conversation.js';
import type { Findings } from './findings.js';
import { isInColumnTen, type Game } from './game.js';

/** The one name of a ship that the specification itself uses. */
export const SPECIFIED_SHIP = 'Battleship';

function judgeExit(findings: Findings, { winner }: Game): void {
  const { conversation } = findings;
  // A client that a person started is out of our sight.
  if (conversation.listenMs === undefined) return;
  const name = winner === 'client' ? 'exitAfterWin' : 'exitAfterLoss';
  const exit = findEntry(conversation, 'exited');
  findings.show(name);
  if (exit?.code === 0) return;
  const came = exit ? describeExit(exit) : 'the client kept running';
  findings.fault(name, { at: conversation.entries.length - 1, expected: 'exit code 0', came });
}

/** Finds the case to blame for a game that broke off. */
function judgeBreak(findings: Findings, game: Game): void {
  const { conversation } = findings;
  const { unanswered, lastAnswer, replies, shots, confusion } = game;
  const expected = unanswered ? `an answer to FIRE:${unanswered}` : 'a shot';
  const isFirstInColumnTen =
    isInColumnTen(unanswered) && !replies.some(({ cell }) => isInColumnTen(cell));

  if (findEntry(conversation, 'flooded')) findings.stopped('onlyMessages', expected);
  else if (confusion) findings.stopped(confusion, expected);
  else if (lastAnswer?.type === 'SUNK' && lastAnswer.ship !== SPECIFIED_SHIP) {
    findings.stopped('usualFleet', `play to go on after the name ${lastAnswer.ship ?? ''}`);
  } else if (isFirstInColumnTen) findings.stopped('columnTen', expected);
  else if (game.turn === 'checker') findings.stopped('answers', expected);
  else if (shots.length > 0 || replies.length > 0) findings.stopped('takesTurn', 'a shot');
  else findings.stopped('firesFirst', 'the first shot');
}

/** Judges how a game ended. */
export function judgeEnding(findings: Findings, game: Game): void {
  if (game.winner) judgeExit(findings, game);
  else if (!findings.obstacle) judgeBreak(findings, game);
}
