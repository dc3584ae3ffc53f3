import { clientMachine } from '../../machines/client/machine.js';
import { memberMachine } from '../../machines/client/member.js';
import { seatMachine } from '../../machines/client/seat.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { loungeMachine } from '../../machines/referee/lounge.js';
import { matchMachine } from '../../machines/referee/match.js';
import { LOUNGE_REPLIES, LOUNGE_REQUESTS } from '../../protocol/lounge.js';
import { LOUNGE_OPENERS } from '../../protocol/refereed.js';
import { blocks, listing } from './markdown.js';
import { messageTables } from './messages.js';
import { loungeSample, SAMPLE_SEED } from './samples.js';

export function loungeWire(limits: readonly string[]): string {
  return blocks(
    '# The lounge',
    'A referee with `--forever` has a lounge, where people chat, challenge each other and keep standings between games. It is a part of [the refereed wire](refereed.md), on the same port. A client that never sends `LOUNGE` sees nothing of it.',
    '## A visit',
    `\
1. A client connects and sends \`LOUNGE\` with a name. It gets \`WELCOME\`, then all that stands, and then \`READY\`. From then on it is told every change.
2. It sends \`CHALLENGE\`, and both people get \`OFFER\`. The other answers with \`ACCEPT\` or \`DECLINE\`. Two challenges that cross make one game, and so do two \`SEEK\`s.
3. Both get \`PLAY\` with a token. Each opens a second connection, sends \`RESUME\` with that token, and plays [an ordinary game](refereed.md#the-mini-game) there. If one of them does not come, the other gets \`ERROR:NO_SHOW\`, and nobody wins.
4. The referee closes the game's connections, with no \`REMATCH\`. The lounge tells the new scores in \`RIVAL\` and \`PERSON\`, and either player may offer a rematch with \`AGAIN\`.
5. The client sends \`LEAVE\`, and the referee closes the connection.`,
    '`SAY`, `PING` and `PAUSE` are sent [as in a game](refereed.md#further-messages), but a `SAY` comes back to all as `CHAT`. A refused line gets one of [the errors](refereed.md#errors).',
    '## Names, and coming back',
    'A name is UTF-8, and is cut to `MAX_NAME_CHARACTERS`. Names that differ only in letter case or in invisible characters are one name. A name that is taken gets a number, as in `Ann-2`, and an empty one becomes `Guest`.',
    'Someone whose connection drops is `away` for `GRACE_MS`, and their challenges stand. After that, or after `LEAVE`, they are `gone`, and keep their row in the standings. `LOUNGE` with the token of their `WELCOME` gives back the name, the standing and any seat. Without the token, a name gives back only the standing of someone who has gone and has no seat, and not even that if either of them entered as `private`. [Guests over SSH](../ssh.md) do.',
    "A game may end while its player's program is dead. So the lounge keeps each person's last game until their next `PING` or `LEAVE`. If they enter again before either, it tells them that game once, and ends it with `MISSED`. Whoever is in the lounge, but has lost their connection to the game, is told in the same way when it ends.",
    '## Games that begin with `JOIN`',
    'A client may also take a seat with `JOIN`, and send `MEMBER` there. The lounge then shows that game and counts it. While that player waits in the room that has no name, they are `seeking`: whoever seeks or challenges them gets a `PLAY` with no token, and sends `JOIN` and `MEMBER` too.',
    '## Ways in',
    messageTables({
      specs: LOUNGE_OPENERS,
      senders: [clientMachine, seatMachine],
      receivers: [lobbyMachine, matchMachine],
    }),
    '## Lounge messages',
    messageTables(
      { specs: LOUNGE_REQUESTS, senders: [memberMachine], receivers: [loungeMachine] },
      { specs: LOUNGE_REPLIES, senders: [loungeMachine], receivers: [memberMachine] },
    ),
    '## A short evening',
    `Recorded on a simulated network with the seed ${SAMPLE_SEED}. The lines of the game itself are left out.`,
    listing(loungeSample()),
    '## Timeouts and limits',
    "Each person has at most one challenge of their own at a time. It stands until it is answered or withdrawn, or until either person has gone or has another game. [The refereed wire's limits](refereed.md#timeouts-and-limits) hold here too, such as those on a line, on chat and on what a peer leaves unread.",
    ...limits,
  );
}
