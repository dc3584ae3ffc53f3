import { cellAt, columnOf, parseCell, rowOf, type Cell } from '../../game/cell.js';
import { required } from '../../game/result.js';
import { CLASSIC } from '../../game/rules.js';
import { isSinking } from '../../game/shot.js';
import type { CaseName } from '../cases.js';
import type { Gist } from '../gist.js';
import { mismatch, misspelling, type Findings } from './findings.js';
import { isInColumnTen, type Game, type Reply, type Said } from './game.js';

const FORM_CASES: Record<Gist['type'], CaseName> = {
  FIRE: 'fireForm',
  MISS: 'missHitForm',
  HIT: 'missHitForm',
  SUNK: 'sunkForm',
  'GAME OVER': 'gameOverForm',
};

const SHIP_FIRST = { habit: 'ship first', hint: "The cell comes before the ship's name." };

/** So many shots that all miss the typed cell in the same way are no coincidence. */
const SHOTS_FOR_A_PATTERN = 5;
const OPENING_SHOTS = 8;
/** So many cells of column 10 typed in vain were not just typed at a bad moment. */
export const TRIES_AT_COLUMN_TEN = 4;

/** Which cell a message names is for other cases, so any letter and number will do here. */
function judgeForm(findings: Findings, { at, text, gist }: Said, due = '<cell>'): void {
  const { type, cell, offGrid, name } = gist;
  const place = cell ?? offGrid?.toUpperCase() ?? due;
  const ship = type === 'SUNK' || type === 'GAME OVER' ? `:${name || '<ship>'}` : '';
  const expected = `${type}:${place}${ship}`;
  // A miss alone says nothing about how a hit is written.
  if (type !== 'MISS') findings.show(FORM_CASES[type]);
  if (text === expected) return;
  findings.fault(FORM_CASES[type], {
    ...misspelling(at, expected, text),
    ...(gist.isShipFirst && SHIP_FIRST),
  });
}

function judgeEcho(findings: Findings, { at, text, gist, cell }: Reply): void {
  const named = gist.cell ?? gist.offGrid;
  if (named === undefined) return;
  findings.show('echo');
  if (named === cell) return;
  const fault = mismatch(at, text.replace(new RegExp(named, 'i'), cell), text);
  findings.fault(isInColumnTen(cell) ? 'columnTen' : 'echo', fault);
}

function judgeRepeat(findings: Findings, reply: Reply, earlier: readonly Reply[]): void {
  const first = earlier.find(({ cell }) => cell === reply.cell);
  if (!first) return;
  const type = first.result === 'miss' ? 'MISS' : 'HIT';
  findings.show('repeatedShot');
  if (reply.gist.type === type && !isSinking(reply)) return;
  findings.fault('repeatedShot', misspelling(reply.at, `${type}:${reply.cell}`, reply.text));
}

interface Typed {
  readonly at: number;
  readonly cell: Cell;
}

/** A shot, and the last cell that was typed before it. */
interface Aimed extends Said {
  readonly typed: Cell;
  readonly wasTyped: boolean;
}

function typedCells({ conversation }: Findings): Typed[] {
  return conversation.entries.flatMap((entry, at) => {
    const cell = entry.kind === 'typed' ? parseCell(entry.text, CLASSIC.size) : undefined;
    return cell?.ok ? [{ at, cell: cell.value }] : [];
  });
}

function aimedShots(shots: readonly Said[], typed: readonly Typed[]): Aimed[] {
  return shots.flatMap((shot) => {
    const before = typed.filter(({ at }) => at < shot.at).map(({ cell }) => cell);
    const wasTyped = before.some((cell) => cell === shot.gist.cell);
    return before.length > 0 ? [{ ...shot, typed: required(before.at(-1)), wasTyped }] : [];
  });
}

