// How the rows and columns of a window are shared among the panels of a game.
import type { Rules } from '../../game/rules.js';
import type { WindowSize } from '../frame.js';
import { BORDER_COLUMNS } from './panel.js';
import { LABEL_COLUMNS, type Scale } from '../grid/tiles.js';

const LEAST_PANEL = 38;
/** What a message has in the narrowest window. */
export const LEAST_TEXT_COLUMNS = 2 * LEAST_PANEL;
export const MESSAGE_ROWS = 2;
const MOST_MESSAGE_ROWS = 6;
const MOST_LOG_ROWS = 6;
const MOST_HEIGHT = 4;
/** The title, the column numbers, the footer, and the borders of the grids and of the messages. */
const FIXED_ROWS = 6;

/**
 * What stands between the grids and the messages, from the most to the least: the fleets and the log
 * in panels of their own, both in one, the same with each fleet in one row, or nothing.
 */
export type Detail = 'apart' | 'together' | 'brief' | 'none';

export interface Layout extends Scale {
  /** The inside of a grid's panel. */
  readonly panel: number;
  /** The whole frame. One column more is the narrowest window. */
  readonly columns: number;
  /** What a message has. */
  readonly textColumns: number;
  readonly detail: Detail;
  readonly logRows: number;
  readonly messageRows: number;
}

interface Needs {
  /** The rows that the messages need now. */
  readonly messageRows?: number;
  /** Whether spare rows are worth giving to them. */
  readonly hasChat?: boolean;
  readonly hasLog?: boolean;
}

/** A fleet is listed in two columns. */
export function fleetRows({ fleet }: Rules): number {
  return Math.ceil(fleet.length / 2);
}

/**
 * The largest cells that are about square and fit the window. Spare rows go to the log and the chat.
 * A long message takes its rows from the log and the fleets, so that the grids never change size.
 */
export function layoutFor(rules: Rules, window: WindowSize, needs: Needs = {}): Layout {
  const { messageRows = MESSAGE_ROWS, hasChat = false, hasLog = true } = needs;
  const log = Number(hasLog);
  const rowsOf: Record<Detail, number> = {
    apart: 1 + fleetRows(rules) + 2 * log,
    together: 1 + fleetRows(rules) + log,
    brief: 2 + log,
    none: 0,
  };
  const tallest = (window.rows - FIXED_ROWS - MESSAGE_ROWS - fleetRows(rules) - 3) / rules.size;
  const widest = ((window.columns - 1 - BORDER_COLUMNS) / 2 - LABEL_COLUMNS - 1) / rules.size;
  const height = Math.max(1, Math.floor(Math.min(tallest, (widest - 1) / 2, MOST_HEIGHT)));
  const width = 2 * height + 1;
  const panel = Math.max(LEAST_PANEL, LABEL_COLUMNS + rules.size * width + 1);

  const free = window.rows - FIXED_ROWS - rules.size * height;
  const fitting = (['apart', 'together', 'brief'] as const).find(
    (one) => rowsOf[one] + messageRows <= free,
  );
  const detail = fitting ?? 'none';
  const spare = detail === 'apart' ? free - rowsOf.apart - messageRows : 0;
  const forChat = hasChat ? Math.min(Math.floor(spare / 2), MOST_MESSAGE_ROWS - messageRows) : 0;
  return {
    width,
    height,
    hasArt: height > 1 && !window.isPlain,
    isPlain: window.isPlain,
    indent: Math.floor((panel - LABEL_COLUMNS - rules.size * width - 1) / 2),
    panel,
    columns: 2 * panel + BORDER_COLUMNS,
    textColumns: 2 * panel,
    detail,
    logRows: log * Math.min(1 + spare - Math.max(0, forChat), MOST_LOG_ROWS),
    messageRows:
      detail === 'apart'
        ? messageRows + Math.max(0, forChat)
        : Math.max(MESSAGE_ROWS, free - rowsOf[detail]),
  };
}
