import { columnOf, type Cell } from '../../game/cell.js';
import { CLASSIC } from '../../game/rules.js';
import { isSinking, type Shot } from '../../game/shot.js';
import { shotFromAnswer, type Answer } from '../../protocol/classic.js';
import type { Bytes } from '../../protocol/lines.js';
import type { CaseName } from '../cases.js';
import { gistOf, parseSent, type Gist } from '../gist.js';
import type { Findings } from './findings.js';

/** A message of the client. `at` is its place among the conversation's entries. */
export interface Said {
  readonly at: number;
  readonly text: Bytes;
  readonly gist: Gist;
}

/** The client's answer to the checker's shot at `cell`. */
export interface Reply extends Said, Shot {}

/** A game, sorted out of a conversation. */
export interface Game {
  readonly player: 1 | 2;
  readonly shots: Said[];
  readonly replies: Reply[];
  /** The checker's shot that still wants an answer. */
  unanswered?: Cell;
  /** The checker's last answer, until the client next speaks. */
  lastAnswer?: Answer;
  turn: 'client' | 'checker';
  winner?: 'client' | 'checker';
  /** The last fault after which the two sides may no longer agree on the state of the game. */
  confusion?: CaseName;
}

export function isInColumnTen(cell: Cell | undefined): boolean {
  return cell !== undefined && columnOf(cell) === CLASSIC.size - 1;
}

/** Follows the turns, message by message, and finds the messages that are out of place. */
class Umpire {
  /** Where the checker fired again because the client would not. */
  private skippedAt?: number;

  constructor(
    private readonly findings: Findings,
    private readonly game: Game,
  ) {}

  sent(at: number, text: Bytes): void {
    const { game } = this;
    const message = parseSent(text);
    if (message?.type === 'FIRE') {
      if (game.turn === 'client') this.skippedAt ??= at;
      game.unanswered = message.cell;
    } else if (message) {
      game.lastAnswer = message;
      if (message.type === 'GAME OVER') game.winner ??= 'client';
    }
  }

  received(at: number, text: Bytes): void {
    const gist = gistOf(text);
    this.findings.show('onlyMessages');
    if (!gist) this.misplaced('onlyMessages', { at, text }, 'a shot or an answer');
    else if (gist.type === 'FIRE') this.shot({ at, text, gist });
    else this.answer({ at, text, gist }, gist.type);
    if (gist) this.game.lastAnswer = undefined;
  }

  private misplaced(name: CaseName, { at, text }: Omit<Said, 'gist'>, expected: string): void {
    this.findings.fault(name, { at, expected, came: text, wrongAt: 0 });
    this.game.confusion = name;
  }

  private shot(said: Said): void {
    const { game, findings } = this;
    if (game.winner) {
      const name = game.winner === 'client' ? 'exitAfterWin' : 'exitAfterLoss';
      this.misplaced(name, said, 'nothing after GAME OVER');
      return;
    }
    const isFirst = game.shots.length === 0 && game.replies.length === 0;
    game.shots.push(said);
    if (game.turn === 'checker') {
      const hasHit = game.lastAnswer !== undefined && game.lastAnswer.type !== 'MISS';
      const name = isFirst ? 'waitsFirst' : hasHit ? 'noExtraShot' : 'keepsTurn';
      this.misplaced(name, said, "no shot until it has answered the checker's");
      return;
    }
    game.turn = 'checker';
    findings.show(isFirst ? 'firesFirst' : 'takesTurn');
    if (this.skippedAt === undefined) return;
    const came = 'none until the checker had fired again';
    findings.fault('noExtraShot', { at: this.skippedAt, expected: 'a shot after being hit', came });
    game.confusion = 'noExtraShot';
  }

  private answer(said: Said, type: Answer['type']): void {
    const { game, findings } = this;
    const cell = game.unanswered;
    if (type === 'GAME OVER') game.winner ??= 'checker';
    if (cell === undefined) {
      const last = game.replies.at(-1);
      if (type !== 'GAME OVER' || !last) {
        this.misplaced('answers', said, 'no more answers');
        return;
      }
      this.misplaced('gameOverDue', said, `GAME OVER in place of ${last.text}`);
      return;
    }
    findings.show('answers');
    if (game.shots.length === 0 && game.player === 2) findings.show('waitsFirst');
    if (game.lastAnswer) findings.show('keepsTurn');
    if (game.lastAnswer && game.lastAnswer.type !== 'MISS') findings.show('noExtraShot');
    game.replies.push({ ...said, ...shotFromAnswer({ type, cell }) });
    game.unanswered = undefined;
    game.turn = 'client';
  }
}

/** Judges the order of the messages, and returns the game that they make, if one began. */
export function followGame(findings: Findings): Game | undefined {
  const { entries } = findings.conversation;
  const player = entries.find((entry) => entry.kind === 'connected')?.player;
  if (player === undefined) return undefined;
  const game: Game = { player, shots: [], replies: [], turn: player === 1 ? 'client' : 'checker' };
  const umpire = new Umpire(findings, game);
  for (const [at, entry] of entries.entries()) {
    if (entry.kind === 'sent') umpire.sent(at, entry.text);
    if (entry.kind === 'received') umpire.received(at, entry.text);
  }
  return game;
}

export function sinkingsOf({ replies }: Game): Reply[] {
  return replies.filter(isSinking);
}
