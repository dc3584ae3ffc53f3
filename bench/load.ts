import { fork } from 'node:child_process';
import { on, once } from 'node:events';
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

/** One side of a script, on a connection of its own. */
class Player {
  heard = '';
  readonly #socket: Socket;
  /** The number of this side's next move, counted over both sides. */
  #nextMove: number;
  #moveLimit = 0;
  #onPause: (() => void) | undefined;

  constructor(
    port: number,
    readonly side: number,
    readonly script: Script,
    /** The relay knows no ending, so there the player leaves by itself. */
    readonly leavesUnasked: boolean,
  ) {
    this.#nextMove = side;
    this.#socket = connect({ port, host: LOOPBACK, noDelay: true });
    this.#socket.on('data', (bytes) => {
      this.heard += bytes.toString('latin1');
      this.#act();
    });
    this.#socket.on('close', () => this.#onPause?.());
  }

  get isDone(): boolean {
    return this.#socket.closed;
  }

  async sit(): Promise<void> {
    this.#socket.write(`JOIN\nPLACE:${required(this.script.ships[this.side]).join(':')}\n`);
    await once(this.#socket, 'data');
  }

  /** Plays until the match has had this many moves, or the connection has closed. */
  playUpTo(moves: number): Promise<void> {
    return new Promise((resolve) => {
      this.#moveLimit = moves;
      this.#onPause = resolve;
      this.#act();
    });
  }

  #act(): void {
    const { cells } = this.script;
    const movesMade = this.heard.split('TURN').length - 2;
    if (movesMade === cells.length) {
      if (this.leavesUnasked) this.#socket.end();
    } else if (movesMade === this.#moveLimit) {
      this.#onPause?.();
    } else if (movesMade === this.#nextMove) {
      this.#socket.write(`FIRE:${required(cells[movesMade])}\n`);
      this.#nextMove += 2;
    }
  }
}

function checkTranscript({ heard, side, script }: Player): void {
  const expected = `${script.transcript}REVEAL:${required(script.ships[1 - side]).join(':')}\n`;
  const told = /^RULES:mini\nSEAT:\d:(.*)\n([^]*)REMATCH:\1\n$/.exec(heard)?.[2];
  if (told !== expected) throw new Error(`a match went wrong: ${heard}`);
}

export interface WaveCost {
  readonly moves: number;
  /** From the first shot to the last connection's close. */
  readonly playUs: number;
  readonly seatingUs: number;
}

/** Matches that are seated, and are then played all at once. */
interface Wave {
  isOver(): boolean;
  /** Plays until each match has had this many moves, or has ended. */
  playUpTo(moves: number): Promise<void>;
  /** Throws if any line was wrong. */
  cost(): Promise<WaveCost>;
}

export interface Server {
  readonly port: number;
  /** With `--ssh`. */
  readonly sshPort?: number;
  usage(collectsFirst?: boolean): Promise<Usage>;
  seat(matches: number): Promise<Wave>;
  stop(): void;
}

/**
 * Plays one wave on each server, and gives their costs. The servers take turns, `sliceMoves` moves
 * of every match at a time, so that a change in the machine's speed weighs on all of them alike.
 */
export async function playWave(
  servers: readonly Server[],
  matches: number,
  sliceMoves = Infinity,
): Promise<WaveCost[]> {
  const watchdog = setTimeout(() => {
    throw new Error(`a wave of ${matches} matches did not finish`);
  }, WAVE_TIMEOUT_MS);
  const waves: Wave[] = [];
  for (const server of servers) waves.push(await server.seat(matches));
  for (let moves = sliceMoves; !waves.every((wave) => wave.isOver()); moves += sliceMoves) {
    for (const wave of waves) await wave.playUpTo(moves);
  }
  clearTimeout(watchdog);
  return Promise.all(waves.map((wave) => wave.cost()));
}

/** Starts the real referee, or the bare relay, in a process of its own. */
export async function startServer(
  kind: keyof typeof SERVERS,
  { args = [] as string[], env = {} } = {},
): Promise<Server> {
  const child = fork(
    new URL(SERVERS[kind], import.meta.url),
    ['0', '--forever', '--host', LOOPBACK, ...args],
    {
      env: { ...process.env, ...env },
      execArgv: ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    },
  );
  const stop = (): void => {
    child.kill('SIGKILL');
  };
  process.once('exit', stop);
  const log = required(child.stdout);
  let head = '';
  for await (const [chunk] of on(log, 'data')) {
    head += String(chunk);
    if (!args.includes('--ssh') || head.includes('ssh -p')) break;
  }
  const port = Number(/:(\d+)/.exec(head)?.[1]);
  const sshPort = /ssh -p (\d+)/.exec(head)?.[1];
  log.resume();
  const random = seededRandom(1);

  async function usage(collectsFirst = false): Promise<Usage> {
    child.send(collectsFirst);
    return ((await once(child, 'message')) as [Usage])[0];
  }

  async function seat(matches: number): Promise<Wave> {
    const scripts = Array.from({ length: matches }, () => randomScript(random));
    const start = await usage();
    const players: Player[] = [];
    for (const script of scripts) {
      for (const side of [0, 1]) {
        const player = new Player(port, side, script, kind === 'relay');
        players.push(player);
        await player.sit();
      }
    }
    const seated = await usage();
    return {
      isOver: () => players.every((player) => player.isDone),
      async playUpTo(moves) {
        const playing = players.filter((player) => !player.isDone);
        await Promise.all(playing.map((player) => player.playUpTo(moves)));
      },
      async cost() {
        const end = await usage();
        if (kind === 'referee') players.forEach(checkTranscript);
        return {
          moves: scripts.reduce((sum, script) => sum + script.cells.length, 0),
          playUs: end.cpuUs - seated.cpuUs,
          seatingUs: seated.cpuUs - start.cpuUs,
        };
      },
    };
  }

  return { port, ...(sshPort && { sshPort: Number(sshPort) }), usage, seat, stop };
}
