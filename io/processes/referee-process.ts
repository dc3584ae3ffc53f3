// Starts a referee in a process of its own, or finds the one that an earlier run has started.
import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { refuse, type Result } from '../../game/result.js';
import type { Occupancy } from '../../machines/app/lounge/caretaker.js';
import type { SshInvitation, OwnReferee } from '../../machines/app/plan.js';
import { causeOf, NO_START, type Failure } from '../../machines/failure.js';
import { LOOPBACK } from '../../machines/services.js';
import type { Store } from '../app/store.js';
import { DOOR_REQUEST, type Greeting, type HostNews, type Launch } from './host-link.js';
import { isRunning, startOf } from './running.js';

/** A referee that says nothing for this long is suspended or stuck, and is not waited for. */
const PATIENCE_MS = 10_000;

export interface RefereeProcess extends Greeting {
  /** Says that the host is leaving. Resolves with whom the referee stays for, or once it has gone. */
  readonly leave: () => Promise<Occupancy | undefined>;
  /** Asks for an SSH port, or for the one that is open already. */
  readonly openDoor: () => Promise<Result<SshInvitation>>;
  /** The listener is given that port anew after each trouble there. */
  readonly onTrouble: (listener: (door: SshInvitation) => void) => void;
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

function argumentsFor({ at, rules, graceMs, moveTimeMs, advertises, ssh }: OwnReferee): string[] {
  return [
    ...['--hosted', '--host', at.host, '--rules', rules.name, '--grace', `${graceMs / 1000}`],
    ...(moveTimeMs ? ['--move-time', `${moveTimeMs / 1000}`] : []),
    ...(advertises ? [] : ['--no-advertise']),
    ...(ssh ? ['--ssh', `[${ssh.at.host}]:${ssh.at.port}`] : []),
    ...(ssh?.passwordFile ? ['--password-file', ssh.passwordFile] : []),
  ];
}

async function launch(args: readonly string[], port: number): Promise<Launch> {
  const program = fileURLToPath(new URL('../../referee.js', import.meta.url));
  // In a session of its own, no Ctrl-C, Ctrl-Z or hang-up of the host's terminal reaches it.
  const child = spawn(process.execPath, [program, `${port}`, ...args], {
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

async function link(linkPort: number, inspection: Inspection): Promise<RefereeProcess | undefined> {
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

/** A lounge that has stayed is found again only by the settings that opened it. */
function withAdvice(failure: Failure): Failure {
  if (!failure.reason.includes(causeOf('EADDRINUSE'))) return failure;
  const advice =
    'If that is a lounge of yours that has stayed open, go back to it with the command that opened it, or from the menu if you opened it there.';
  return { ...failure, reason: `${failure.reason} ${advice}` };
}

/**
 * The store remembers the process as it does a seat, so the same settings lead back to it after the
 * host was killed, or has left early.
 */
export async function openRefereeProcess(
  settings: OwnReferee,
  store: Store,
  inspection: Inspection,
): Promise<RefereeProcess | Failure | undefined> {
  const args = [...argumentsFor(settings), ...(inspection ? ['--inspect'] : [])];
  const kept = await store.claimSeat({ ...settings.at, command: args });
  const [keptPort = '', pid, start] = kept.token?.split(':') ?? [];
  let linkPort = Number(keptPort);
  let current = isRunning(Number(pid ?? 0), start) ? await link(linkPort, inspection) : undefined;
  if (!current && settings.isOnlyRejoined) {
    kept.keep(null);
    return undefined;
  }
  if (!current) {
    let launched = await launch(args, settings.at.port);
    if (launched.failure && settings.takesAnyPort) launched = await launch(args, 0);
    linkPort = launched.linkPort ?? 0;
    current = linkPort ? await link(linkPort, inspection) : undefined;
    if (!current) {
      kept.keep(null);
      return withAdvice(launched.failure ?? NO_START);
    }
  }
  const { leave, ...greeting } = current;
  kept.keep([linkPort, greeting.pid, startOf(greeting.pid) ?? []].flat().join(':'));
  let hasLeft = false;
  return {
    ...greeting,
    async leave() {
      // A second goodbye, as when the menu came between, asks anew who is there.
      const staying = await (hasLeft ? (await link(linkPort, undefined))?.leave() : leave());
      hasLeft = true;
      if (!staying) kept.keep(null);
      return staying;
    },
  };
}
