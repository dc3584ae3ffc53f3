import { fork } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { Cell } from '../game/cell.js';
import { pick, seededRandom, type Random } from '../game/random.js';
import { required } from '../game/result.js';
import { MINI, MINI_SHIP } from '../game/rules.js';
import { placements } from '../game/ship.js';
import { openCells, type Shot } from '../game/shot.js';
import { LOOPBACK } from '../machines/services.js';
import type { Usage } from './probe.js';

const WAVE_TIMEOUT_MS = 300_000;
const SERVERS = { referee: '../referee.js', relay: 'bare-relay.js' };

/** A game of random shots, and all that the referee must say of it. */
interface Script {
  readonly ships: readonly (readonly Cell[])[];
  readonly cells: readonly Cell[];
  readonly transcript: string;
}

function randomScript(random: Random): Script {
  const ships = [1, 2].map(() => pick(placements(MINI, MINI_SHIP.length), random));
  const shots: Shot[][] = [[], []];
  const cells: Cell[] = [];
  let transcript = '';
  for (let side = 0; ; side = 1 - side) {
    const mine = required(shots[side]);
    const cell = pick(openCells(MINI.size, mine), random);
    const isHit = required(ships[1 - side]).includes(cell);
    mine.push({ cell, result: isHit ? 'hit' : 'miss' });
    cells.push(cell);
    transcript += `TURN:${side + 1}\n${isHit ? 'HIT' : 'MISS'}:${side + 1}:${cell}\n`;
    if (mine.filter((shot) => shot.result === 'hit').length < MINI_SHIP.length) continue;
    return { ships, cells, transcript: `${transcript}GAME OVER:${side + 1}:SUNK\n` };
  }
}

interface Player {
  readonly socket: Socket;
  heard: string;
}

async function seat(port: number, ship: readonly Cell[]): Promise<Player> {
  const player = { socket: connect({ port, host: LOOPBACK, noDelay: true }), heard: '' };
  player.socket.on('data', (bytes) => (player.heard += bytes.toString('latin1')));
  player.socket.write(`JOIN\nPLACE:${ship.join(':')}\n`);
  await once(player.socket, 'data');
  return player;
}

/** Plays one side of a script. The relay knows no ending, so there the player leaves by itself. */
function play(player: Player, side: number, script: Script, isRelay: boolean): Promise<unknown> {
  let turn = side;
  const move = (): void => {
    const turnsHeard = player.heard.split('TURN').length - 1;
    if (isRelay && turnsHeard > script.cells.length) player.socket.end();
    if (turnsHeard <= turn || turn >= script.cells.length) return;
    player.socket.write(`FIRE:${required(script.cells[turn])}\n`);
    turn += 2;
  };
  player.socket.on('data', move);
  move();
  return once(player.socket, 'close');
}

export interface WaveCost {
  readonly moves: number;
  /** From the first shot to the last connection's close. */
  readonly playUs: number;
  readonly seatingUs: number;
}

export interface Server {
  usage(collectsFirst?: boolean): Promise<Usage>;
  /** Seats this many matches, then plays them all at once. Throws if any line is wrong. */
  wave(matches: number): Promise<WaveCost>;
  stop(): void;
}

/** Starts the real referee, or the bare relay, in a process of its own. */
export async function startServer(kind: keyof typeof SERVERS): Promise<Server> {
  const child = fork(
    new URL(SERVERS[kind], import.meta.url),
    ['0', '--forever', '--host', LOOPBACK],
    {
      execArgv: ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    },
  );
  const stop = (): void => {
    child.kill('SIGKILL');
  };
  process.once('exit', stop);
  const log = required(child.stdout);
  const port = Number(/:(\d+)/.exec(String(await once(log, 'data')))?.[1]);
  log.resume();
  const random = seededRandom(1);

  async function usage(collectsFirst = false): Promise<Usage> {
    child.send(collectsFirst);
    return ((await once(child, 'message')) as [Usage])[0];
  }

  async function wave(matches: number): Promise<WaveCost> {
    const watchdog = setTimeout(() => {
      throw new Error(`a wave of ${matches} matches did not finish`);
    }, WAVE_TIMEOUT_MS);
    const scripts = Array.from({ length: matches }, () => randomScript(random));
    const start = await usage();
    const seats: { player: Player; side: number; script: Script }[] = [];
    for (const script of scripts) {
      for (const [side, ship] of script.ships.entries())
        seats.push({ player: await seat(port, ship), side, script });
    }
    const seated = await usage();
    await Promise.all(
      seats.map(({ player, side, script }) => play(player, side, script, kind === 'relay')),
    );
    const end = await usage();
    clearTimeout(watchdog);
    for (const { player, side, script } of kind === 'referee' ? seats : []) {
      const expected = `${script.transcript}REVEAL:${required(script.ships[1 - side]).join(':')}\n`;
      const told = /^RULES:mini\nSEAT:\d:(.*)\n([^]*)REMATCH:\1\n$/.exec(player.heard)?.[2];
      if (told !== expected) throw new Error(`a match went wrong: ${player.heard}`);
    }
    const moves = scripts.reduce((sum, script) => sum + script.cells.length, 0);
    return { moves, playUs: end.cpuUs - seated.cpuUs, seatingUs: seated.cpuUs - start.cpuUs };
  }

  return { usage, wave, stop };
}
