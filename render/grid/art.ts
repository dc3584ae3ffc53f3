// Pictures for cells that have room. A character holds two pixels, one above the other.
import { inReadingOrder } from '../../game/arrangement.js';
import { columnOf, rowOf, type Cell } from '../../game/cell.js';
import { required } from '../../game/result.js';
import { cellsOf, type Ship } from '../../game/ship.js';
import type { Tone } from '../frame.js';

/** The colour of a cell's pixel, counted from its top left corner. None is water. */
export type Art = (x: number, y: number) => Tone | undefined;

/** The columns and rows of one cell. */
interface Size {
  readonly width: number;
  readonly height: number;
}

type Plan = readonly string[];

// Seen from above, with the bow on the left: # is the deck, o stands on it, and - is painted on it.
// Each class has a narrow plan for cells of two rows, and a wide one.
// prettier-ignore
const CRUISER: readonly [Plan, Plan] = [[
  '     ######### ',
  ' #####o#oooo## ',
  '     ######### ',
], [
  '         ########### ',
  '    #######ooo###### ',
  ' #####ooo#ooooo#oo## ',
  '    #######ooo###### ',
  '         ########### ',
]];

// prettier-ignore
const PLANS: Readonly<Record<string, readonly [Plan, Plan]>> = {
  'Aircraft Carrier': [[
    '  ##############oooo#### ',
    ' ##-##-##-##-##-##-##-## ',
    '  ###################### ',
  ], [
    '     ################oooooo####    ',
    ' ####################oooooo####### ',
    ' ##--##--##--##--##--##--##--##### ',
    ' ################################# ',
    '     ##########################    ',
  ]],
  Battleship: [[
    '    #############   ',
    ' ###oo#ooooo#oo#### ',
    '    #############   ',
  ], [
    '      #################     ',
    '   ####oo###ooooo##oo#####  ',
    ' ####oooo##oooooo##oooo#### ',
    '   ####oo###ooooo##oo#####  ',
    '      #################     ',
  ]],
  Cruiser: CRUISER,
  Submarine: [[
    '     ###     # ',
    ' ####ooo###### ',
    '     ###     # ',
  ], [
    '                   # ',
    '  #############   ## ',
    ' #####oooo########## ',
    '  #############   ## ',
    '                   # ',
  ]],
  'Patrol Boat': [[
    '   ###### ',
    ' ###oo##  ',
    '   ###### ',
  ], [
    '     ######## ',
    '   ####ooo##  ',
    ' ###o##ooo##  ',
    '   ####ooo##  ',
    '     ######## ',
  ]],
};

/** A place on a ship: from 0 at the bow to 1 at the stern, and in pixels off its keel. */
interface Place {
  readonly along: number;
  readonly aside: number;
  /** The ship's, in pixels. */
  readonly length: number;
}

function placesOn(ship: Ship, cell: Cell, size: Size): (x: number, y: number) => Place {
  const corner = (one: Cell): [number, number] => [
    columnOf(one) * size.width,
    rowOf(one) * 2 * size.height,
  ];
  const ordered = cellsOf(inReadingOrder([ship]));
  const [bowX, bowY] = corner(required(ordered[0]));
  const [sternX, sternY] = corner(required(ordered.at(-1)));
  const [cellX, cellY] = corner(cell);
  const keel = Math.hypot(sternX - bowX, sternY - bowY);
  const [dx, dy] = keel > 0 ? [(sternX - bowX) / keel, (sternY - bowY) / keel] : [1, 0];
  // On a diagonal, the corners of the end cells are left as water.
  const length = keel + (dx === 0 ? 2 * size.height : size.width);
  return (x, y) => {
    const fromX = cellX + x - bowX - (size.width - 1) / 2;
    // A cell has an even number of pixels down, so a level keel lies half a pixel above its middle.
    const fromY = cellY + y - bowY - size.height + (dy === 0 ? 1 : 0.5);
    const along = (fromX * dx + fromY * dy + (length - keel) / 2) / length;
    return { along, aside: fromY * dx - fromX * dy, length };
  };
}

function partAt({ name }: Ship, { height }: Size, along: number, aside: number): string {
  const plan = (PLANS[name] ?? CRUISER)[height > 2 ? 1 : 0];
  const row = plan[Math.floor((aside / (2 * height - 1) + 0.5) * plan.length)] ?? '';
  return row[Math.floor(along * row.length)] ?? ' ';
}

/** The part of a ship that lies in `cell`. */
export function shipArt(ship: Ship, deck: Tone, cell: Cell, size: Size): Art {
  const placeAt = placesOn(ship, cell, size);
  const tones: Record<string, Tone> = { '#': deck, o: 'steel', '-': 'steel' };
  return (x, y) => {
    const { along, aside } = placeAt(x, y);
    return tones[partAt(ship, size, along, aside)];
  };
}

/** How far along a wreck is broken. */
const CRACK = 0.55;

/** The same, burnt and broken in two, with its stern adrift. */
export function wreckArt(ship: Ship, cell: Cell, size: Size): Art {
  const placeAt = placesOn(ship, cell, size);
  const tones: Record<string, Tone> = { '#': 'wreck', o: 'rust', '-': 'rust' };
  return (x, y) => {
    const { along, aside, length } = placeAt(x, y);
    const past = (along - CRACK) * length + 0.7 * aside;
    if (Math.abs(past) < size.height / 3) return undefined;
    return tones[partAt(ship, size, along, aside - Number(past > 0))];
  };
}

// prettier-ignore
const FLAMES: readonly [Plan, Plan] = [[
  ' r r ',
  ' rorr',
  'royor',
  ' ryr ',
], [
  '  r    ',
  '  rr r ',
  ' rror r',
  'rooyorr',
  'royyyor',
  ' royor ',
]];
const FLAME_TONES: Readonly<Record<string, Tone>> = { r: 'flame', o: 'gold', y: 'sight' };

/** Tongues of flame over whatever else the cell holds. */
export function fireArt({ width, height }: Size, under?: Art): Art {
  const plan = FLAMES[height > 2 ? 1 : 0];
  return (x, y) => {
    const row = required(plan[Math.floor(((y + 0.5) * plan.length) / (2 * height))]);
    return FLAME_TONES[row.charAt(((x + 0.5) * row.length) / width)] ?? under?.(x, y);
  };
}

/** Rings that spread from the cell's middle as `progress` goes from 0 to 1, the outermost first. */
export function burstArt(size: Size, rings: readonly Tone[], progress: number, under?: Art): Art {
  const { width, height } = size;
  return (x, y) => {
    const distance = Math.hypot((x + 0.5) / width - 0.5, (y + 0.5) / (2 * height) - 0.5);
    return rings[Math.floor((0.2 + 0.6 * progress - distance) / 0.17)] ?? under?.(x, y);
  };
}
