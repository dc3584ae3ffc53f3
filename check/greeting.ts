// The first runs of a check, which find out how to get a game with the client, and how it talks.
import { required } from '../game/result.js';
import { findEntry, USUAL_MANNERS, type Manners, type Way } from './conversation.js';
import type { Findings } from './judge/findings.js';
import { PLANS } from './plans.js';
import type { RunRequest } from './runner.js';

export interface Greeting {
  readonly manners: Manners;
  /** The run in which the checker announced itself in the proper way. */
  readonly invited: Findings;
  /** The run in which it waited for the client's announcement, if that was needed and ran its course. */
  readonly hosted?: Findings;
  /** Whether any way led to a connection. */
  readonly hasMet: boolean;
}

type RunOnce = (request: RunRequest) => Promise<Findings>;

const LINE_ENDS = ['\n', '', '\r\n', '\0'];
const JOINING: Way = { meeting: 'join' };
/** These can be tried side by side only because each run has a network of its own. */
const SANDBOX_WAYS: readonly Way[] = [
  JOINING,
  { meeting: 'invite', isDirect: true },
  { meeting: 'invite', isDirect: true, isOnLoopback: true },
];

export function showsClash({ conversation }: Findings): boolean {
  const complaint = /EADDRINUSE|address (already )?in use/i;
  return findEntry(conversation, 'portTaken') !== undefined || complaint.test(conversation.output);
}

function hasConnected({ conversation }: Findings): boolean {
  return findEntry(conversation, 'connected') !== undefined;
}

/** Plays the start of a game, trying each line end until one works. */
async function greetBy(run: RunOnce, manners: Manners, signal: AbortSignal): Promise<Findings> {
  const { meeting } = manners.way;
  const plan = { ...PLANS.greeting, meeting };
  let greeting: Findings | undefined;
  // As Player 1 the client speaks first, and so shows its line end.
  for (const lineEnd of meeting === 'join' ? [undefined] : LINE_ENDS) {
    const request = { plan, manners: { ...manners, lineEnd }, signal };
    greeting = await run(request);
    if (showsClash(greeting)) greeting = await run(request);
    const isHopeless = !hasConnected(greeting) || findEntry(greeting.conversation, 'flooded');
    if (isHopeless || greeting.shown.has('answers') || signal.aborted) break;
  }
  return required(greeting);
}

function learn(manners: Manners, { conversation, shown }: Findings): Manners {
  const kinds = conversation.entries.map(({ kind }) => kind);
  return {
    ...manners,
    lineEnd: shown.has('answers') ? conversation.lineEnd : '\n',
    readsStream: shown.has('keepsTurn') && kinds.at(-2) === 'received',
    isMute: kinds.includes('spotted') && !kinds.includes('datagram'),
  };
}

/** Invites the client. If it does not come, tries every other way, and takes the first that works. */
export async function greet(
  run: RunOnce,
  isContained: boolean,
  signal: AbortSignal,
): Promise<Greeting> {
  const hopeful = { ...USUAL_MANNERS, readsStream: true };
  const invited = await greetBy(run, hopeful, signal);
  const sharesPort = isContained || (findEntry(invited.conversation, 'bound')?.isShared ?? true);
  const proper = learn({ ...hopeful, sharesPort }, invited);
  if (hasConnected(invited)) return { manners: proper, invited, hasMet: true };

  const race = new AbortController();
  const end = (): void => race.abort();
  if (signal.aborted) end();
  signal.addEventListener('abort', end);
  let manners: Manners | undefined;
  const [hosted] = await Promise.all(
    (isContained ? SANDBOX_WAYS : [JOINING]).map(async (way) => {
      const greeting = await greetBy(run, { ...hopeful, sharesPort, way }, race.signal);
      if (race.signal.aborted) return undefined;
      if (hasConnected(greeting)) {
        manners = learn({ ...proper, way }, greeting);
        end();
      }
      return greeting;
    }),
  );
  return { manners: manners ?? proper, invited, hosted, hasMet: manners !== undefined };
}
