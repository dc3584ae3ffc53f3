// The baseline: classic games between two copies of a bot, under a relay with no chart and no checks.
//
// node dist/bench/bare-tournament.js <command> <games>
import { spawn } from 'node:child_process';
import { required } from '../game/result.js';

const SHIPS = 5;

class Seat {
  /** As in a tournament, lines are held until an answer is due. */
  unsent = '';
  /** The cells that are not hit yet, each with its ship's name and the others of that ship. */
  readonly afloat = new Map<string, { name: string; cells: Set<string> }>();
  readonly #child;
  readonly #lines: string[] = [];
  #wake: (() => void) | undefined;

  constructor(command: string) {
    this.#child = spawn(command, { shell: true, stdio: ['pipe', 'pipe', 'inherit'] });
    let pending = '';
    this.#child.stdout.setEncoding('latin1').on('data', (bytes: string) => {
      const lines = (pending + bytes).split('\n');
      pending = lines.pop() ?? '';
      this.#lines.push(...lines);
      this.#wake?.();
    });
  }

  async answer(count: number): Promise<string[]> {
    this.#child.stdin.write(this.unsent);
    this.unsent = '';
    while (this.#lines.length < count) await new Promise<void>((wake) => (this.#wake = wake));
    return this.#lines.splice(0, count);
  }

  async place(player: number): Promise<void> {
    this.unsent += `RULES:classic\nSEAT:${player}:token\n`;
    this.afloat.clear();
    for (const line of await this.answer(SHIPS)) {
      const [, name = '', ...cells] = line.split(':');
      const ship = { name, cells: new Set(cells) };
      for (const cell of cells) this.afloat.set(cell, ship);
    }
  }

  leave(): void {
    this.#child.stdin.end(this.unsent);
  }
}

async function play(first: Seat, second: Seat): Promise<void> {
  const tell = (line: string): void => {
    first.unsent += `${line}\n`;
    second.unsent += `${line}\n`;
  };
  await Promise.all([first.place(1), second.place(2)]);
  for (let player = 1; ; player = 3 - player) {
    const [shooter, target] = player === 1 ? [first, second] : [second, first];
    tell(`TURN:${player}`);
    const cell = required((await shooter.answer(1))[0]).slice('FIRE:'.length);
    const ship = target.afloat.get(cell);
    target.afloat.delete(cell);
    ship?.cells.delete(cell);
    tell(`${ship ? 'HIT' : 'MISS'}:${player}:${cell}`);
    if (ship?.cells.size === 0) tell(`SUNK:${player}:${cell}:${ship.name}`);
    if (target.afloat.size > 0) continue;
    tell(`GAME OVER:${player}:SUNK`);
    return;
  }
}

const [command = '', games = ''] = process.argv.slice(2);
const [one, other] = [new Seat(command), new Seat(command)];
for (let game = 0; game < Number(games); game++)
  await (game % 2 === 0 ? play(one, other) : play(other, one));
one.leave();
other.leave();
