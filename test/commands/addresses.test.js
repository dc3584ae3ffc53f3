import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  broadcastWarning,
  parseAddress,
  parseBroadcast,
} from '../../dist/commands/shared/addresses.js';
import { freeUdpPort, launch, resultsOf, stopPrograms } from '../support/programs.js';

test.after.each(stopPrograms);

function read(parse, text) {
  try {
    const { host, port } = parse(text.split(' '), 5000);
    return `${host} ${port}`;
  } catch (error) {
    return error.message;
  }
}

test('an address is read as people type it, or the mistake is named', () => {
  const same = ['pc 7', 'pc:7', 'pc: 7', 'http://pc:7', 'TCP://pc:7/game', 'http://pc/ 7'];
  for (const text of same) assert.is(read(parseAddress, text), 'pc 7', text);
  const others = {
    pc: /^pc 5000$/,
    '::1': /^::1 5000$/,
    '[::1]:7': /^::1 7$/,
    '7 pc': /swapped/,
    7: /is a port/,
    ':7': /address is missing/,
    'pc:7 8': /Unexpected argument "8"/,
    'pc:http': /port must be/,
  };
  for (const [text, expected] of Object.entries(others))
    assert.match(read(parseAddress, text), expected);
});

test('a network stands for its broadcast address', () => {
  for (const text of ['192.168.1.255:4', '192.168.1.0/24 4', '192.168.1.7/24:4'])
    assert.is(read(parseBroadcast, text), '192.168.1.255 4');
  assert.match(read(parseBroadcast, '4000 192.168.1.255'), 'swapped');
  assert.match(read(parseBroadcast, '192.168.1.0/33 4'), 'from 0 to 32');
  assert.match(read(parseBroadcast, '192.168.1 4'), 'not an IPv4');
});

test('a warning lists the broadcast addresses, and says what to do where loopback has none', () => {
  const known = [{ broadcast: '10.0.0.255' }];
  assert.equal(
    ['10.0.0.255', '255.255.255.255'].map((host) => broadcastWarning(host, known)),
    [undefined, undefined],
  );
  assert.match(broadcastWarning('10.0.0.1', known), /^Warning: .* Those are 10.0.0.255\.$/);
  assert.match(broadcastWarning('127.255.255.255', [], false), 'use host and join');
});

test('a search at another address warns, and goes on', async () => {
  const client = launch(`cli 127.0.0.1:${await freeUdpPort()} --listen 0.1`);
  await client.says(/^Warning: .*127\.255\.255\.255[^]*Announcing/);
});

test('host passes over a busy port 5000, and shows the command that joins it', async () => {
  // If this fails, something else holds the port, which serves as well.
  const squatter = createServer().listen(5000, '127.0.0.1');
  await once(squatter, 'listening').catch(() => undefined);
  const host = launch('cli host --auto --level easy');
  const [, port] = await host
    .says(/types: battleship join \S+ (\d+)/)
    .finally(() => squatter.close());
  assert.is.not(port, '5000');
  assert.equal(
    await resultsOf([host, launch(`cli join http://localhost:${port} --auto --level easy`)]),
    ['won', 'lost'],
  );
});

test.run();
