// Runs the real programs with --inspect, and talks to them as a browser or a peer would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 90_000;
const cleanUps = [];

/** For `test.after.each`. */
export function cleanUp() {
  for (const end of cleanUps.splice(0)) end();
}

/** Waits for `look` to return something, which it then returns. */
export async function until(look, what = String(look)) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const found = await look();
    if (found) return found;
    await sleep(20);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export function launch(program, args, env = {}) {
  const script = new URL(`../../dist/${program}.js`, import.meta.url).pathname;
  const child = spawn(process.execPath, [script, ...args], { env: { ...process.env, ...env } });
  const run = {
    stdout: '',
    stderr: '',
    child,
    exited: once(child, 'close').then(([code]) => code),
    type: (line) => child.stdin.write(`${line}\n`),
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
  child.stdin.on('error', () => undefined);
  cleanUps.push(() => child.kill('SIGKILL'));
  return run;
}

export async function launchInspected(program, ...args) {
  const run = launch(program, [...args, '--inspect']);
  [, run.url] = await until(() => /^Inspector: (\S+)\n/m.exec(run.stderr));
  return run;
}

export async function launchReferee(...args) {
  const run = await launchInspected('referee', '0', '--host', '127.0.0.1', ...args);
  run.port = Number((await until(() => /127\.0\.0\.1:(\d+)/.exec(run.stdout)))[1]);
  return run;
}

export async function request(url, options = {}) {
  const [response] = await once(get(url, { agent: false, ...options }), 'response');
  response.on('error', () => undefined);
  cleanUps.push(() => response.destroy());
  return response;
}

/** Follows a stream of server-sent events. */
export async function follow(url) {
  const response = await request(url);
  const stream = {
    text: '',
    closed: new Promise((resolve) => response.on('close', resolve)),
    messages: () =>
      [...stream.text.matchAll(/^data: (.*)\n/gm)].map(([, json]) => JSON.parse(json)),
    entries: () => stream.messages().flatMap((update) => update.entries),
  };
  response.setEncoding('utf8').on('data', (text) => (stream.text += text));
  return stream;
}

/** A peer that writes lines by hand. */
export function talker(socket) {
  const peer = {
    heard: '',
    say: (line) => socket.write(`${line}\n`),
    hears: (pattern) => until(() => pattern.exec(peer.heard), pattern),
    hangUp: () => socket.destroy(),
  };
  socket.setEncoding('utf8').on('data', (text) => (peer.heard += text));
  socket.on('error', () => undefined);
  cleanUps.push(peer.hangUp);
  return peer;
}

export function dial(port) {
  return talker(connect(port, '127.0.0.1'));
}
