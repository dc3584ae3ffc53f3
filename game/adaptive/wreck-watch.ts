// Whether the opponent avoids the cells beside a sunken ship, as if ships never touched.
import type { Cell } from '../cell.js';
import type { Board } from '../game.js';
import { isSinking } from '../shot.js';
import { AREA, neighboursOf } from '../strategies/grid.js';

/** What a game still counts for after one more. */
const RETENTION = 0.93;
/** Even a density player fires there only 0.4 times as often as chance, as fewer berths are left. */
const SHUNNING_SHARE = 0.2;
/** Counted as seen from the start, so that a game or two prove nothing. */
const DOUBTING_SHOTS = 1;

export class WreckWatch {
  /** Their searching shots beside a wreck, and the number that random fire would have had. */
  private seen = 0;
  private expected = 0;

  learn({ fleet, shots }: Board): void {
    this.seen *= RETENTION;
    this.expected *= RETENTION;
    const fired = new Set<Cell>();
    const besideWrecks = new Set<Cell>();
    let hitsAfloat = 0;
    for (const shot of shots) {
      if (fired.has(shot.cell)) continue;
      // A shot that follows up a hit says nothing about where they would search.
      if (hitsAfloat === 0) {
        this.seen += Number(besideWrecks.has(shot.cell));
        this.expected += besideWrecks.size / (AREA - fired.size);
      }
      fired.add(shot.cell);
      besideWrecks.delete(shot.cell);
      const ship = fleet.find(({ cells }) => cells.includes(shot.cell));
      if (!ship) continue;
      hitsAfloat++;
      if (!isSinking(shot)) continue;
      hitsAfloat -= ship.cells.length;
      for (const cell of ship.cells.flatMap(neighboursOf))
        if (!fired.has(cell)) besideWrecks.add(cell);
    }
  }

  areShunned(): boolean {
    return this.seen + DOUBTING_SHOTS < SHUNNING_SHARE * this.expected;
  }
}
