import { clientMachine } from '../../machines/client/machine.js';
import { memberMachine } from '../../machines/client/member.js';
import { seatMachine } from '../../machines/client/seat.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { loungeMachine } from '../../machines/referee/lounge.js';
import { matchMachine } from '../../machines/referee/match.js';
import { LOUNGE_REPLIES, LOUNGE_REQUESTS } from '../../protocol/lounge.js';
import { MAX_NAME_CHARACTERS } from '../../protocol/peer-text.js';
import { LOUNGE_OPENERS } from '../../protocol/refereed.js';
import { blocks, duration, listing } from './markdown.js';
import { GRAMMAR_KEY, messageLists, statesSection } from './messages.js';
import { loungeSample, SAMPLE_SEED } from './samples.js';

export function loungeWire(limits: readonly string[]): string {
  const openers = messageLists({
    specs: LOUNGE_OPENERS,
    senders: [clientMachine, seatMachine],
    receivers: [lobbyMachine, matchMachine],
  });
  const messages = messageLists(
    { specs: LOUNGE_REQUESTS, senders: [memberMachine], receivers: [loungeMachine] },
    { specs: LOUNGE_REPLIES, senders: [loungeMachine], receivers: [memberMachine] },
  );
  return blocks(
    '# The lounge',
    "This page is for writing a client that enters the lounge. To use the lounge as a player, read [the player's page](../lounge.md).",
    "A referee that was started with `--forever` has a lounge, where people chat and challenge each other between games. It also keeps the standings, which are each person's wins and losses. The lounge is a part of [the refereed protocol](refereed.md), on the same port. A client that never sends `LOUNGE` sees nothing of it.",
    '## A visit',
    `\
1. A client connects and sends \`LOUNGE\` with a name. It gets \`WELCOME\`, then lines that describe the lounge as it is now, and then \`READY\`. From then on it is told of every change.
2. To offer someone a game, it sends \`CHALLENGE\`, and both people get \`OFFER\`. The other person answers with \`ACCEPT\` or \`DECLINE\`. A game also starts when two people challenge each other, or when two send \`SEEK\`, which asks for any opponent.
3. Both players get \`PLAY\` with a token. Each opens a second connection, sends \`RESUME\` with that token, and plays [an ordinary game](refereed.md#the-mini-game) there. If one of them does not come, the other gets \`ERROR:NO_SHOW\`, and nobody wins.
4. When the game is over, the referee closes its two connections without offering \`REMATCH\`. The new scores arrive in the lounge, in \`RIVAL\` and \`PERSON\`. Either player may then offer a rematch with \`AGAIN\`.
5. To leave the lounge, the client sends \`LEAVE\`, and the referee closes the connection.`,
    '`SAY`, `PING` and `PAUSE` are sent [as in a game](refereed.md#further-messages), except that a `SAY` comes back to everyone as `CHAT`. A line that is refused gets one of [the errors](refereed.md#errors).',
    '## A short evening',
    `Ann and Bob meet and play one game, and Bob declines a rematch. This was recorded on a simulated network with the seed ${SAMPLE_SEED}. The lines of the game itself are left out.`,
    listing(loungeSample()),
    '## Ways in',
    GRAMMAR_KEY,
    openers.meanings,
    '## Lounge messages',
    messages.meanings,
    '## Names, and coming back',
    `A name is UTF-8, and is cut to ${MAX_NAME_CHARACTERS} characters. Names that differ only in letter case or in invisible characters count as the same name. A name that is taken gets a number, as in \`Ann-2\`, and an empty one becomes \`Guest\`.`,
    `A person whose connection drops has the status \`away\` for the grace time, which is ${duration(GRACE_MS)} by default. Their challenges stay open meanwhile. After that time, or after \`LEAVE\`, their status is \`gone\`, but they keep their row in the standings. There are two ways to come back:`,
    `\
- **With the token.** Send \`LOUNGE:<name>:<token>\`, with the token from the earlier \`WELCOME\`. The person gets back their name, their wins and losses, and any seat at a game.
- **With the name alone.** The person gets back only their wins and losses, and only if the earlier holder of the name is \`gone\` and has no seat. This does not work if either visit began with \`private\`, as [guests over SSH](../ssh.md) do.`,
    '## A game whose end was missed',
    "A game may end while one player's program is not running. So the lounge keeps each person's last game until their next `PING` or `LEAVE`. If they enter again before sending either, the lounge sends them the lines of that game once, followed by `MISSED`.",
    'A person who is still in the lounge, but has lost their connection to the game, is sent the same lines when the game ends.',
    '## Games that begin with `JOIN`',
    'A person in the lounge may also take a seat in the ordinary way, by sending `JOIN` on a second connection. If they then send `MEMBER` on that connection, the lounge shows the game and counts its result.',
    'While such a player waits for an opponent, and has named no room, their status is `seeking`. Anyone who then sends `SEEK`, or challenges them, gets a `PLAY` with no token. That client should also send `JOIN` and `MEMBER`, which seats it opposite the waiting player.',
    '## Timeouts and limits',
    "Each person can have one challenge of their own open at a time. It stays open until it is answered or withdrawn, or until either person has gone or has started another game. [The refereed protocol's limits](refereed.md#timeouts-and-limits) hold here too, such as those on the length of a line, on chat and on unread data.",
    ...limits,
    statesSection(openers, messages),
  );
}
