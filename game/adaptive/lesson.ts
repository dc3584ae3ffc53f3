// What `adaptive` can say that it has learned, as plain data.

/** How an opponent's fleets differ from uniform ones. */
export type Habit =
  | ('apart' | 'touching' | 'edge' | 'middle' | 'across' | 'down')
  | ('top' | 'bottom' | 'left' | 'right' | 'sameCells' | 'newCells' | 'awayFromFire');

export type Region = 'top' | 'bottom' | 'left' | 'right' | 'middle' | 'edge';

export type Lesson =
  | { readonly kind: 'repeatsFleets' }
  | { readonly kind: 'laysShips'; readonly habit: Habit }
  | { readonly kind: 'firesFirst'; readonly region: Region }
  | { readonly kind: 'shunsWrecks' };
