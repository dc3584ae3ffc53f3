// Runs the real programs with --inspect, and talks to them as a browser or a peer would.
import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { launch, launchReferee, stopPrograms, until } from '../support/programs.js';

const cleanUps = [];

/** For `test.after.each`. */
export function cleanUp() {
  for (const end of cleanUps.splice(0)) end();
  stopPrograms();
}

async function withUrl(run) {
  [, run.url] = await until(() => /^Inspector: (\S+)\n/m.exec(run.stderr));
  return run;
}

export function launchInspected(commandLine) {
  return withUrl(launch(`${commandLine} --inspect`));
}

export async function launchInspectedReferee(options = '') {
  return withUrl(await launchReferee(`--inspect ${options}`));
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
    hears: (pattern) =>
      until(
        () => pattern.exec(peer.heard),
        () => pattern,
      ),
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
