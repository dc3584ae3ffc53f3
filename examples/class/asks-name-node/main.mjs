// It asks for a name before it starts, which `grade` answers by itself.
// Its fault: it leaves the ship's name out of SUNK.
import { createSocket } from 'node:dgram';
import { connect, createServer } from 'node:net';
import { createInterface } from 'node:readline';

const WINDOW_SECONDS = 30;
const SHIPS = { 'Aircraft Carrier': 5, Battleship: 4, Cruiser: 3, Submarine: 3, 'Patrol Boat': 2 };
const TEN = [...Array(10).keys()];

const [address, port] = process.argv.slice(2);
const below = (limit) => Math.floor(Math.random() * limit);
const cellAt = (row, column) => 'ABCDEFGHIJ'[row] + (column + 1);

function lineReader(input) {
  const lines = createInterface({ input })[Symbol.asyncIterator]();
  return async () => (await lines.next()).value ?? process.exit(1);
}

function findOpponent() {
  return new Promise((resolve) => {
    const udp = createSocket({ type: 'udp4', reuseAddr: true });
    const server = createServer((socket) => resolve([socket, true]));
    udp.on('message', (datagram, sender) => {
      const heard = Number(/^NEW PLAYER:(\d+)/.exec(datagram)?.[1]);
      if (!heard || heard === server.address()?.port) return;
      udp.removeAllListeners('message');
      resolve([connect(heard, sender.address), false]);
    });
    udp.bind(Number(port), () => udp.setBroadcast(true));
    setInterval(() => {
      if (!server.listening) server.listen(5000 + below(1001));
      udp.send(`NEW PLAYER:${server.address().port}`, Number(port), address);
    }, WINDOW_SECONDS * 1000);
  });
}

const afloat = new Map();
for (const [name, length] of Object.entries(SHIPS)) {
  while (![...afloat.values()].includes(name)) {
    const [line, start, isAcross] = [below(10), below(11 - length), below(2)];
    const run = TEN.slice(start, start + length);
    const cells = run.map((at) => (isAcross ? cellAt(line, at) : cellAt(at, line)));
    if (!cells.some((cell) => afloat.has(cell))) cells.forEach((cell) => afloat.set(cell, name));
  }
}
const mine = new Map([...afloat.keys()].map((cell) => [cell, '🚢']));
const theirs = new Map();

function answer(cell) {
  const ship = afloat.get(cell);
  afloat.delete(cell);
  if (!ship) return `${mine.get(cell) === '💥' ? 'HIT' : 'MISS'}:${cell}`;
  if (afloat.size === 0) return `GAME OVER:${cell}:${ship}`;
  return `${[...afloat.values()].includes(ship) ? 'HIT' : 'SUNK'}:${cell}`;
}

const typed = lineReader(process.stdin);
process.stdout.write('What is your name? ');
const captain = await typed();
let [socket, isMyTurn] = await findOpponent();
const received = lineReader(socket);
for (let reply = ''; !reply.startsWith('GAME OVER'); isMyTurn = !isMyTurn) {
  for (const grid of [mine, theirs]) {
    const rows = TEN.map((row) => TEN.map((at) => grid.get(cellAt(row, at)) ?? '🌊').join(''));
    console.log(`${rows.join('\n')}\n`);
  }
  if (isMyTurn) {
    let cell = '';
    while (!/^[A-J](10|[1-9])$/.test(cell)) cell = await typed();
    socket.write(`FIRE:${cell}\n`);
    reply = await received();
  } else {
    reply = answer((await received()).slice(5));
    socket.write(`${reply}\n`);
  }
  (isMyTurn ? theirs : mine).set(reply.split(':')[1], reply.startsWith('MISS') ? '⚪' : '💥');
  console.log(`${isMyTurn ? captain : 'The enemy'} fired. ${reply}`);
}
socket.end(() => process.exit(0));
