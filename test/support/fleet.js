/** Each ship starts in column 1 of its own row, A to E. */
export const FLEET = [
  ['Aircraft Carrier', 'A1 A2 A3 A4 A5'],
  ['Battleship', 'B1 B2 B3 B4'],
  ['Cruiser', 'C1 C2 C3'],
  ['Submarine', 'D1 D2 D3'],
  ['Patrol Boat', 'E1 E2'],
].map(([name, cells]) => ({ name, cells: cells.split(' ') }));

export const SHIP_CELLS = FLEET.flatMap((ship) => ship.cells);

/** Shots from text such as `A1 miss, A2 sunk Patrol Boat`. */
export function shots(text) {
  return text.split(', ').map((part) => {
    const [cell, result, ...name] = part.split(' ');
    return name.length > 0 ? { cell, result, ship: name.join(' ') } : { cell, result };
  });
}
