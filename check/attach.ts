import { CASES } from './cases.js';
import { USUAL_MANNERS, type Entry } from './conversation.js';
import { examine } from './judge/examine.js';
import { judge, type Judged } from './judge/verdicts.js';
import { FOREVER_MS } from './play/player-setup.js';
import { play } from './play/run.js';
import { openNamedSite } from './play/site.js';
import { SetupError } from './setup-error.js';

export interface AttachOptions {
  readonly address: string;
  readonly port: number;
  /** The client's role. Without one, it is whichever comes about first. */
  readonly player?: 1 | 2;
  readonly patienceMs: number;
  readonly isStrict?: boolean;
  /** Ends the game early. What was seen until then is still judged. */
  readonly signal: AbortSignal;
  readonly onEntry: (entry: Entry) => void;
}

/** Plays one game against a client that a person runs, and judges the cases that it shows. */
export async function attach({ player, ...options }: AttachOptions): Promise<Judged[]> {
  const site = await openNamedSite({ host: options.address, port: options.port }, player !== 2);
  const { ear } = site;
  if (!ear && player === 1) {
    throw new SetupError(
      `Cannot listen on UDP port ${options.port}: it is in use, and not shared.`,
    );
  }
  try {
    const conversation = await play({
      ...options,
      site,
      plan: { meeting: player === 1 ? 'join' : ear ? 'either' : 'invite', winner: 'checker' },
      manners: USUAL_MANNERS,
      startedAtMs: performance.now(),
      listenMs: FOREVER_MS,
      startUpMs: FOREVER_MS,
      thinkingMs: FOREVER_MS,
    });
    const findings = examine(conversation);
    const seen = CASES.filter(({ name }) => findings.shown.has(name) || findings.faults.has(name));
    return judge(new Map(seen.map(({ name }) => [name, [findings]])), options.isStrict);
  } finally {
    site.close();
  }
}
