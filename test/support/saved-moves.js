// Loaded into a program, it starts each write to standard output with the number of moves on disk.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = join(process.env.XDG_DATA_HOME, 'battleship', 'games');

function savedMoves() {
  const [name] = existsSync(folder) ? readdirSync(folder) : [];
  return name ? JSON.parse(readFileSync(join(folder, name))).moves.split('; ').length : 0;
}

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text) => write(`[saved ${savedMoves()}]${text}`);
