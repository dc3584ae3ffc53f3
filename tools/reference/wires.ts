import { rowName } from '../../game/cell.js';
import { CLASSIC, MINI, MINI_SHIP } from '../../game/rules.js';
import { LISTEN_MS } from '../../machines/classic/context.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { GATHER_MS, YIELD_MS } from '../../machines/classic/setup.js';
import { clientMachine } from '../../machines/client/machine.js';
import { seatMachine } from '../../machines/client/seat.js';
import { GRACE_MS } from '../../machines/referee/lobby-setup.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { matchMachine } from '../../machines/referee/match.js';
import {
  ANNOUNCEMENT,
  CLASSIC_MESSAGES,
  FIRST_GAME_PORT,
  LAST_GAME_PORT,
} from '../../protocol/classic.js';
import { CLIENT_MESSAGES, REFEREE_MESSAGES } from '../../protocol/mini.js';
import { MORE_CLIENT_LINES, MORE_REFEREE_LINES, SILENCE_MS } from '../../protocol/refereed.js';
import { CLASSIC_DIALECTS, dialectTable, MINI_DIALECTS } from './dialects.js';
import { refereeErrorTable } from './errors.js';
import { blocks, duration, listing } from './markdown.js';
import {
  GRAMMAR_KEY,
  messageLists,
  statesSection,
  type MessageLists,
  type Traffic,
} from './messages.js';
import { classicSample, miniSample, salvoSample, SAMPLE_SEED } from './samples.js';
import { figureOf } from './sequences.js';

const LIMITS_KEY =
  "The tables name each limit by its constant in the source. The last column gives the timer's name in [our statecharts](../machines.md).";

const SAMPLE_SCREEN = [
  'Your shot at B4: hit',
  'Their shot at E2: miss',
  '  Your fleet              Their waters',
  'A # # # # # ~ ~ ~ ~ ~   A ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'B ~ ~ ~ ~ ~ ~ ~ ~ ~ ~   B ~ ~ ~ X ~ ~ ~ ~ ~ ~',
  'C ~ ~ # # # # ~ ~ ~ ~   C ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'D ~ ~ ~ ~ ~ ~ ~ ~ # ~   D ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'E ~ o ~ ~ ~ ~ ~ ~ # ~   E ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'F ~ ~ ~ ~ ~ ~ ~ ~ # ~   F ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'G ~ # # # ~ ~ ~ ~ ~ ~   G ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'H ~ ~ ~ ~ ~ ~ ~ ~ ~ ~   H ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'I ~ ~ ~ ~ ~ # # ~ ~ ~   I ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'J ~ ~ ~ ~ ~ ~ ~ ~ ~ ~   J ~ ~ ~ ~ ~ ~ ~ ~ ~ ~',
  'Fire at:',
];

function cellRange({ size }: { size: number }): string {
  const lastRow = rowName(size - 1);
  return `The grid is ${size}×${size}. A \`<cell>\` is a row from A to ${lastRow}, then a column from 1 to ${size}.`;
}

