// A bot that sweeps the grid like a chessboard and follows up its hits.
// Start `battleship host`, then: node examples/bot.js localhost 5000
import { columnOf, openCells, playClassic, rowOf } from 'battleship-statecharts';

const distance = (a, b) => Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b));

/** @type {import('battleship-statecharts').Strategy} */
function chessboard(shots, random) {
  const open = openCells(10, shots);
  const hits = shots.filter((shot) => shot.result === 'hit');
  const besideHits = open.filter((cell) => hits.some((hit) => distance(hit.cell, cell) === 1));
  const darkSquares = open.filter((cell) => (rowOf(cell) + columnOf(cell)) % 2 === 0);
  const choices = [besideHits, darkSquares, open].find((cells) => cells.length > 0);
  return choices[Math.floor(random() * choices.length)];
}

const [host = 'localhost', port = '5000'] = process.argv.slice(2);
const meeting = { by: 'join', host, port: Number(port) };
const outcome = await playClassic({ meeting, strategy: chessboard });

if (outcome.result === 'failed') {
  console.error(outcome.reason);
  process.exitCode = 1;
} else {
  console.log(`The bot ${outcome.result} after ${outcome.shots} shots.`);
}
