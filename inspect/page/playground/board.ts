import { gridRows, rowName, stepFrom, type Cell, type Step } from '../../../game/cell.js';
import type { Board } from '../../../game/game.js';
import { cellsOf } from '../../../game/ship.js';
import { button, element, setText } from '../dom.js';

const ARROWS: Readonly<Partial<Record<string, Step>>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** One grid. With `fire`, its cells are buttons: Tab stops at one, and the arrows go to the rest. */
export class Grid {
  readonly element: HTMLElement;
  readonly #cells = new Map<Cell, HTMLElement>();

  constructor(title: string, size: number, fire?: (cell: Cell) => void) {
    const label = (text: string): HTMLElement =>
      Object.assign(element('span', 'label', text), { ariaHidden: 'true' });
    const rows = gridRows(size);
    const grid = element('div', 'grid', label(''), ...rows.map((_, at) => label(String(at + 1))));
    for (const [row, cells] of rows.entries()) {
      grid.append(label(rowName(row)));
      for (const cell of cells) {
        const square = fire ? this.#target(cell, size, fire) : element('span', '');
        if (!fire) square.role = 'img';
        this.#cells.set(cell, grid.appendChild(square));
      }
    }
    this.element = element('figure', fire ? 'targets' : '', element('figcaption', '', title), grid);
    this.element.style.setProperty('--size', String(size));
  }

  show({ fleet, shots }: Board, isAiming = false): void {
    const ships = cellsOf(fleet);
    this.element.classList.toggle('aiming', isAiming);
    for (const [cell, square] of this.#cells) {
      const result = shots.find((shot) => shot.cell === cell)?.result;
      const mark = result && (result === 'miss' ? 'miss' : 'hit');
      const words = [ships.includes(cell) && 'ship', mark].filter(Boolean);
      const style = ['cell', ...words, shots.at(-1)?.cell === cell ? 'last' : ''].join(' ');
      if (square.className === style) continue;
      square.className = style;
      square.ariaLabel = [cell, ...words].join(', ');
      setText(square, mark ? { miss: '•', hit: '×' }[mark] : '');
    }
  }

  #target(cell: Cell, size: number, fire: (cell: Cell) => void): HTMLElement {
    const square = button('', cell, () => fire(cell));
    square.tabIndex = this.#cells.size === 0 ? 0 : -1;
    square.addEventListener('focus', () => {
      for (const other of this.#cells.values()) other.tabIndex = other === square ? 0 : -1;
    });
    square.addEventListener('keydown', (press) => {
      const step = ARROWS[press.key];
      if (!step) return;
      press.preventDefault();
      this.#cells.get(stepFrom(cell, step, size) ?? cell)?.focus();
    });
    return square;
  }
}
