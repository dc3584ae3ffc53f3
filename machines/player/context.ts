// What both clients keep about their player and their game, and the changes that both make to it.
import { parseCell, stepFrom, type Cell } from '../../game/cell.js';
import {
  aim,
  endingOf,
  newGame,
  otherPlayer,
  shotsBy,
  viewOf,
  type Ending,
  type Game,
  type Player,
} from '../../game/game.js';
import { splitCells } from '../../game/mini-ship.js';
import { refuse } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import type { Shot } from '../../game/shot.js';
import { count } from '../../game/text.js';
import type { Failure } from '../failure.js';
import type { Order, Request } from '../services.js';
import { withoutLastGrapheme } from '../../game/text.js';
import { shortened } from '../../protocol/peer-text.js';
import { cellIn, parseQuestion, type Question } from '../../protocol/questions.js';

/** For each shot that is due. */
const MAX_TYPED_CHARACTERS = 12;

/** What a person has done short of a move. */
export interface Helm {
  readonly cursor: Cell;
  /** False while the cursor is only where it started. */
  readonly hasAimed: boolean;
  readonly typed: string;
  readonly showsHints: boolean;
  readonly question: Question | null;
  /** Whether the grids go unspoken until they are asked for. */
  readonly isQuiet: boolean;
}

export const NEW_HELM: Helm = {
  cursor: 'A1',
  hasAimed: false,
  typed: '',
  showsHints: false,
  question: null,
  isQuiet: false,
};

export type PlainNotice =
  | 'notYourTurn'
  | 'noFirstShot'
  | 'online'
  | 'dropped'
  | 'resumed'
  | 'reseated'
  | 'recalled'
  | 'noRematch'
  | 'away'
  | 'back';

/** Something that the player should be told, and that no state or shot shows. */
export type Notice =
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'stranger'; readonly host: string }
  | { readonly kind: 'offline'; readonly code: string }
  | { readonly kind: PlainNotice };

export type Word =
  | { readonly type: 'say'; readonly text: string }
  | { readonly type: 'resign' }
  | { readonly type: 'quit' };

/** The game, and the released names for three things that follow from it. */
interface Standing {
  readonly game: Game;
  readonly player: Player;
  readonly fired: readonly Shot[];
  readonly received: readonly Shot[];
  readonly ending: { readonly won: boolean; readonly how: Ending['how'] } | null;
}

export interface PlayerContext extends Standing {
  /** The cells that have been chosen and not yet answered. They are fired once there are enough. */
  readonly volley: readonly Cell[];
  readonly shotsDue: number;
  readonly helm: Helm;
  readonly notice: Notice | null;
  readonly failure: Failure | null;
}

export interface Step {
  readonly context: PlayerContext;
  readonly event: { readonly type: string };
}

export function standing(game: Game, player: Player): Standing {
  const end = endingOf(game);
  const [fired, received] = [shotsBy(game, player), shotsBy(game, otherPlayer(player))];
  return {
    game,
    player,
    fired,
    received,
    ending: end && { won: end.winner === player, how: end.how },
  };
}

export function newPlayer(rules: Rules, helm = NEW_HELM): PlayerContext {
  return {
    ...standing(newGame(rules), 1),
    volley: [],
    shotsDue: 1,
    helm,
    notice: null,
    failure: null,
  };
}

/** The input of a state's `captain`. */
export function request(wants: Request['wants']): (step: Pick<Step, 'context'>) => Request {
  return ({ context }) => ({
    wants,
    view: viewOf(context.game, context.player),
    named: context.volley,
  });
}

export function isQuestion({ event }: Step): boolean {
  return parseQuestion((event as Order & { type: 'line' }).text) !== undefined;
}

/** The event that the line just typed stands for, if it is an order and no question. */
export function spokenOrder({ helm: { question } }: PlayerContext): Word | undefined {
  if (question?.kind === 'say') return { type: 'say', text: question.text };
  return question?.kind === 'resign' || question?.kind === 'quit'
    ? { type: question.kind }
    : undefined;
}