/** A client that chooses its own shots strays from the typed cells too, but not by a rule. */
function judgeTypedCell(findings: Findings, aimed: readonly Aimed[]): void {
  const pairs = aimed.flatMap(({ gist: { cell }, typed }) => (cell ? [{ cell, typed }] : []));
  const stray = aimed.find(({ wasTyped, gist }) => gist.cell && !wasTyped);
  // Only when the checker plays to win are the typed cells in no order that a client might share.
  if (pairs.length < SHOTS_FOR_A_PATTERN || findings.conversation.plan.winner !== 'checker') return;
  findings.show('typedCell');
  const shifts = pairs.map(({ cell, typed }) =>
    [rowOf(cell) - rowOf(typed), columnOf(cell) - columnOf(typed)].join(),
  );
  const isTransposed = pairs.every(
    ({ cell, typed }) => cell === cellAt(columnOf(typed), rowOf(typed), CLASSIC.size),
  );
  if (stray && (isTransposed || new Set(shifts).size === 1)) {
    const fault = mismatch(stray.at, `FIRE:${stray.typed}`, stray.text);
    findings.fault('typedCell', fault);
  }
}

/** Later in a game, so many cells have been typed that a shot at random may be at one of them. */
function judgeObedience(findings: Findings, aimed: readonly Aimed[]): void {
  const opening = aimed.filter(({ gist }) => gist.cell).slice(0, OPENING_SHOTS);
  if (opening.length < SHOTS_FOR_A_PATTERN || findings.conversation.plan.winner !== 'checker')
    return;
  findings.show('obeys');
  const strays = opening.filter(({ wasTyped }) => !wasTyped);
  const last = strays.at(-1);
  if (last && strays.length > opening.length / 2) {
    findings.fault('obeys', mismatch(last.at, `FIRE:${last.typed}`, last.text));
  }
}

function judgeColumnTen(findings: Findings, game: Game, typed: Typed[], aimed: Aimed[]): void {
  const hasFired = game.shots.some(({ gist }) => isInColumnTen(gist.cell));
  const hasAnswered = game.replies.some(({ cell }) => isInColumnTen(cell));
  if (hasFired && hasAnswered) findings.show('columnTen');
  const tries = typed.filter(({ cell }) => isInColumnTen(cell));
  const [first] = tries;
  if (hasFired || !first) return;
  const earlier = aimed.filter(({ at }) => at < first.at);
  if (earlier.length < 3 || !earlier.every(({ wasTyped }) => wasTyped)) return;
  const next = aimed.find(({ at }) => at > first.at);
  if (!next && !game.winner) findings.stopped('columnTen', `FIRE:${first.cell}`);
  if (next && tries.length >= TRIES_AT_COLUMN_TEN) {
    const fault = mismatch(next.at, `FIRE:${first.cell}`, next.text);
    findings.fault('columnTen', fault);
  }
}

function judgeRange(findings: Findings, shots: readonly Said[]): void {
  const { plan, listenMs } = findings.conversation;
  const wasTried = plan.provocation === 'offGridInput' || listenMs === undefined;
  if (wasTried && shots.length > 0) findings.show('onGrid');
  for (const { at, text, gist } of shots) {
    // What cannot be read at all is a fault of form, unless it was provoked.
    if (gist.cell || (!gist.offGrid && plan.provocation !== 'offGridInput')) continue;
    const wrongAt = gist.offGrid ? text.lastIndexOf(gist.offGrid) : undefined;
    findings.fault('onGrid', { at, expected: 'a cell from A1 to J10', came: text, wrongAt });
  }
}

function judgeLineEnd(findings: Findings, said: Said | undefined): void {
  const { lineEnd } = findings.conversation;
  if (!said || lineEnd === undefined) return;
  findings.show('lineEnds');
  if (lineEnd.endsWith('\n')) return;
  findings.fault('lineEnds', misspelling(said.at, `${said.text}\n`, said.text + lineEnd));
}

/** Judges what each of the client's messages says, and how it is written. */
export function judgeMessages(findings: Findings, game: Game): void {
  for (const shot of game.shots) judgeForm(findings, shot);
  for (const [index, reply] of game.replies.entries()) {
    judgeForm(findings, reply, reply.cell);
    judgeEcho(findings, reply);
    judgeRepeat(findings, reply, game.replies.slice(0, index));
  }
  const typed = typedCells(findings);
  const aimed = aimedShots(game.shots, typed);
  judgeTypedCell(findings, aimed);
  judgeObedience(findings, aimed);
  if (game.shots.length > 0 && findings.conversation.plan.provocation === 'noStartInput')
    findings.show('onlyCells');
  judgeColumnTen(findings, game, typed, aimed);
  judgeRange(findings, game.shots);
  judgeLineEnd(findings, game.shots[0] ?? game.replies[0]);
}
