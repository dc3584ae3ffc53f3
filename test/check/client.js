// A small classic client that is correct unless told otherwise:
//   node client.js [quirk]... <address> <port>
// It shares no code with the product, so that it cannot share its mistakes.
import { createSocket } from 'node:dgram';
import { on } from 'node:events';
import { connect, createServer } from 'node:net';
import { createInterface } from 'node:readline';

const quirks = new Map(process.argv.slice(2, -2).map((word) => word.split('=')));
const has = (quirk) => quirks.has(quirk);
const address = quirks.get('sendsTo') ?? process.argv.at(-2);
const udpPort = quirks.get('udpPort') ?? process.argv.at(-1);
const listenMs = Number(quirks.get('listen') ?? 0.5) * 1000;
const lineEnd = { none: '', crlf: '\r\n', nul: '\0' }[quirks.get('lineEnd')] ?? '\n';
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const below = (limit) => Math.floor(Math.random() * limit);
const cellAt = (row, column) => String.fromCharCode(65 + row) + (column + 1);
const isOnGrid = (cell) => /^[A-J](10|[1-9])$/.test(cell);

function placeFleet() {
  const kinds = has('otherFleet')
    ? { Flagship: 6, Frigate: 4, Destroyer: 2, Sloop: 2, Dinghy: 1 }
    : { 'Aircraft Carrier': 5, Battleship: 4, Cruiser: 3, Submarine: 3, 'Patrol Boat': 2 };
  if (has('tinyShips')) for (const name in kinds) kinds[name] = 1;
  if (has('fourShips')) delete kinds.Cruiser;
  const fleet = [];
  const shift = has('sameFleet') ? 0 : below(4);
  for (const [name, length] of Object.entries(kinds)) {
    const lay = (row, column, [down, across]) =>
      Array.from({ length }, (_, at) => cellAt(row + at * down, column + at * across));
    const draw = () => {
      // Ships that lie apart leave no doubt about which rule a wrong answer breaks.
      if (has('apart') || has('sameFleet')) return lay(2 * fleet.length, shift + 1, [0, 1]);
      if (has('touching')) return lay(fleet.length + shift, below(2), [0, 1]);
      return lay(below(10), below(10), has('diagonal') ? [1, 1] : below(2) ? [0, 1] : [1, 0]);
    };
    const isFree = (cell) => isOnGrid(cell) && !fleet.some((ship) => ship.cells.includes(cell));
    let cells = draw();
    while (!cells.every(isFree)) cells = draw();
    fleet.push({ name, cells, hits: [] });
  }
  return fleet;
}

const fleet = placeFleet();

function answer(shot) {
  const cell = has('readsOneDigit') ? shot.slice(0, 2) : shot;
  const echo = has('wrongEcho') ? 'A1' : cell;
  const ship = fleet.find(({ cells }) => cells.includes(cell));
  if (!ship) return `MISS:${echo}`;
  const isRepeat = ship.hits.includes(cell);
  if (isRepeat && has('repeatMisses')) return `MISS:${echo}`;
  if (!isRepeat) ship.hits.push(cell);
  const left = ship.cells.length - ship.hits.length;
  const isSunk = !isRepeat && left === (has('sinksEarly') ? 1 : 0) && !has('neverSinks');
  const name = has('noName') ? '' : `:${ship.name}`;
  if (has('shipFirst') && isSunk) {
    const isOver = fleet.every(({ cells, hits }) => hits.length === cells.length);
    return `${isOver ? 'GAME OVER' : 'SUNK'}:${ship.name}:${echo}`;
  }
  if (fleet.every(({ cells, hits }) => hits.length === cells.length)) {
    if (has('noGameOver')) return `SUNK:${echo}${name}`;
    const before = has('sunkThenGameOver') ? `SUNK:${echo}${name}${lineEnd}` : '';
    return `${before}${has('oneWord') ? 'GAMEOVER' : 'GAME OVER'}:${echo}:${ship.name}`;
  }
  return isSunk ? `SUNK:${echo}${name}` : `HIT:${has('spacedHit') ? ' ' : ''}${echo}`;
}