export function hasVolley({ context }: Pick<Step, 'context'>): boolean {
  return context.volley.length >= context.shotsDue;
}

export function hasTyped({ context }: Step): boolean {
  return context.helm.typed !== '';
}

export function isOnCursor({ context, event }: Step): boolean {
  const { hasAimed, cursor } = context.helm;
  return hasAimed && (event as Order & { type: 'point' }).cell === cursor;
}

function changeFor({ helm, game, shotsDue }: PlayerContext, order: Order): Partial<Helm> {
  const { size } = game.rules;
  const typing = (text: string): Partial<Helm> => ({
    typed: shortened(helm.typed + text, MAX_TYPED_CHARACTERS * shotsDue).trimStart(),
  });
  switch (order.type) {
    case 'arrow':
      return { cursor: stepFrom(helm.cursor, order.step, size) ?? helm.cursor, hasAimed: true };
    case 'character':
      return order.text === '?' ? { showsHints: !helm.showsHints } : typing(order.text);
    case 'paste':
      return typing(order.text);
    case 'point':
      return { cursor: order.cell, hasAimed: true, typed: '' };
    case 'space':
      return typing(' ');
    case 'backspace':
      return { typed: withoutLastGrapheme(helm.typed) };
    case 'line': {
      const question = parseQuestion(order.text);
      return { question, isQuiet: helm.isQuiet !== (question?.kind === 'quiet') };
    }
    default:
      return { typed: '' };
  }
}

function takesCellBack(step: Step): boolean {
  const order = step.event as Order;
  if (hasVolley(step)) return false;
  if (order.type === 'line') return parseQuestion(order.text)?.kind === 'undo';
  return !hasTyped(step) && (order.type === 'escape' || order.type === 'backspace');
}

/** After a key or a question that is no move. A refusal is about the last choice, so it goes. */
export function steered(step: Step): Pick<PlayerContext, 'helm' | 'volley' | 'notice'> {
  const { helm, volley, notice } = step.context;
  return {
    helm: { ...helm, ...changeFor(step.context, step.event as Order) },
    volley: takesCellBack(step) ? volley.slice(0, -1) : volley,
    notice: notice?.kind === 'refused' ? null : notice,
  };
}

function chosenText({ context: { helm }, event }: Step): string {
  const order = event as Order;
  if ('cell' in order) return order.cell;
  return cellIn('text' in order ? order.text : helm.typed || helm.cursor);
}

/** With the cursor on the cell that was chosen, and nothing typed. */
export function pointed(step: Step): Pick<PlayerContext, 'helm'> {
  const { helm, game } = step.context;
  const cell = parseCell(chosenText(step), game.rules.size);
  return { helm: { ...helm, cursor: cell.ok ? cell.value : helm.cursor, typed: '' } };
}

/** What is left on show after a move: the opponent's absence lasts until they are back. */
export function lastingNotice({ notice }: PlayerContext): Notice | null {
  return notice?.kind === 'away' ? notice : null;
}

/** With the chosen cells added to the volley, or the reason why none of them is. */
export function aimed(step: Step): Pick<PlayerContext, 'helm' | 'volley' | 'notice'> {
  const { game, player, volley, shotsDue } = step.context;
  const [{ helm }, text] = [pointed(step), chosenText(step)];
  const pieces = game.rules.hasVolleys ? splitCells(text) : [];
  const left = shotsDue - volley.length;
  const cells = aim(game, player, [...volley, ...(pieces.length > 0 ? pieces : [text])]);
  const next =
    cells.ok && pieces.length > left
      ? refuse('TOO_MANY', `That is ${pieces.length} cells, and you have ${count(left, 'shot')}.`)
      : cells;
  if (next.ok) return { helm, volley: next.value, notice: lastingNotice(step.context) };
  return { helm, volley, notice: { kind: 'refused', reason: next.reason } };
}
