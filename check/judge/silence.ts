// What a client did in a search that led to no game. That says more than how long we waited.
import { findEntry, type Conversation } from '../conversation.js';
import type { Seen } from './findings.js';

const EVERY_ADDRESS =
  'Bind the UDP socket to every address (0.0.0.0), and use the broadcast address only to send.';

/** Java refuses loopback's broadcast address, which is the one that it gets without a sandbox. */
function javaRefusal({ output, given }: Conversation): Seen | undefined {
  if (given ?? !output.includes('java.net.BindException: Cannot assign')) return undefined;
  return {
    came: 'Java refused to bind a socket to the address',
    hint: `On Linux, Java cannot bind a socket to 127.255.255.255. ${EVERY_ADDRESS}`,
    isLinuxOnly: true,
  };
}

/** Why no announcement came. */
export function insteadOfAnnouncing(conversation: Conversation): Seen | undefined {
  const datagram = findEntry(conversation, 'datagram');
  const lost = findEntry(conversation, 'lost');
  const bound = findEntry(conversation, 'boundTo');
  if (datagram?.text !== undefined) {
    return {
      came: datagram.text,
      hint: 'It sent this datagram, which is no announcement. Other clients know only NEW PLAYER:<port>, and answer no greeting.',
    };
  }
  if (lost) {
    return {
      came: `a datagram to ${lost.astray}, with no TCP port open`,
      hint: 'Open the TCP port first, and then announce it to the address and the port in the arguments.',
    };
  }
  const hasFailedToSend = /unreachable|invalid argument|cannot assign/i.test(conversation.output);
  // A client may catch the error, and say nothing.
  if (bound?.isBroadcast && (hasFailedToSend || !findEntry(conversation, 'exited'))) {
    return {
      came: `nothing from its socket, which is bound to the broadcast address ${bound.host}`,
      hint: `On Linux, Java cannot send from a socket that is bound to a broadcast address. It may work on other systems. ${EVERY_ADDRESS}`,
      isLinuxOnly: true,
    };
  }
  return javaRefusal(conversation);
}

/** Why the checker's announcement went unanswered. */
export function insteadOfJoining(conversation: Conversation): Seen | undefined {
  const bound = findEntry(conversation, 'boundTo');
  if (findEntry(conversation, 'exited')) return javaRefusal(conversation);
  if (bound && !bound.isBroadcast) {
    return {
      came: `no broadcast reached its socket, which is bound to ${bound.host}`,
      hint: `On Linux, a socket that is bound to one address hears no broadcast to another. ${EVERY_ADDRESS}`,
      // On Windows, one that is bound to the machine's own address does.
      isLinuxOnly: !/^(127|255)\./.test(bound.host),
    };
  }
  if (!findEntry(conversation, 'read')) return undefined;
  return {
    came: 'it read the announcement, and did not connect',
    hint: 'Look for NEW PLAYER:<port> in each datagram, and connect at once to its sender on that port. The sender waits for no greeting, and sends none.',
  };
}
