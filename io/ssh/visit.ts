// The application, in the surroundings of a guest: no files, no LAN, and no socket but the lounge's.
import { fromCallback } from 'xstate';
import { required } from '../../game/result.js';
import { startAgain } from '../../machines/app/games.js';
import { ANY_REFEREE, planOn, type LoungeStart } from '../../machines/app/plan.js';
import type { Endpoint } from '../../machines/services.js';
import type { GuestEvent, VisitService } from '../../machines/ssh/guest.js';
import { arrivalText, wayBackCommand } from '../../render/ssh.js';
import { runApp } from '../app/run.js';
import { EMPTY_STORE, type Store } from '../app/store.js';
import type { Clock } from '../clock.js';
import { nodeNetwork } from '../network/node.js';
import type { Shell, SshConnection } from './connection.js';
import type { GuestBook, Identity } from './guest-book.js';
import { guestNetwork, pacedReads, THIS_SERVER } from './guest-network.js';
import { guestTerminal } from './guest-terminal.js';
import type { Processor } from './processor.js';

export interface VisitSurroundings {
  /** The referee's game port. */
  readonly lounge: Endpoint;
  readonly book: GuestBook;
  readonly processor: Processor;
  readonly clock: Clock;
  /** Is told of a fault in the program. */
  readonly onFault: (error: unknown) => void;
}

/** It keeps only the lounge's token, which also leads to any seat. A guest who quits keeps it too. */
function guestStore(identity: Identity): Store {
  return {
    ...EMPTY_STORE,
    claimSeat(key) {
      if (!key.isForLounge) return EMPTY_STORE.claimSeat(key);
      const keep = (token: string | null): void => void (identity.token = token ?? identity.token);
      return Promise.resolve({ token: identity.token, keep });
    },
  };
}

/** By the address that the guest has reached. Behind a router, they know another. */
export function wayBackOf({ socket }: SshConnection, { identity, pty }: Shell): string {
  const host = (socket.localAddress ?? '').replace(/^::ffff:/, '');
  const server = { host, port: socket.localPort ?? 0 };
  return wayBackCommand(identity.name, identity.code, server, pty !== undefined);
}

function startFor(connection: SshConnection, shell: Shell, leftOff?: LoungeStart): LoungeStart {
  const plan = planOn({
    ...ANY_REFEREE,
    address: { host: THIS_SERVER, port: connection.socket.localPort ?? 0 },
    name: shell.identity.name,
    guest: { wayBack: wayBackOf(connection, shell), hasUnknownCode: shell.hasUnknownCode },
  });
  // The menu is not offered: it leads to the history and to the LAN.
  const offers = ['rematch', 'review', 'lounge'] as const;
  return { ...leftOff, at: 'lounge', plan: { ...leftOff?.plan, ...plan, offers } };
}

export function visitService(
  connection: SshConnection,
  surroundings: VisitSurroundings,
): VisitService {
  return fromCallback(({ receive, sendBack }) => {
    const report: (event: GuestEvent) => void = sendBack;
    const shell = required(connection.shell);
    const ending = new AbortController();
    const share = surroundings.processor.newShare(ending.signal);
    const terminal = guestTerminal(connection, shell, share);
    surroundings.book.countVisit(shell.identity, 1);
    // On the normal screen, where it can be copied, and where it is still there after a drop.
    connection.write(`${arrivalText(wayBackOf(connection, shell), shell.hasUnknownCode)}\n`);

    const network = guestNetwork(pacedReads(nodeNetwork(), share.pace), surroundings.lounge);
    const store = guestStore(shell.identity);
    const outside = { terminal, network, store, clock: surroundings.clock, pace: share.pace };
    /** After a fault nothing is carried over, because that might bring the fault back. */
    async function visit(leftOff?: LoungeStart): Promise<LoungeStart | undefined> {
      try {
        const start = startFor(connection, shell, leftOff);
        const { failure = null, context } = await runApp(outside, { start });
        report({ type: 'visitEnded', failure });
        // A copy lets go of all that the renderer remembers about these games.
        return structuredClone(startAgain(context));
      } catch (error) {
        surroundings.onFault(error);
        report({ type: 'visitEnded', failure: null });
        return undefined;
      }
    }
    // A visit that this one replaces has been told to end, and is waited for.
    shell.identity.leftOff = shell.identity.leftOff.then(visit);
    receive(() => terminal.hangUp());
    return () => {
      terminal.hangUp();
      ending.abort();
      surroundings.book.countVisit(shell.identity, -1);
    };
  });
}
