// The figures of a lounge with 200 people in it.
import { EventEmitter, once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { required } from '../game/result.js';
import { MAX_UNSENT_BYTES } from '../io/network/node.js';
import { LOOPBACK } from '../machines/services.js';
import { MAX_CHAT_CHARACTERS } from '../protocol/peer-text.js';
import { PING_MS } from '../protocol/refereed.js';
import { median, type Figure } from './figure.js';
import { startServer, type Server } from './load.js';
import { playCost, sideBySide } from './referee.js';

const PEOPLE = 200;
/** The one who is flooded. */
const TARGET = 'Target';
/** With `TELLS_A_ROUND`, this keeps each person under the lounge's limit of lines. */
const ROUND_MS = 20;
const TELLS_A_ROUND = 8;
const LONGEST_TEXT = '語'.repeat(MAX_CHAT_CHARACTERS);
const WARM_UP_ROUNDS = 100;
/** So that the cut itself, and the news of it, fall within the measurement. */
const ROUNDS_AFTER_CUT = 100;
const MAX_ROUNDS = 10_000;
const LINE_TIMEOUT_MS = 30_000;
const CHAT_PAUSE_MS = 500;
const IDLE_SECONDS = 20;

/** People in a lounge, who all ping. It emits each line's keyword, for whoever waits for one. */
class Crowd extends EventEmitter {
  isTargetCutOff = false;
  /** What the lounge has passed on to the target, counted from the senders' own copies. */
  floodBytes = 0;
  readonly #sockets: Socket[] = [];
  readonly #timers: NodeJS.Timeout[] = [];
  #turn = 0;

  constructor(readonly server: Server) {
    super();
  }

  static async gather({ hasSlowReader }: { hasSlowReader: boolean }): Promise<Crowd> {
    const crowd = new Crowd(await startServer('referee'));
    const target = crowd.#enter(TARGET);
    // The lounge resets the connection of a reader that it cuts off.
    if (hasSlowReader) target.on('error', () => undefined);
    else target.resume();
    for (let index = 1; index < PEOPLE; index++) {
      const lines = createInterface(crowd.#enter(`P${index}`));
      lines.on('line', (line) => crowd.#read(line));
      await crowd.#heard('READY', 1);
    }
    return crowd;
  }

  flood(): void {
    for (let told = 0; told < TELLS_A_ROUND; told++)
      this.#send(this.#nextSender(), `TELL:${TARGET}:${LONGEST_TEXT}`);
  }

  /** Until the last of those who read has it. */
  chatMs(): Promise<number> {
    return this.#timed(this.#nextSender(), 'SAY:who is next?', 'CHAT', PEOPLE - 1);
  }

  /** Until both have the offer. Each challenges the next in a ring, so none cross. */
  challengeMs(): Promise<number> {
    const sender = this.#nextSender();
    return this.#timed(sender, `CHALLENGE:P${(sender % (PEOPLE - 1)) + 1}`, 'OFFER', 2);
  }

  keepChatting(): void {
    const chat = (): void => this.#send(this.#nextSender(), 'SAY:who is next?');
    this.#timers.push(setInterval(chat, CHAT_PAUSE_MS));
  }

  stop(): void {
    this.#timers.forEach(clearInterval);
    for (const socket of this.#sockets) socket.destroy();
    this.server.stop();
  }

  #enter(name: string): Socket {
    const socket = connect({ port: this.server.port, host: LOOPBACK, noDelay: true });
    socket.write(`LOUNGE:${name}\n`);
    this.#sockets.push(socket);
    this.#timers.push(setInterval(() => socket.write('PING\n'), PING_MS));
    return socket;
  }

  #read(line: string): void {
    const [keyword = '', first, second] = line.split(':', 3);
    if (keyword === 'TOLD') this.floodBytes += Buffer.byteLength(`${line}\n`);
    if (keyword === 'PERSON' && second === 'away') {
      if (first !== TARGET) throw new Error(`the lounge dropped ${first}, who was reading`);
      this.isTargetCutOff = true;
    }
    // A `TELL` may be on its way when the target is cut off.
    if (keyword === 'ERROR' && first !== 'NO_PERSON') throw new Error(`the lounge said ${line}`);
    this.emit(keyword);
  }

  #nextSender(): number {
    return (this.#turn++ % (PEOPLE - 1)) + 1;
  }

  #send(sender: number, line: string): void {
    required(this.#sockets[sender]).write(`${line}\n`);
  }

  async #heard(keyword: string, times: number): Promise<void> {
    let left = times;
    const count = (): void => {
      if (--left === 0) this.emit('heard');
    };
    this.on(keyword, count);
    await once(this, 'heard', { signal: AbortSignal.timeout(LINE_TIMEOUT_MS) });
    this.off(keyword, count);
  }

  async #timed(sender: number, line: string, keyword: string, readers: number): Promise<number> {
    const startMs = performance.now();
    this.#send(sender, line);
    await this.#heard(keyword, readers);
    return performance.now() - startMs;
  }
}

