// The baseline: it pairs connections and relays each shot to both. It checks and logs nothing.
import { createServer, type AddressInfo, type Socket } from 'node:net';

let pair: Socket[] = [];

const server = createServer({ noDelay: true }, (socket) => {
  if (pair.length === 2) pair = [];
  const players = pair;
  const player = players.push(socket);
  let pending = '';
  socket.on('error', () => undefined);
  socket.on('data', (bytes) => {
    const lines = (pending + bytes.toString('latin1')).split('\n');
    pending = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith('JOIN')) socket.write(`SEAT:${player}:token\n`);
      const reply = line.startsWith('FIRE')
        ? `MISS:${player}:${line.slice(5)}\nTURN:${3 - player}\n`
        : 'TURN:1\n';
      if (line.startsWith('FIRE') || (line.startsWith('PLACE') && player === 2)) {
        for (const each of players) each.write(reply);
      }
    }
  });
});
server.listen(Number(process.argv[2]), '127.0.0.1', () => {
  console.log(`Listening on 127.0.0.1:${(server.address() as AddressInfo).port}`);
});
