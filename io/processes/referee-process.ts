// Starts a referee in a process of its own, or finds the one that an earlier run has started.
import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { refuse, required, type Result } from '../../game/result.js';
import type { Occupancy } from '../../machines/app/lounge/caretaker.js';
import type { SshInvitation, OwnReferee } from '../../machines/app/plan.js';
import { failure, NO_START, type Failure } from '../../machines/failure.js';
import { LOOPBACK, type Endpoint } from '../../machines/services.js';
import { ownLoungeText, stuckLoungeText } from '../../render/lounge/sentences.js';
import { stopCommand } from '../platform.js';
import { DOOR_REQUEST, type Greeting, type HostNews, type Launch } from './host-link.js';
import {
  forgetReferee,
  keepReferee,
  stayedReferees,
  type KeptReferee,
  type RefereeFlags,
} from './kept-referees.js';

/** A referee that says nothing for this long is suspended or stuck, and is not waited for. */
const PATIENCE_MS = 10_000;

interface Link extends Greeting {
  /** Says that the host is leaving. Resolves with whom the referee stays for, or once it has gone. */
  readonly leave: () => Promise<Occupancy | undefined>;
  /** Asks for an SSH port, or for the one that is open already. */
  readonly openDoor: () => Promise<Result<SshInvitation>>;
  /** The listener is given that port anew after each trouble there. */
  readonly onTrouble: (listener: (door: SshInvitation) => void) => void;
}

export interface RefereeProcess extends Link {
  /** Whether an earlier run, or an earlier visit, has started it. */
  readonly hasStayed: boolean;
  /** Where it listens, and whether the LAN is told, may then differ from what was asked for. */
  readonly settings: OwnReferee;
}

/** With `--inspect`, it is given what the referee's machines have done. */
type Inspection = ((entries: readonly unknown[]) => void) | undefined;

/** The first JSON line of which `pick` makes something. Nothing, if the stream ends or stalls first. */
function firstOf<Value>(
  stream: Readable,
  lines: ReturnType<typeof createInterface>,
  pick: (news: HostNews) => Value | undefined,
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => stream.destroy(), PATIENCE_MS);
    const giveUp = (): void => settle();
    function settle(value?: Value): void {
      clearTimeout(timer);
      stream.off('close', giveUp);
      lines.off('line', read);
      resolve(value);
    }
    function read(line: string): void {
      const value = pick(JSON.parse(line) as HostNews);
      if (value !== undefined) settle(value);
    }
    stream.on('close', giveUp);
    lines.on('line', read);
    if (stream.destroyed) giveUp();
  });
}

function linesOf(input: Readable): ReturnType<typeof createInterface> {
  return createInterface({ input }).on('error', () => undefined);
}

function sshFlag({ host, port }: Endpoint): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

function flagsFor(settings: OwnReferee, inspection: Inspection): RefereeFlags {
  const { at, rules, graceMs, moveTimeMs, advertises, ssh } = settings;
  return {
    host: at.host,
    rules: rules.name,
    grace: `${graceMs / 1000}`,
    ...(moveTimeMs && { 'move-time': `${moveTimeMs / 1000}` }),
    ...(!advertises && { 'no-advertise': '' }),
    ...(ssh && { ssh: sshFlag(ssh.at) }),
    ...(ssh?.passwordFile && { 'password-file': ssh.passwordFile }),
    ...(inspection && { inspect: '' }),
  };
}

async function launch(flags: RefereeFlags, port: number): Promise<Launch> {
  const args = Object.entries(flags).map(([name, value]) => `--${name}${value && `=${value}`}`);
  const program = fileURLToPath(new URL('../../referee.js', import.meta.url));
  // In a session of its own, no Ctrl-C, Ctrl-Z or hang-up of the host's terminal reaches it.
  const child = spawn(process.execPath, [program, `${port}`, '--hosted', ...args], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    // It must not keep the host's folder from being removed or unmounted.
    cwd: parse(program).root,
  });
  child.on('error', () => child.stdout.destroy()).unref();
  const launched = await firstOf(child.stdout, linesOf(child.stdout), (news) => news.launch);
  child.stdout.destroy();
  return launched ?? {};
}

async function link(linkPort: number, inspection: Inspection): Promise<Link | undefined> {
  const socket: Socket = connect(linkPort, LOOPBACK).on('error', () => undefined);
  const lines = linesOf(socket);
  if (inspection)
    lines.on('line', (line) => inspection((JSON.parse(line) as HostNews).inspected ?? []));
  const greeting = await firstOf(socket, lines, (news) => news.greeting);
  async function leave(): Promise<Occupancy | undefined> {
    socket.write('\n');
    const staying = await firstOf(socket, lines, (news) => news.staying);
    socket.destroy();
    return staying;
  }
  async function openDoor(): Promise<Result<SshInvitation>> {
    socket.write(DOOR_REQUEST);
    const door = await firstOf(socket, lines, (news) => news.door);
    return door ?? refuse('NO_ANSWER', "The lounge's process does not answer.");
  }
  function onTrouble(listener: (door: SshInvitation) => void): void {
    lines.on('line', (line) => {
      const { troubled } = JSON.parse(line) as HostNews;
      if (troubled) listener(troubled);
    });
  }
  return greeting && { ...greeting, leave, openDoor, onTrouble };
}