export function classicWire(limits: readonly string[]): string {
  const fleet = CLASSIC.fleet.map(({ name, length }) => `${name} (${length})`).join(', ');
  const sample = classicSample();
  const messages = messageLists({
    specs: [ANNOUNCEMENT, ...CLASSIC_MESSAGES],
    senders: [peerMachine],
    receivers: [peerMachine],
  });
  return blocks(
    '# The classic protocol',
    'This page has all that you need to write a client for the classic game. There is no server: two clients find each other by UDP broadcast, and then play over TCP. Test your client with [`battleship check`](../checking.md). `examples/class/correct-python/battleship.py` is a whole client that passes.',
    '## The game',
    `${cellRange(CLASSIC)} Each player has these ships, with these lengths: ${fleet}. A ship lies along a row or a column, and ships may touch. In a message, \`<ship>\` is one of these names.`,
    `\
1. The players agree on a UDP port, and give it to their clients with the network's broadcast address. A client starts by listening on that port. Bind it on every address (0.0.0.0), and set \`SO_REUSEADDR\` so that other clients on the same machine can share it. To broadcast, set \`SO_BROADCAST\`.
2. If it hears nobody for ${duration(LISTEN_MS)}, it opens a random TCP port from ${FIRST_GAME_PORT} to ${LAST_GAME_PORT}. It announces that port by sending \`NEW PLAYER:<port>\` once to the broadcast address, on the UDP port. Then it listens again, and keeps its TCP port open meanwhile. **It will hear its own announcement, and must ignore that.** It is enough to compare the announced port with your own. Our client also checks that the sender is this machine. While nobody comes, a client announces the same port again after each further ${duration(LISTEN_MS)}.
3. A client that hears another's announcement connects to the sender's address, at the announced port. The one that announced is Player 1, and the one that connected is Player 2. Neither sends a greeting. If the connection is refused, the client goes on listening.
4. Player 1 fires first. The other player answers the shot, and then fires back, whether the shot hit or missed.
5. The player whose last ship sinks answers with \`GAME OVER\`, and both close the connection.`,
    figureOf('discovery'),
    figureOf('classic-game'),
    '## Messages',
    'End each TCP message with a line feed (LF). The UDP announcement has no line end.',
    messages.meanings,
    'A second shot at the same cell is answered `MISS` for water and `HIT` for a ship, and sinks nothing.',
    '## When the opponent breaks the protocol',
    'The protocol has no error message. If your client gets a malformed line, a line out of turn or an answer about the wrong cell, it should close the connection and send nothing more.',
    '**The exit code is then up to you,** as it is when the opponent hangs up before `GAME OVER`. The checker judges the exit code only after `GAME OVER`. Our client prints the reason and exits with 1, and we suggest the same. If the trouble comes before the first valid message, our client assumes that it has not met a real opponent, and goes on searching.',
    '## What the checker also expects',
    'To play our client, the protocol is enough. [`battleship check`](../checking.md#cases) and `battleship grade` also run your program as a player would, so they expect these things of it:',
    `\
- It takes two arguments: the broadcast address and the UDP port.
- It places its own fleet at random, and reads each shot from standard input, as a cell such as \`B10\` on a line of its own.
- It refuses any line that is not a cell from A1 to J10, such as \`K1\`, \`hello\` or an empty line, and asks again.
- At every turn, it prints both grids and a line that says what has just happened. Printing them before each shot that it asks for is enough.
- It exits with code 0 after \`GAME OVER\`, whether it has won or lost.`,
    '### The screen',
    'No particular layout is required. This turn passes, for example:',
    listing(SAMPLE_SCREEN),
    `\
- **The grids.** Print the two together, side by side or one above the other, with each row on a line of its own. The marks are up to you, and so are labels, borders, spaces and colours. If water is blank, draw a \`|\` on both sides of every cell. The checker counts the grids, and does not check what they show.
- **The line.** After the player's shot, use the word "hit" or "sunk" if it struck a ship, and "miss" or "water" if it did not. Letter case and the rest of the sentence do not matter.`,
    'A screen that the checker does not recognise gets a note, which asks a person to look at it and costs no marks. A client fails only if it prints too little for two grids, or prints the same words after a hit as after a miss.',
    '## When announcements cross',
    'Two clients that start together may announce at the same moment. Each then hears the other, and both would connect. The tie-break is the rule that decides which one does. Your client needs no tie-break of its own when it meets ours, because ours gives way:',
    `\
1. Our client waits ${duration(GATHER_MS)}, so yours may simply connect to it.
2. If yours has not connected by then, ours connects if it announced the higher port. With equal ports, it connects if its address sorts later as text.
3. Otherwise ours waits another ${duration(YIELD_MS)}, and connects if yours still has not.`,
    figureOf('tie'),
    '## Dialects',
    "Other people's clients write the messages in slightly different ways, which we call dialects. Our client sends only the forms above, but it also accepts those below. It ignores any other datagram.",
    dialectTable(CLASSIC_DIALECTS),
    '## Timeouts and limits',
    `A player may think for as long as they like. Your client must wait ${duration(LISTEN_MS)} before each announcement, and should answer a shot at once. The other figures below only say how our client behaves. ${LIMITS_KEY}`,
    ...limits,
    '## A whole game',
    `This game between two computer players at the level \`normal\` was recorded on a simulated network, with the seed ${SAMPLE_SEED}.`,
    `<details>\n<summary>All ${sample.filter((line) => line.includes('→')).length} messages</summary>`,
    listing(sample),
    '</details>',
    statesSection(messages),
  );
}

function refereedLists(fromClient: Traffic['specs'], fromReferee: Traffic['specs']): MessageLists {
  const [client, referee] = [
    [clientMachine, seatMachine],
    [lobbyMachine, matchMachine],
  ];
  return messageLists(
    { specs: fromClient, senders: client, receivers: referee },
    { specs: fromReferee, senders: referee, receivers: client },
  );
}

