// Why a bot's move is illegal, in words that let its author mend it. The wire's ERROR says less.
import { allCells, parseCell } from '../../game/cell.js';
import { required } from '../../game/result.js';
import { hasOneShip, type Rules } from '../../game/rules.js';
import { isStraight } from '../../game/ship.js';
import { quote } from '../../game/text.js';
import { formatLine, readShipFields } from '../../protocol/refereed.js';
import { BotFault, type BotMove } from './bot.js';

export function illegal(move: BotMove, why: string): BotFault {
  return new BotFault(`sent ${quote(formatLine(move))}, ${why.replace(/\.$/, '')}`);
}

export function refused(move: BotMove, reason: string): BotFault {
  return illegal(move, `which was refused: ${reason}`);
}

/** What is wrong with a `PLACE` in itself. It quotes nothing, so that its kind is counted as one. */
export function whyNoShip(rules: Rules, move: BotMove): string | undefined {
  if (move.type !== 'PLACE') return undefined;
  const fields = readShipFields(move.cells);
  if (!fields?.cells.every((cell) => parseCell(cell, rules.size).ok)) {
    const last = required(allCells(rules.size).at(-1));
    return `Each cell must be from A1 to ${last}, with a colon before it.`;
  }
  const kind = rules.fleet.find(({ name }) => hasOneShip(rules) || name === fields.ship);
  if (!kind) {
    const names = rules.fleet.map(({ name }) => name).join(', ');
    return `The ship's name must be one of ${names}.`;
  }
  if (hasOneShip(rules) && fields.ship !== undefined)
    return `In ${rules.name} the ship has no name, so give only its cells.`;
  if (fields.cells.length !== kind.length) return `The ${kind.name} has ${kind.length} cells.`;
  if (!isStraight(rules, fields.cells)) return 'Its cells must be neighbours in a straight line.';
  return undefined;
}