/** Keeps the way back to it true, for as long as it runs. */
function hosting(
  first: KeptReferee,
  current: Link,
  asked: OwnReferee,
): Omit<RefereeProcess, 'hasStayed'> {
  let kept = first;
  let hasLeft = false;
  const host = required(kept.flags.host);
  keepReferee(kept, true);
  return {
    ...current,
    settings: {
      ...asked,
      at: { host, port: kept.port },
      advertises: !('no-advertise' in kept.flags),
    },
    async openDoor() {
      const door = await current.openDoor();
      if (!door.ok) return door;
      const { port } = door.value;
      kept = { ...kept, sshPort: port, flags: { ssh: sshFlag({ host, port }), ...kept.flags } };
      keepReferee(kept, true);
      return door;
    },
    async leave() {
      // A second goodbye, as when the menu came between, asks anew who is there.
      const fate = await fateOf(hasLeft ? occupancyAt(kept) : current.leave());
      if (fate === 'closed') forgetReferee(kept);
      else if (!hasLeft) keepReferee(kept, false);
      hasLeft = true;
      return typeof fate === 'string' ? undefined : fate;
    },
  };
}

/** It comes and goes as a host, so a referee that is empty closes, and frees its ports. */
async function occupancyAt({ linkPort }: KeptReferee): Promise<Occupancy | undefined> {
  return (await link(linkPort, undefined))?.leave();
}

/** A referee that has closed ends the link at once. One that is stuck makes us give up waiting. */
async function fateOf(
  answer: Promise<Occupancy | undefined>,
): Promise<Occupancy | 'closed' | 'stuck'> {
  const askedAtMs = performance.now();
  return (await answer) ?? (performance.now() - askedAtMs > PATIENCE_MS / 2 ? 'stuck' : 'closed');
}

/** What is asked for, and that referee does not have. */
function differences(
  kept: KeptReferee,
  { fixedFlags = [] }: OwnReferee,
  flags: RefereeFlags,
): string[] {
  return fixedFlags.filter((name) => flags[name] !== kept.flags[name]);
}

/** Those on the port that is asked for. Whoever only seeks a lounge takes one on any other port too. */
function candidatesAmong(stayed: KeptReferee[], { at, isOnlyRejoined }: OwnReferee): KeptReferee[] {
  const onPort = stayed.filter(({ port, wantedPort }) => [port, wantedPort].includes(at.port));
  return isOnlyRejoined ? [...new Set([...onPort, ...stayed])] : onPort;
}

/** A port of 0 is in nobody's way. */
function isInTheWay(kept: KeptReferee, { at, ssh, takesAnyPort }: OwnReferee): boolean {
  const isUsualPort = takesAnyPort === true && kept.wantedPort === at.port;
  return (
    isUsualPort ||
    [kept.port, kept.sshPort].some((port) => port && [at.port, ssh?.at.port].includes(port))
  );
}

async function start(
  settings: OwnReferee,
  flags: RefereeFlags,
  inspection: Inspection,
): Promise<RefereeProcess | Failure> {
  let launched = await launch(flags, settings.at.port);
  if (launched.failure && settings.takesAnyPort) launched = await launch(flags, 0);
  const { linkPort = 0 } = launched;
  const current = linkPort ? await link(linkPort, inspection) : undefined;
  if (!current) return launched.failure ?? NO_START;
  const { pid, port, door } = current;
  const kept = { pid, linkPort, wantedPort: settings.at.port, port, sshPort: door?.port, flags };
  return { ...hosting(kept, current, settings), hasStayed: false };
}

/**
 * A referee of this user's that has stayed open is taken if it has all that is asked for. One that
 * has not, and is in the way, is a failure: no option is dropped, and no second opens unnoticed.
 */
export async function openRefereeProcess(
  settings: OwnReferee,
  inspection: Inspection,
): Promise<RefereeProcess | Failure | undefined> {
  const flags = flagsFor(settings, inspection);
  const stayed = stayedReferees();
  for (const kept of candidatesAmong(stayed, settings)) {
    if (differences(kept, settings, flags).length > 0) continue;
    const current = await link(kept.linkPort, inspection);
    if (current) return { ...hosting(kept, current, settings), hasStayed: true };
  }
  for (const kept of stayed) {
    if (!isInTheWay(kept, settings)) continue;
    const fate = await fateOf(occupancyAt(kept));
    if (fate === 'stuck')
      return failure('OWN_LOUNGE', stuckLoungeText(kept.port, stopCommand(kept.pid)));
    if (fate === 'closed') {
      forgetReferee(kept);
      continue;
    }
    const others = differences(kept, settings, flags).map((name) => ({
      name,
      value: kept.flags[name],
    }));
    const lounge = { port: kept.port, others, isOnlyOne: stayed.length === 1 };
    return failure('OWN_LOUNGE', ownLoungeText(lounge, stopCommand(kept.pid)));
  }
  return settings.isOnlyRejoined ? undefined : start(settings, flags, inspection);
}
