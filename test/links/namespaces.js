// Real links that go down: two network namespaces of our own, with a veth pair between them.
// What the machines do in each case is tested on a simulated clock. This is for what Linux does.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launch, resultsOf, stopPrograms, until } from '../support/programs.js';

const AUTO = '--auto --level easy';
const holders = [];

async function newHost(wrapper) {
  // `cat` keeps the namespace alive, and echoes once it is in it.
  const holder = spawn(wrapper[0], [...wrapper.slice(1), 'cat']);
  holders.push(holder);
  holder.stdin.write('\n');
  await once(holder.stdout, 'data');
  const enter = ['nsenter', '-t', `${holder.pid}`, '-U', '-n', '--preserve-credentials'];
  const ip = (words) => execFileSync(enter[0], [...enter.slice(1), 'ip', ...words.split(' ')]);
  return { pid: holder.pid, enter, ip, launch: (line) => launch(line, undefined, {}, enter) };
}

/** A new host on a link to `near`. Their addresses on it end in 1 and 2. */
async function newNeighbour(near, link, network) {
  const far = await newHost([...near.enter, 'unshare', '-n']);
  near.ip(`link add ${link} type veth peer name ${link} netns ${far.pid}`);
  for (const [index, { ip }] of [near, far].entries()) {
    ip(`address add ${network}.${index + 1}/24 brd + dev ${link}`);
    for (const name of ['lo', link]) ip(`link set ${name} up`);
  }
  return far;
}

/** 10.9.0.1 and 10.9.0.2. */
async function newLan() {
  const near = await newHost(['unshare', '-r', '-n']);
  return [near, await newNeighbour(near, 'cable', '10.9.0')];
}

test.after.each(() => {
  stopPrograms();
  for (const holder of holders.splice(0)) holder.kill();
});

test('a search says that its link is down, and finds an opponent when it is back', async () => {
  const [near, far] = await newLan();
  const searcher = near.launch(`cli 10.9.0.0/24 4000 --listen 0.3 ${AUTO}`);
  await searcher.says(/Announcing/);
  near.ip('link set cable down');
  await searcher.says(/Cannot announce/);
  near.ip('link set cable up');
  await searcher.says(/The network is back/);
  assert.equal(await resultsOf([searcher, far.launch(`cli 10.9.0.255:4000 ${AUTO}`)]), [
    'won',
    'lost',
  ]);
});

test('with no carrier, a search never connects to itself', async () => {
  const [near, far] = await newLan();
  far.ip('link set cable down');
  const searcher = near.launch(`cli 10.9.0.255 4000 --listen 1 ${AUTO}`);
  await searcher.says(/(Announcing[^]*){5}/);
  assert.not.match(searcher.stdout, /Connecting|Playing/);
});