function miniSection(messages: MessageLists): string {
  return blocks(
    '## The mini game',
    `${cellRange(MINI)} Each player has one ship of ${MINI_SHIP.length} cells, along a row, a column or a diagonal. A \`<player>\` is 1 or 2.`,
    `\
1. A client connects to the referee by TCP and sends \`JOIN\`. The referee answers with \`SEAT\`, which tells the client whether it is player 1 or 2. Our referee sends \`RULES:mini\` before that, which a mini client can ignore.
2. The client sends its ship with \`PLACE\`. There is no reply unless the ship is refused.
3. Once both ships are placed, the referee sends \`TURN\` to both players. The player whom it names sends \`FIRE\`, and both are told \`HIT\` or \`MISS\`. This repeats, with the players taking turns.
4. After the \`HIT\` that sinks a ship, the referee sends \`GAME OVER\`, shows each player the other's ship with \`REVEAL\`, and closes the connections.`,
    'End every message with a line feed (LF). Your client must ignore any line that it does not know.',
    figureOf('refereed-game'),
    '### Resuming',
    `\`SEAT\` includes a token, which is a secret that identifies the seat. If a client's connection drops, the referee holds its seat for the grace time, which is ${duration(GRACE_MS)} by default. To reconnect and get the seat back, connect again and send \`RESUME:<token>\` in place of \`JOIN\`.`,
    figureOf('resume'),
    '### Mini messages',
    GRAMMAR_KEY,
    messages.meanings,
    '### Mini dialects',
    'Our referee and our client also accept these variations.',
    dialectTable(MINI_DIALECTS),
    '### A mini game',
    `This game between two computer players was recorded on a simulated network, with the seed ${SAMPLE_SEED}. B loses its connection and resumes. A mini client can ignore \`RULES\`, and need not send \`PING\`.`,
    listing(miniSample()),
  );
}

function refereedSection(messages: MessageLists): string {
  return blocks(
    '## Other rules, chat and spectators',
    'Our referee can also run the `classic` and `salvo` games, and it offers names, chat, spectators, clocks and rematches. A referee that knows these additions says so by sending `RULES` before `SEAT`. One that sends no `RULES` plays only mini, so our client sends it none of the messages of this section. The exception is `WATCH`, which has to be sent before the referee has said anything.',
    'Under `classic` and `salvo`, the grid and the fleet are those of [the classic game](classic.md#the-game). In `salvo` a turn is a volley of several shots, and the player names all of its cells before any is answered.',
    '### The heartbeat',
    'The heartbeat is an optional way to notice a dead connection. Without it, a connection can be dead for many minutes before anyone notices.',
    `To use it, send \`PING\` regularly once you have a seat. The referee answers each with \`PONG\`. After your first \`PING\`, it treats ${duration(SILENCE_MS)} without a line from you as a dropped connection. If your client is about to be suspended, send \`PAUSE\`: the referee then allows any silence until your next \`PING\`.`,
    '### Further messages',
    'An open cell is one that the player has not yet fired at. A name such as `SILENCE_MS` stands for one of [the limits](#timeouts-and-limits).',
    messages.meanings,
    '### A salvo game',
    'This game was recorded on a simulated network. C is a spectator, and B resigns during the first volley.',
    listing(salvoSample()),
  );
}

export function refereedWire(limits: readonly string[]): string {
  const mini = refereedLists(CLIENT_MESSAGES, REFEREE_MESSAGES);
  const further = refereedLists(MORE_CLIENT_LINES, MORE_REFEREE_LINES);
  return blocks(
    '# The refereed protocol',
    'This page has all that you need to write a client that plays through a referee. The referee is a server that holds both fleets and answers every shot. Clients talk to it in lines of text over TCP. To have one to test against, run [`battleship-referee`](../referee.md).',
    'For a mini client, read only [the mini game](#the-mini-game), [the errors](#errors) and [the limits](#timeouts-and-limits). A referee that was started with `--forever` runs many games in place of one. It also has [a lounge](lounge.md), which a client sees only if it asks to enter.',
    miniSection(mini),
    refereedSection(further),
    '## Errors',
    'The referee refuses a line with `ERROR:<code>:<text>`, as in `ERROR:NOT_YOUR_TURN:It is not your turn.` The second column gives the text in a mini game, and the third gives it under `classic` and `salvo` if it differs there.',
    refereeErrorTable(),
    '## Timeouts and limits',
    `A player may think for as long as they like, unless the game has a clock, as it does with the referee's \`--move-time\`. ${LIMITS_KEY}`,
    ...limits,
    statesSection(mini, further),
  );
}
