// A bot for every rule set: it hunts at random, and fires next to its hits.
//
// battleship tournament "node examples/wire-bot.js" normal
import { createInterface } from 'node:readline';

const FLEET = { 'Aircraft Carrier': 5, Battleship: 4, Cruiser: 3, Submarine: 3, 'Patrol Boat': 2 };

// Math.random takes no seed. With this generator, --seed repeats the bot's games.
let state = Number(process.env.BATTLESHIP_SEED ?? Date.now());
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const below = (limit) => Math.floor(random() * limit);

const name = ([row, column]) => 'ABCDEFGHIJ'[row] + (column + 1);
const range = (length) => Array.from({ length }, (_, index) => index);
const shuffled = (items) => range(items.length).map(() => items.splice(below(items.length), 1)[0]);
const send = (...fields) => console.log(fields.flat().join(':'));

let size, fleet, targets, me;

createInterface({ input: process.stdin }).on('line', (line) => {
  const [word, first, second] = line.split(':');
  if (word === 'RULES') {
    [size, fleet] = first === 'mini' ? [4, { '': 3 }] : [10, FLEET];
    targets = shuffled(range(size).flatMap((row) => range(size).map((column) => [row, column])));
  } else if (word === 'SEAT') {
    me = first;
    // Each ship has a row to itself, so none overlap.
    const rows = shuffled(range(size));
    for (const [ship, length] of Object.entries(fleet)) {
      const [row, start] = [rows.pop(), below(size - length + 1)];
      send(
        'PLACE',
        ship || [],
        range(length).map((step) => name([row, start + step])),
      );
    }
  } else if (word === 'TURN' && first === me) {
    send('FIRE', targets.splice(0, Number(second ?? 1)).map(name));
  } else if (word === 'HIT' && first === me) {
    const [row, column] = [second.charCodeAt(0) - 65, second.slice(1) - 1];
    const isFar = ([r, c]) => Math.abs(r - row) + Math.abs(c - column) !== 1;
    targets.sort((one, other) => isFar(one) - isFar(other));
  }
});
