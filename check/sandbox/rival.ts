// Runs on a client's network. For each line, says whether it can share the UDP port named there.
import { createInterface } from 'node:readline';
import { canBind } from '../play/ports.js';

for await (const line of createInterface({ input: process.stdin })) {
  console.log(await canBind(Number(line)));
}
