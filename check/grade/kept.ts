// The finished trials, so that a run that is repeated does only what is left.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../platform.js';
import type { Trial } from './trial-result.js';

const VERSION = 1;
export const PROGRESS = '.progress';

interface Kept {
  readonly version: number;
  readonly fingerprint: string;
  readonly trial: Trial;
}

export function fingerprintOf(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** A submission's name may be as long as a file's can be, so it cannot take an ending. */
function pathOf(out: string, name: string): string {
  return join(out, PROGRESS, name);
}

/** A record that is missing, torn or of another version only means that the trial is made again. */
export function recall(out: string, name: string, fingerprint: string): Trial | undefined {
  return orElse(() => {
    const kept = JSON.parse(readFileSync(pathOf(out, name), 'utf8')) as Kept;
    return kept.version === VERSION && kept.fingerprint === fingerprint ? kept.trial : undefined;
  }, undefined);
}

export function keep(out: string, name: string, fingerprint: string, trial: Trial): void {
  const kept: Kept = { version: VERSION, fingerprint, trial };
  mkdirSync(join(out, PROGRESS), { recursive: true });
  writeFileSync(pathOf(out, name), JSON.stringify(kept));
}
