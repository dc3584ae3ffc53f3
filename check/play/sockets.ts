// What Linux tells about the sockets of a network. Elsewhere the lists are empty.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

export interface SocketRow {
  /** The IPv4 address that it is bound to, unless it is bound to all. */
  readonly host?: string;
  readonly port: number;
  readonly isListening: boolean;
  readonly isEstablished: boolean;
  readonly unreadBytes: number;
  readonly inode: string;
}

/** The rows of one of the tables in the folder `tables`, each split into its fields. */
export async function readTable(tables: string, name: string): Promise<string[][]> {
  const text = await readFile(`${tables}/${name}`, 'latin1').catch(() => '');
  return text
    .split('\n')
    .slice(1, -1)
    .map((line) => line.trim().split(/\s+/));
}

/** The tables give an address in hexadecimal, and in the processor's order of bytes. */
function hostIn(local = ''): string | undefined {
  const word = /(\w{8}):/.exec(local)?.[1] ?? '0';
  const bytes = new Uint8Array(Uint32Array.of(parseInt(word, 16)).buffer);
  return bytes.some(Boolean) ? bytes.join('.') : undefined;
}

async function readSockets(tables: string, protocol: string): Promise<SocketRow[]> {
  const rows = await Promise.all(['', '6'].map((family) => readTable(tables, protocol + family)));
  const hex = (pair = ''): number => parseInt(pair.split(':')[1] ?? '', 16);
  return rows.flat().map(([, local, , state, queues, , , , , inode = '']) => ({
    host: hostIn(local),
    port: hex(local),
    isListening: state === '0A',
    isEstablished: state === '01',
    unreadBytes: hex(queues),
    inode,
  }));
}

const BATCH_MS = 20;
const batches = new Map<string, Promise<SocketRow[]>>();

/** A network's sockets, a moment from now. Reading them is slow, so callers share a reading. */
export function sockets(tables: string, protocol: 'tcp' | 'udp'): Promise<SocketRow[]> {
  const key = tables + protocol;
  const batch =
    batches.get(key) ??
    sleep(BATCH_MS).then(() => {
      batches.delete(key);
      return readSockets(tables, protocol);
    });
  batches.set(key, batch);
  return batch;
}