type Probe = 'chatMs' | 'challengeMs';
type Delays = Record<Probe, number[]>;

/** The lounges take turns, and each probe is sent on the heels of a burst of the flood. */
async function delaysUntilCut(slow: Crowd, brisk: Crowd): Promise<[Delays, Delays]> {
  const delays: [Delays, Delays] = [
    { chatMs: [], challengeMs: [] },
    { chatMs: [], challengeMs: [] },
  ];
  for (let round = 0, roundsLeft = ROUNDS_AFTER_CUT; roundsLeft > 0; round++) {
    if (round > MAX_ROUNDS) throw new Error('the slow reader was never cut off');
    const probe = round % 2 ? 'challengeMs' : 'chatMs';
    for (const [index, crowd] of [slow, brisk].entries()) {
      if (!slow.isTargetCutOff) crowd.flood();
      const ms = await crowd[probe]();
      if (round >= WARM_UP_ROUNDS) required(delays[index])[probe].push(ms);
      await sleep(ROUND_MS / 2);
    }
    if (slow.isTargetCutOff) roundsLeft--;
  }
  if (brisk.isTargetCutOff) throw new Error('the lounge cut off a target that was reading');
  return delays;
}

async function* slowReaderFigures(): AsyncGenerator<Figure> {
  const slow = await Crowd.gather({ hasSlowReader: true });
  const brisk = await Crowd.gather({ hasSlowReader: false });
  const [withSlow, without] = await delaysUntilCut(slow, brisk);
  for (const crowd of [slow, brisk]) crowd.stop();
  yield {
    name: 'Lounge: the flood that the slow reader was sent before it was cut off',
    unit: 'kB',
    value: slow.floodBytes / 1000,
    baselineName: "what may wait beyond the system's buffers",
    baseline: MAX_UNSENT_BYTES / 1000,
  };
  const probes = [
    ['chatMs', 'a chat line reaches the last reader'],
    ['challengeMs', 'a challenge reaches both'],
  ] as const;
  for (const [probe, words] of probes) {
    const [ours, theirs] = [withSlow[probe], without[probe]];
    const name = `Lounge: with a slow reader, ${words}`;
    const common = { unit: 'ms', baselineName: 'with none' };
    yield {
      ...common,
      name: `${name}, median of ${ours.length}`,
      value: median(ours),
      baseline: median(theirs),
      mostTimes: 1.25,
    };
    yield {
      ...common,
      name: `${name}, slowest`,
      value: Math.max(...ours),
      baseline: Math.max(...theirs),
    };
  }
}

async function idleMsPerSecond(server: Server): Promise<number> {
  const start = await server.usage();
  await sleep(IDLE_SECONDS * 1000);
  return ((await server.usage()).cpuUs - start.cpuUs) / 1000 / IDLE_SECONDS;
}

export async function* loungeFigures(): AsyncGenerator<Figure> {
  yield* slowReaderFigures();
  const crowd = await Crowd.gather({ hasSlowReader: true });
  const empty = await startServer('referee');
  crowd.keepChatting();
  const [ours, theirs] = await sideBySide(crowd.server, empty);
  const idleMs = await idleMsPerSecond(crowd.server);
  crowd.stop();
  empty.stop();
  yield {
    name: `Referee: processor time a move, with ${PEOPLE} people in the lounge`,
    unit: 'us',
    value: playCost(ours),
    baselineName: 'with nobody',
    baseline: playCost(theirs),
    mostTimes: 1.1,
  };
  // The figure above includes this, for as long as the waves last.
  yield {
    name: 'Lounge: processor time a second, for its pings and chat alone',
    unit: 'ms',
    value: idleMs,
    baselineName: 'one core',
    baseline: 1000,
  };
}
