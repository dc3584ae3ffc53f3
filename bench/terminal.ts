import { spawn } from 'node:child_process';
import { once } from 'node:events';
import Module from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, type Figure } from './figure.js';

const STARTS = 21;
/** Only from 22.8 does Node keep compiled code from one start to the next. */
const MOST_START_TIMES = 'enableCompileCache' in Module ? 3 : 3.5;
const PATIENCE_MS = 30_000;
const SETTLE_MS = 300;
const REDRAW_KEY = '\x0c';
const MOVES = { down: '\x1b[B', right: '\x1b[C' };

interface Session {
  /** Resolves with the time at which the output first matched. */
  shows(pattern: RegExp): Promise<bigint>;
  output(): string;
  /** The bytes that the program writes in answer to a key. */
  press(key: string): Promise<number>;
  close(): Promise<unknown>;
}

/** Starts a program in a real terminal, which the `script` command of util-linux supplies. */
function openSession(commandLine: string): Session {
  const command = `stty cols 80 rows 24; exec "${process.execPath}" starter.js ../${commandLine}`;
  const child = spawn('script', ['-qfc', command, '/dev/null'], {
    cwd: new URL('.', import.meta.url),
    env: { ...process.env, TERM: 'xterm', LC_ALL: 'C.UTF-8', NO_COLOR: '' },
  });
  let output = '';
  child.stdout.on('data', (bytes: Buffer) => (output += bytes.toString('latin1')));
  return {
    output: () => output,
    async shows(pattern) {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      while (!pattern.test(output)) await once(child.stdout, 'data', { signal });
      return process.hrtime.bigint();
    },
    async press(key) {
      await sleep(SETTLE_MS);
      const before = output.length;
      child.stdin.write(key);
      await sleep(SETTLE_MS);
      return output.length - before;
    },
    close() {
      child.stdin.write('\x03');
      return once(child, 'close');
    },
  };
}

const FIRST_FRAMES = {
  'cli.js 127.255.255.255 4000': /Listening for/,
  'cli.js solo': /Your fleet/,
  'mini.js solo': /Connecting|Your ship/,
  'referee.js 0 --host 127.0.0.1': /Listening on/,
};

export async function* startFigures(): AsyncGenerator<Figure> {
  for (const [commandLine, firstFrame] of Object.entries(FIRST_FRAMES)) {
    const ours: number[] = [];
    const bare: number[] = [];
    while (ours.length < STARTS) {
      const session = openSession(commandLine);
      const shownAt = await session.shows(firstFrame);
      const [, baseline = '', startedAt = ''] =
        /baseline (\d+) start (\d+)/.exec(session.output()) ?? [];
      bare.push(Number(baseline) / 1e6);
      ours.push(Number(shownAt - BigInt(startedAt)) / 1e6);
      await session.close();
    }
    const name = `Start to first frame: ${commandLine}`;
    yield {
      name,
      unit: 'ms',
      value: median(ours),
      baselineName: 'node -e ""',
      baseline: median(bare),
      mostTimes: MOST_START_TIMES,
    };
  }
}

export async function* redrawFigures(): AsyncGenerator<Figure> {
  for (const commandLine of ['cli.js solo --seed 1', 'mini.js solo']) {
    const session = openSession(commandLine);
    await session.shows(/Your turn|Space picks/);
    // Each move lights another row or column. The dearer one counts.
    const value = Math.max(await session.press(MOVES.down), await session.press(MOVES.right));
    const baseline = await session.press(REDRAW_KEY);
    await session.close();
    yield {
      name: `One cursor move: ${commandLine}`,
      unit: 'bytes',
      value,
      baselineName: 'a full frame',
      baseline,
      mostTimes: 0.2,
    };
  }
}