const marks = { mine: new Map(), theirs: new Map() };
for (const cell of fleet.flatMap(({ cells }) => cells)) marks.mine.set(cell, '#');

function show(whose, message) {
  const [keyword, cell] = message.split(':');
  marks[whose].set(cell, keyword === 'MISS' ? 'o' : 'X');
  if (has('mute') || (has('buffers') && !process.stdout.isTTY)) return;
  const word = keyword === 'MISS' ? 'missed' : 'hit';
  if (has('finnish')) console.log(keyword === 'MISS' ? 'Ohi!' : 'Osuma!');
  else if (!has('noNews')) console.log(`${whose === 'mine' ? 'They' : 'You'} ${word} at ${cell}.`);
  if (whose === 'theirs' || has('noGrids')) return;
  const ten = [...Array(10).keys()];
  for (const grid of has('oneGrid') ? [marks.theirs] : Object.values(marks)) {
    const row = (down) => ten.map((across) => grid.get(cellAt(down, across)) ?? '.').join(' ');
    console.log(ten.map((down) => `${cellAt(down, 0)[0]} ${row(down)}`).join('\n'));
  }
}

const keyboard = createInterface({ input: process.stdin });
const earlyLines = on(keyboard, 'line');
const nextLine = async () => (await earlyLines.next()).value[0];

function play(socket, isHost) {
  const fired = [];
  const typed = [];
  let deafUntil = 0;
  let awaitsGreeting =
    has('wantsGreeting') && quirks.get('wantsGreeting') !== (isHost ? 'guest' : 'host');
  let isMyTurn = has('guestStarts') || (isHost && !has('hostWaits'));
  const send = (text) => socket.write((has('lowerCase') ? text.toLowerCase() : text) + lineEnd);
  const end = (quirk) => (has(quirk) ? setInterval(() => {}, 1000) : socket.end(process.exit));

  const aim = () => {
    if (has('auto')) typed.unshift(cellAt(below(10), below(10)));
    if (typed.length < (has('twoLines') ? 2 : 1)) return undefined;
    const cell = typed.splice(0, has('twoLines') ? 2 : 1).join('');
    if (has('crashesOffGrid') && /^[K-Z]\d/.test(cell)) throw new RangeError(`no row ${cell[0]}`);
    if (has('crashesOnEmpty') && !cell) throw new RangeError('string index out of range');
    if (has('crashesOnWords') && !/\d/.test(cell)) throw new TypeError('not a number');
    return fired.includes(cell) || (!isOnGrid(cell) && !has('noRangeCheck')) ? aim() : cell;
  };
  const fire = () => {
    let cell = !awaitsGreeting && (isMyTurn || has('impatient')) && !has('neverFires') && aim();
    if (!cell) return;
    fired.push(cell);
    isMyTurn = false;
    if (has('transposes')) cell = cellAt(cell.slice(1) - 1, cell.charCodeAt(0) - 65);
    if (has('writesOneDigit')) cell = cell.slice(0, 2);
    send(`FIRE:${has('commaInShot') ? cell.replace(/\d/, ',$&') : cell}`);
  };
  const receive = (message) => {
    if (awaitsGreeting) {
      if (message !== 'HELLO' && has('hangsUp')) process.exit(1);
      awaitsGreeting = message !== 'HELLO' && !has('takesAnyGreeting');
      return fire();
    }
    const [keyword, cell, name] = message.split(':');
    if (has('shipFirst') && name && !isOnGrid(name)) throw new Error(`no such cell: ${name}`);
    if (keyword === 'GAME OVER') return has('crashesOnWin') ? process.exit(3) : end('staysOnWin');
    if (keyword === 'FIRE') {
      if (!isOnGrid(cell)) throw new Error(`no such cell: ${cell}`);
      if (has('neverAnswers')) return;
      if (has('floods')) return setInterval(() => send('\x1b[2J<&"\xff]]>'.repeat(500)), 1);
      const reply = answer(cell);
      send(reply);
      show('mine', reply);
      if (reply.includes('OVER')) return end('staysOnLoss');
      isMyTurn = !has('grantsExtraShot') || reply.startsWith('MISS');
    } else {
      show('theirs', message);
      if (has('takesExtraShot')) isMyTurn = keyword !== 'MISS';
    }
    if (has('knowsOwnNames') && name && name !== 'Battleship') throw new Error(`what is ${name}?`);
    fire();
  };

  let unread = '';
  socket.setNoDelay().setEncoding('latin1');
  socket.on('data', (chunk) => {
    // Without line ends, this client takes each read for one message, as many do.
    if (!lineEnd) return receive(chunk);
    const lines = (unread + chunk).split(lineEnd);
    unread = lines.pop();
    lines.forEach(receive);
  });
  keyboard.on('line', (line) => {
    if (has('flushesAfterError') && !isOnGrid(line)) deafUntil = Date.now() + 200;
    if (Date.now() < deafUntil) return;
    if (isMyTurn || !has('dropsEarlyInput')) typed.push(line);
    fire();
  });
  if (has('greets')) send('Hello there');
  fire();
}

