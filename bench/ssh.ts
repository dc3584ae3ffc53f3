// The figures of a referee with 50 guests who play over SSH, each on a full screen.
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import ssh2, { type ClientChannel } from 'ssh2';
import { allCells } from '../game/cell.js';
import { pick, seededRandom, type Random } from '../game/random.js';
import { required } from '../game/result.js';
import { CLASSIC, MINI, type Rules } from '../game/rules.js';
import { LOOPBACK } from '../machines/services.js';
import { median, type Figure } from './figure.js';
import { startServer } from './load.js';

const GUESTS = 50;
const WINDOW = { cols: 120, rows: 36 };
/** A guest waits from half to one and a half of this before each key. */
const THINK_MS = 250;
const CHAT_PAUSE_MS = 2000;
const WARM_UP_MS = 15_000;
const MEASURED_MS = 120_000;
const SCREEN_TIMEOUT_MS = 30_000;
const GAME_OVER = /You (won|lost)/;

/** One guest's `ssh` and terminal. It emits `drawn` whenever its screen has changed. */
class Guest extends EventEmitter {
  readonly #terminal = new xterm.Terminal({ ...WINDOW, scrollback: 0, allowProposedApi: true });
  #text: string | undefined;

  constructor(
    private readonly channel: ClientChannel,
    private readonly random: Random,
    private readonly onAnswer: (ms: number) => void,
  ) {
    super();
    channel.on('data', (bytes: Buffer) => this.#take(bytes));
  }

  async shows(pattern: RegExp): Promise<void> {
    const signal = AbortSignal.timeout(SCREEN_TIMEOUT_MS);
    while (!pattern.test(this.#screen))
      await once(this, 'drawn', { signal }).catch(() => {
        throw new Error(`a guest never saw ${pattern} on:\n${this.#screen}`);
      });
  }

  /** Types each shot key by key, opens the review after the game, and goes back to the lounge. */
  async play(command: string, { size }: Rules): Promise<void> {
    this.channel.write(`/${command}\r`);
    await this.shows(/Your fleet/);
    for (let open = allCells(size); ;) {
      await this.shows(/Your turn|You (won|lost)/);
      if (GAME_OVER.test(this.#screen)) break;
      const cell = pick(open, this.random);
      open = open.filter((one) => one !== cell);
      for (let length = 1; length <= cell.length; length++)
        await this.#press(
          cell.charAt(length - 1),
          new RegExp(`Fire at: ${cell.slice(0, length)}_`),
        );
      // Enter is answered by the shot's result, which has been to the referee and back.
      await this.#press('\r', new RegExp(`Your shot ${cell}:`));
    }
    await this.shows(/Esc +Lounge/);
    this.channel.write('v\r');
    await this.shows(/Review: /);
    for (const next of [/Esc +Lounge/, /The lounge\. You are/]) {
      await sleep(THINK_MS);
      this.channel.write('\x1b');
      await this.shows(next);
    }
  }

  async #press(key: string, answer: RegExp): Promise<void> {
    await sleep(THINK_MS * (0.5 + this.random()));
    const pressedAtMs = performance.now();
    this.channel.write(key);
    await this.shows(answer);
    this.onAnswer(performance.now() - pressedAtMs);
  }

  /** Read only when it is wanted, because this process shares the two cores with the referee. */
  get #screen(): string {
    const { active } = this.#terminal.buffer;
    const rowAt = (_: unknown, row: number): string | undefined =>
      active.getLine(row)?.translateToString(true);
    return (this.#text ??= Array.from({ length: WINDOW.rows }, rowAt).join('\n'));
  }

  #take(bytes: Buffer): void {
    this.#terminal.write(bytes, () => {
      this.#text = undefined;
      this.emit('drawn');
    });
  }
}

async function openShell(client: ssh2.Client, port: number, name: string): Promise<ClientChannel> {
  await once(client.connect({ host: LOOPBACK, port, username: name }), 'ready');
  client.setNoDelay(true);
  return new Promise((resolve, reject) =>
    client.shell(
      { ...WINDOW, term: 'xterm-256color' },
      { env: { LANG: 'C.UTF-8' } },
      (error, channel) => (error ? reject(error) : resolve(channel)),
    ),
  );
}

/** Ten play `hard`. The others play each other, and ten of them mini games, which end often. */
function roleOf(index: number): [command: string, rules: Rules] {
  if (index < 10) return ['computer hard classic', CLASSIC];
  const rules = index < 20 ? MINI : CLASSIC;
  return [`challenge g${index ^ 1} ${rules.name}`, rules];
}

export async function* sshFigures(): AsyncGenerator<Figure> {
  const folder = mkdtempSync(join(tmpdir(), 'battleship-bench-'));
  const server = await startServer('referee', {
    args: ['--ssh', '0'],
    env: { XDG_DATA_HOME: folder },
  });
  const clients = Array.from({ length: GUESTS }, () => new ssh2.Client());
  const speaker = connect(server.port, LOOPBACK).resume();
  speaker.write('LOUNGE:speaker\n');
  const chatter = setInterval(() => speaker.write('SAY:who is next?\n'), CHAT_PAUSE_MS);
  let [answersMs, isOver] = [[] as number[], false];
  try {
    const port = required(server.sshPort);
    const guests: Guest[] = [];
    for (const [index, client] of clients.entries()) {
      const channel = await openShell(client, port, `g${index}`);
      guests.push(new Guest(channel, seededRandom(index), (ms) => answersMs.push(ms)));
    }
    for (const guest of guests) await guest.shows(new RegExp(`People: ${GUESTS + 1}`));
    // It ends only by failing.
    const playing = Promise.all(
      guests.map(async (guest, index) => {
        while (!isOver) await guest.play(...roleOf(index));
      }),
    );
    await Promise.race([playing, sleep(WARM_UP_MS)]);
    answersMs = [];
    const before = await server.usage();
    await Promise.race([playing, sleep(MEASURED_MS)]);
    const after = await server.usage();

    const sorted = answersMs.toSorted((one, other) => one - other);
    const name = `SSH, ${GUESTS} guests, ${sorted.length} keys in ${MEASURED_MS / 1000} s`;
    const limit = { unit: 'ms', baselineName: 'the limit', baseline: 50 };
    const slow = required(sorted[Math.ceil(sorted.length * 0.99) - 1]);
    yield {
      ...limit,
      name: `${name}: a key is answered, 99th percentile`,
      value: slow,
      mostTimes: 1,
    };
    yield { ...limit, name: `${name}: the median`, value: median(sorted) };
    yield { ...limit, name: `${name}: the slowest`, value: required(sorted.at(-1)) };
    yield {
      name: `${name}: the referee's peak memory`,
      unit: 'MB',
      value: after.peakRssBytes / 1e6,
      baselineName: 'the limit',
      baseline: 400,
      mostTimes: 1,
    };
    yield {
      name: `${name}: the referee's processor time`,
      unit: 's',
      value: (after.cpuUs - before.cpuUs) / 1e6,
      baselineName: 'one core',
      baseline: MEASURED_MS / 1000,
    };
  } finally {
    isOver = true;
    clearInterval(chatter);
    speaker.destroy();
    for (const client of clients) client.destroy();
    server.stop();
    rmSync(folder, { recursive: true });
  }
}
