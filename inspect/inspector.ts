import { nodeUdp } from '../io/network/node-udp.js';
import type { Program } from '../protocol/trace.js';
import { Journal } from './journal.js';
import { recordInto, type Recorder } from './recorder.js';
import { servePage, type PageServer } from './server.js';

export type Inspector = Recorder & PageServer;

/** `--inspect`: a page on loopback that shows all that the recorder is told. */
export async function startInspector(program: Program): Promise<Inspector> {
  const journal = new Journal(program);
  const recorder = recordInto(journal, program, nodeUdp().isOwnAddress);
  return { ...recorder, ...(await servePage(journal)) };
}