async function search() {
  await sleep(Number(quirks.get('startUp') ?? 0) * 1000);
  if (has('needsTerminal') && !process.stdin.isTTY) throw new Error('stdin is not a terminal');
  if (has('menu')) {
    console.log('1 Quit, 2 Play');
    if ((await nextLine()) !== '2') process.exit();
  }
  if (has('asksName')) {
    process.stdout.write('Your name: ');
    await nextLine();
  }
  let isPlaying = false;
  let port;
  let server;
  const begin = (socket, isHost) => {
    if (isPlaying) return socket.destroy();
    isPlaying = true;
    server?.close();
    play(socket, isHost);
  };
  const hear = (datagram, sender) => {
    const heard = Number(/^NEW PLAYER:(\d+)$/.exec(datagram)?.[1]);
    if (!heard && has('crashesOnStray')) throw new Error('bad datagram');
    if (!heard || heard === port || isPlaying || has('deaf') || (port && has('deafLater'))) return;
    const socket = connect(heard, has('dialsLocalhost') ? '127.0.0.1' : sender.address);
    socket.once('connect', () => begin(socket, false));
  };
  const listen = () =>
    createSocket({ type: 'udp4', reuseAddr: !has('keepsPort') })
      .on('message', hear)
      .bind(Number(udpPort), quirks.get('bindsTo'));
  const mouth = createSocket('udp4').bind(() => mouth.setBroadcast(true));
  const openPort = async () => {
    const drawn = has('anyPort') ? 0 : Number(quirks.get('port') ?? 5000 + below(1001));
    server = createServer((socket) => begin(socket, true));
    if (has('announcesBlindly')) server.on('error', () => {});
    if (has('freePort')) server.on('error', () => server.listen((port = 5000 + below(1001))));
    server.listen(drawn, quirks.get('bindsTo'));
    port = drawn || server.address().port;
    await new Promise((resolve) => setImmediate(resolve));
    if (has('refuses')) server.close();
  };

  let ear = listen();
  if (has('opensSilently')) await openPort();
  for (let round = 0; !isPlaying; round++) {
    await sleep(
      round === 0 && has('hasty') ? 0 : round > 0 && has('nags') ? listenMs / 3 : listenMs,
    );
    if (isPlaying || has('neverAnnounces') || (round > 0 && has('announcesOnce'))) continue;
    if (has('bindsToListen')) ear.close();
    if (has('opensNoPort')) port = 5001;
    if (!port || has('acceptsBriefly')) await openPort();
    if (has('chatters')) mouth.send('anyone there?', Number(udpPort), address);
    mouth.send(
      quirks.get('announces')?.replace('PORT', port) ??
        `NEW${has('underscore') ? '_' : ' '}PLAYER:${port}${has('paddedAnnouncement') ? '\n' : ''}`,
      Number(quirks.get('sendPort') ?? udpPort),
      address,
    );
    if (has('acceptsBriefly')) await sleep(1000).then(() => server.close());
    if (has('bindsToListen')) ear = listen();
  }
}

await search();
