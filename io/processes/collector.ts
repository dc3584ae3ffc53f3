import { setFlagsFromString } from 'node:v8';

/** Sets V8's garbage collector for a process that does little but run matches. */
export function tuneCollectorForMatches(): void {
  // Snapshots last until the next move, so V8 would learn to put all that is made by the same code
  // straight into the old generation, where garbage is dear.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // The collector's helper threads cost more processor time than they save.
  setFlagsFromString('--no-parallel-scavenge');
}
