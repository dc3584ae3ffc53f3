import type { StateValue } from 'xstate';
import { gridRows, type Cell } from '../game/cell.js';
import { miniFleet } from '../game/mini-ship.js';
import { MINI } from '../game/rules.js';
import { printable } from '../game/text.js';
import { turnedShip, type MiniContext, type MiniNotice } from '../machines/mini/context.js';
import { statePath } from '../machines/state-name.js';
import { MARK_TONES, markAt, outcomeText, type Board, type Boards, type Mark } from './boards.js';
import { textLine, type Line, type Span } from './frame.js';

/** The part of the mini client's snapshot that is drawn. */
export interface MiniSnapshot {
  readonly value: StateValue;
  readonly context: MiniContext;
}

const SYMBOLS: Readonly<Record<Mark, string>> = { water: ' ', ship: 'x', hit: 'H', miss: 'M' };
const RULE = textLine(`${'+-'.repeat(MINI.size)}+`);

const NOTICES: Readonly<Record<Exclude<MiniNotice['kind'], 'refused'>, string>> = {
  notYourTurn: 'Not your turn yet: nothing was fired.',
  dropped: 'The connection dropped. Trying to resume.',
  resumed: 'The connection is back.',
  reseated: 'The referee gave up your old seat. Taking a new one.',
  away: "Your opponent's connection dropped. Waiting for them to come back.",
  back: 'Your opponent is back.',
};

/** The innermost active state, such as `Aiming`. */
export function stateOf({ value }: MiniSnapshot): string {
  return statePath(value).replace(/.*\./, '');
}

export function miniBoards(snapshot: MiniSnapshot): Boards {
  const { context } = snapshot;
  const ship = stateOf(snapshot) === 'Rotating' ? turnedShip(context) : context.ship;
  return {
    rules: MINI,
    mine: { fleet: miniFleet(ship), shots: context.received },
    theirs: { fleet: miniFleet(context.theirShip), shots: context.fired },
  };
}

function gridLines(title: string, board: Board, extra: (cell: Cell) => Partial<Span>): Line[] {
  const rows = gridRows(MINI.size).map((cells): Line => {
    const spans = cells.flatMap((cell): Span[] => {
      const mark = markAt(board, cell);
      const tone = mark === 'water' ? undefined : MARK_TONES[mark];
      return [{ text: '|' }, { text: SYMBOLS[mark], tone, ...extra(cell) }];
    });
    return [...spans, { text: '|' }];
  });
  return [textLine(title, 'title'), RULE, ...rows.flatMap((row) => [row, RULE])];
}

/** Both grids, one under the other. The cursor changes no character of them. */
export function miniGrids(
  { mine, theirs }: Boards,
  cursor?: { on: 'mine' | 'theirs'; cell: Cell },
): Line[] {
  const isCursor = (on: string, cell: Cell): boolean => cursor?.on === on && cursor.cell === cell;
  return [
    ...gridLines('Your ship:', mine, (cell) => ({ isCursor: isCursor('mine', cell) })),
    ...gridLines('Your opponent:', theirs, (cell) => ({
      isCursor: isCursor('theirs', cell),
      cell,
    })),
  ];
}

export function miniNoticeText(notice: MiniNotice): string {
  return notice.kind === 'refused' ? notice.reason : NOTICES[notice.kind];
}

export function connectingText({ referee }: MiniContext): string {
  return `Connecting to the referee at ${printable(referee.host)}:${referee.port}.`;
}

export function endingText({ ending, fired, theirShip }: MiniContext): string {
  const ship = theirShip ? ` Your opponent's ship was at ${theirShip.join(' ')}.` : '';
  const won = ending?.won === true;
  if (ending?.how === 'FORFEIT') return `You ${won ? 'won' : 'lost'} by forfeit.${ship}`;
  return outcomeText(won, fired.length) + ship;
}
