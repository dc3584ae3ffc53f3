import { nodeUdp } from '../io/network/node-udp.js';
import type { InspectionReader } from '../io/processes/host-link.js';
import type { Program } from '../protocol/trace.js';
import { Journal } from './journal.js';
import { recordInto, type Recorder } from './recorder.js';
import { servePage, type PageServer } from './server.js';
import type { Entry } from './stream.js';

export interface Inspector extends Recorder, PageServer {
  /** Shows what a referee in another process has recorded, beside this program's own machines. */
  readonly adopt: (entries: readonly unknown[]) => void;
}

/** Each process numbers its actors and its steps from the start. */
function adopted(entry: Entry, serial: number): Entry {
  if (entry.kind === 'wire' || entry.kind === 'forget') return entry;
  const own = (session: string): string => `referee ${session}`;
  if (entry.kind === 'step') return { ...entry, serial, session: own(entry.session) };
  const { session, parentSession, rootSession } = entry;
  return {
    ...entry,
    session: own(session),
    parentSession: parentSession && own(parentSession),
    rootSession: own(rootSession),
  };
}

/** For that referee: a record of its machines with no page, which its host reads. */
export function startRemoteInspector(): Pick<Recorder, 'inspect'> & {
  newReader: InspectionReader;
} {
  const journal = new Journal('referee');
  function newReader(): ReturnType<InspectionReader> {
    let position: number | undefined;
    return () => {
      const { entries } = journal.since(position);
      position = journal.position;
      return entries;
    };
  }
  const recorder = recordInto(journal, 'referee');
  return { inspect: (event) => recorder.inspect(event), newReader };
}

/** `--inspect`: a page on loopback that shows all that the recorder is told. */
export async function startInspector(program: Program): Promise<Inspector> {
  const journal = new Journal(program);
  const recorder = recordInto(journal, program, nodeUdp().isOwnAddress);
  function adopt(entries: readonly unknown[]): void {
    for (const entry of entries) journal.add(adopted(entry as Entry, journal.position));
  }
  return { ...recorder, adopt, ...(await servePage(journal)) };
}