test('when a mini link dies under a shot, both ends notice, and the game goes on later', async () => {
  const [near, far] = await newLan();
  await near.launch('referee').says(/Players type: battleship-mini 10.9.0.1 4444/);
  const one = near.launch('mini 10.9.0.1');
  await one.says(/player 1/);
  const two = far.launch('mini 10.9.0.1');
  for (const player of [one, two]) player.type('A1 A2 A3');
  await Promise.all([one.says(/Your turn/), two.says(/Opponent's turn/)]);
  far.ip('link set cable down');
  one.type('D4');
  await Promise.all([one.says(/opponent's connection dropped/), two.says(/Trying to resume/)]);
  far.ip('link set cable up');
  await two.says(/opponent fired at D4[^]*Your turn/);
});

/** A network that leads nowhere and holds the default route, like Wi-Fi beside a cable. */
function addSideNetwork({ ip }, address) {
  ip('link add wifi type veth peer name air');
  ip(`address add ${address}/24 brd + dev wifi`);
  for (const name of ['wifi', 'air']) ip(`link set ${name} up`);
  ip('route add default dev wifi');
}

for (const [layout, arrange] of Object.entries({
  'no default route': () => undefined,
  "the referee's default route elsewhere": (near) => addSideNetwork(near, '10.7.0.1'),
  "the player's default route elsewhere": (_, far) => addSideNetwork(far, '10.8.0.2'),
  'both default routes elsewhere': (near, far) => {
    addSideNetwork(near, '10.7.0.1');
    addSideNetwork(far, '10.8.0.2');
  },
})) {
  test(`play finds the referee with ${layout}`, async () => {
    const [near, far] = await newLan();
    arrange(near, far);
    const players = [near.launch(`cli play --serve ${AUTO}`), far.launch(`cli play ${AUTO}`)];
    assert.equal(await resultsOf(players), ['won', 'lost']);
    assert.match(players[1].stdout, /^1\. 10\.9\.0\.1:4444 runs classic/m);
  });
}

test('a referee on two networks is found on each, at the address that it has there', async () => {
  const [near, far] = await newLan();
  const other = await newNeighbour(near, 'wifi', '10.7.0');
  near.ip('route add default dev wifi');
  near.launch('referee');
  const players = [far, other].map((host) => host.launch(`cli play ${AUTO}`));
  assert.equal(await resultsOf(players), ['won', 'lost']);
  assert.equal(
    players.map(({ stdout }) => /^1\. (\S+) runs mini/m.exec(stdout)[1]),
    ['10.9.0.1:4444', '10.7.0.1:4444'],
  );
});

test('the list of referees follows a new link, a restart, a goodbye and a kill', async () => {
  const [near, far] = await newLan();
  near.ip('link set cable down');
  const browser = far.launch('test/links/browse.js');
  const start = () => near.launch('referee');
  const [killed, at] = [start(), '10.9.0.1:4444'];
  await killed.says(/Listening/);
  near.ip('link set cable up');
  await browser.says(/found/);
  killed.child.kill('SIGKILL');
  await killed.ended();
  const stopped = start();
  await browser.says(/(found[^]*){2}/);
  stopped.child.kill('SIGINT');
  await stopped.ended();
  await browser.says(/(gone[^]*){2}/);
  const last = start();
  await browser.says(/(found[^]*){3}/);
  last.child.kill('SIGKILL');
  await browser.says(/(gone[^]*){3}/);
  assert.is(browser.stdout, `found ${at}\ngone\n`.repeat(3));
});

test("a referee publishes no address under the machine's own name", async () => {
  const [near, far] = await newLan();
  const browser = far.launch('test/links/browse.js records');
  near.launch('referee');
  await browser.says(/^A .*\n/m);
  for (const line of browser.stdout.match(/^(A|AAAA) .*/gm))
    assert.match(line, /^A+ battleship-[\da-f]{8}\.local$/);
});

async function routedLan() {
  const hosts = await newLan();
  for (const { ip } of hosts) ip('route add default dev cable');
  return hosts;
}

test('by DNS-SD, two friends meet with no address, whoever starts first', async () => {
  const [near, far] = await routedLan();
  const guest = far.launch(`cli play ${AUTO}`);
  await guest.says(/None has answered yet.*--serve\n.*give its address/);
  const host = near.launch(`cli play --serve --rules salvo ${AUTO}`);
  assert.equal(await resultsOf([guest, host]), ['won', 'lost']);
  assert.match(guest.stdout, /^1\. 10\.9\.0\.1:4444 runs salvo/m);
});

test('`lan` finds an opponent with no address, and so does `watch` a referee', async () => {
  const [near, far] = await routedLan();
  const players = [near, far].map((host) => host.launch(`cli lan ${AUTO}`));
  assert.equal(await resultsOf(players), ['won', 'lost']);
  near.launch('referee --rules salvo');
  await far.launch('cli watch').says(/Watching a salvo game/);
});

test('two who start at once meet in one lounge, past a referee that has none, and leave nothing running', async () => {
  const [near, far] = await routedLan();
  await near.launch('referee').says(/Listening/);
  const [ann, menu] = [near.launch('cli lounge --name Ann'), far.launch('cli menu --plain')];
  menu.type('2');
  await Promise.all([ann, menu].map((one) => one.says(/You are in the lounge/)));
  ann.type('say hello');
  await menu.says(/Ann says: hello/);
  for (const one of [ann, menu]) one.child.stdin.end();
  await Promise.all([ann.ended(), menu.ended()]);
  const listening = ({ enter }) =>
    execFileSync(enter[0], [...enter.slice(1), 'ss', '-Hltn'], { encoding: 'utf8' });
  await until(() => listening(far) === '' && listening(near).trim().split('\n').length === 1);
});

test('of several referees, those on loopback or with --no-advertise are not listed', async () => {
  const [near, far] = await routedLan();
  const options = ['5001', '5002 --rules classic', '5003 --no-advertise', '5004 --host localhost'];
  await Promise.all(options.map((words) => near.launch(`referee ${words}`).says(/Listening/)));
  const guest = far.launch('cli play');
  await guest.says(/Which referee/);
  assert.equal(guest.stdout.match(/\d+ runs \w+/g).sort(), ['5001 runs mini', '5002 runs classic']);
  guest.type(/(\d)\. \S+ runs classic/.exec(guest.stdout)[1]);
  await guest.says(/Playing classic/);
});

test('a classic game survives an outage from 25 s to 58 s after its last move', async () => {
  const [near, far] = await newLan();
  const host = near.launch('cli host');
  await host.says(/types: battleship join 10.9.0.1 5000/);
  const guest = far.launch('cli join 10.9.0.1');
  host.type('A1');
  await guest.says(/Your turn/);
  // Keep-alive runs on the kernel's clock, so this takes real time.
  await sleep(25_000);
  far.ip('link set cable down');
  await sleep(33_000);
  far.ip('link set cable up');
  guest.type('J9');
  await host.says(/opponent fired at J9/);
});

test.run();
