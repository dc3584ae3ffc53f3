import { quote } from '../../game/text.js';
import { describeExit, findEntry } from '../conversation.js';
import { promptHint } from '../report/hints.js';
import type { Findings, Seen } from './findings.js';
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

/** The first text that is no cell after the cell that the client last fired at. It may read late. */
function lastBadInput(
  { conversation: { entries } }: Findings,
  { shots }: Game,
): string | undefined {
  const typed = entries.flatMap((entry) => (entry.kind === 'typed' ? [entry.text] : []));
  const since = typed.slice(typed.lastIndexOf(shots.at(-1)?.gist.cell ?? 'none') + 1);
  return since.find((text) => !/^[A-J](10|[1-9])$/.test(text));
}

/** A client that has met its opponent, and neither fires nor answers, may want a greeting first. */
function greetingWanted({ conversation }: Findings, game: Game): Seen | undefined {
  if (game.shots.length + game.replies.length > 0 || !findEntry(conversation, 'timeout'))
    return undefined;
  const prompt = promptHint(conversation) ?? 'Flush after each write.';
  return {
    hint: `It connected, and then sent nothing. ${prompt} Wait for no greeting: the protocol has none, and the first message is the shot of the side that accepted.`,
  };
}

/** Finds the case to blame for a game that broke off. */
function judgeBreak(findings: Findings, game: Game): void {
  const { conversation } = findings;
  const { unanswered, lastAnswer, replies, shots, confusion } = game;
  const expected = unanswered ? `an answer to FIRE:${unanswered}` : 'a shot';
  const isFirstInColumnTen =
    isInColumnTen(unanswered) && !replies.some(({ cell }) => isInColumnTen(cell));

  const bad = lastBadInput(findings, game);
  const silent = greetingWanted(findings, game);

  if (findEntry(conversation, 'flooded')) findings.stopped('onlyMessages', expected);
  else if (confusion) findings.stopped(confusion, expected);
  else if (lastAnswer?.type === 'SUNK' && lastAnswer.ship !== SPECIFIED_SHIP) {
    findings.stopped('usualFleet', `play to go on after the name ${lastAnswer.ship ?? ''}`);
  } else if (isFirstInColumnTen) findings.stopped('columnTen', expected);
  else if (game.turn === 'checker') findings.stopped('answers', expected, silent);
  else if (bad !== undefined) {
    const what = bad ? quote(bad) : 'an empty line';
    const title = 'Plays on after input that is no cell';
    findings.stopped('takesTurn', `it refuses ${what}, and fires at the next cell`, { title });
  } else if (shots.length > 0 || replies.length > 0) findings.stopped('takesTurn', 'a shot');
  else findings.stopped('firesFirst', 'the first shot', silent);
}

/** Judges how a game ended. */
export function judgeEnding(findings: Findings, game: Game): void {
  if (game.winner) judgeExit(findings, game);
  else if (!findings.obstacle) judgeBreak(findings, game);
}
