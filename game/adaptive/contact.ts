import { rowOfSquare, SIZE, type Berth } from '../strategies/grid.js';

export type Contact = 'overlap' | 'side' | 'corner' | 'none';

/** How two ships in these berths would meet. */
export function contactOf(one: Berth, other: Berth): Contact {
  const rows = Math.max(
    0,
    rowOfSquare(one.first) - rowOfSquare(other.last),
    rowOfSquare(other.first) - rowOfSquare(one.last),
  );
  if (rows > 1) return 'none';
  const columns = Math.max(
    0,
    (one.first % SIZE) - (other.last % SIZE),
    (other.first % SIZE) - (one.last % SIZE),
  );
  if (columns > 1) return 'none';
  if (rows !== columns) return 'side';
  return rows === 0 ? 'overlap' : 'corner';
}

export function countContacts(berth: Berth, others: readonly Berth[], contact: Contact): number {
  let count = 0;
  for (const other of others) if (contactOf(berth, other) === contact) count++;
  return count;
}
