import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;
export const BROADCAST = '127.255.255.255';

const running = new Set();
const folder = mkdtempSync(join(tmpdir(), 'battleship-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const scratchFile = (name) => join(folder, name);

/** Resolves with the first truthy result of `probe`. The limit is for a hang, and times nothing. */
export async function until(probe, describe = () => probe) {
  for (const startedAt = Date.now(); Date.now() - startedAt < PATIENCE_MS; await sleep(20)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}

/** Runs one of the programs, as in `launch('cli solo --auto')`. `input` is all of its input. */
export function launch(commandLine, input, env = {}, wrapper = []) {
  const [name, ...args] = commandLine.split(' ');
  const script = name.includes('/') ? name : `dist/${name}.js`;
  return follow([...wrapper, process.execPath, script, ...args], input, env);
}

/** The same for any command. */
export function follow([command, ...words], input, env = {}) {
  const child = spawn(command, words, {
    env: { ...process.env, ...env },
  });
  const program = { child, stdout: '', stderr: '', code: undefined };
  running.add(child);
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (program[stream] += text));
  child.on('close', (code) => (program.code = code ?? 'killed'));
  child.stdin.on('error', () => undefined);
  if (input !== undefined) child.stdin.end(input);
  const describe = (what) => () =>
    `${what} from ${words.join(' ')}:\n${program.stdout.slice(-600)}${program.stderr}`;
  program.type = (line) => child.stdin.write(`${line}\n`);
  program.says = (pattern) => until(() => pattern.exec(program.stdout), describe(pattern));
  program.ended = () => until(() => program.code !== undefined && program, describe('the exit'));
  return program;
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** For `test.after.each`, so that a failed test leaves no process behind. */
export function stopPrograms() {
  for (const child of running) child.kill('SIGKILL');
  running.clear();
}

export async function freeUdpPort() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  socket.close();
  return port;
}

export async function launchReferee(options = '') {
  const referee = launch(`referee 0 --host 127.0.0.1 ${options}`.trim());
  [, referee.port] = await referee.says(/^Listening on 127\.0\.0\.1:(\d+)$/m);
  return referee;
}

/** `won` and `lost` for programs that exit cleanly, in that order. */
export async function resultsOf(programs) {
  const ended = await Promise.all(programs.map((program) => program.ended()));
  return ended
    .map(({ code, stdout, stderr }) => (code === 0 ? /^You (won|lost)/m.exec(stdout)[1] : stderr))
    .sort()
    .reverse();
}
