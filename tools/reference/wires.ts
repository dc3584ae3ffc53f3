import { rowName } from '../../game/cell.js';
import { CLASSIC, MINI, MINI_SHIP } from '../../game/rules.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { clientMachine } from '../../machines/client/machine.js';
import { seatMachine } from '../../machines/client/seat.js';
import { lobbyMachine } from '../../machines/referee/lobby.js';
import { matchMachine } from '../../machines/referee/match.js';
import { ANNOUNCEMENT, CLASSIC_MESSAGES } from '../../protocol/classic.js';
import { CLIENT_MESSAGES, REFEREE_MESSAGES } from '../../protocol/mini.js';
import { MORE_CLIENT_LINES, MORE_REFEREE_LINES } from '../../protocol/refereed.js';
import { CLASSIC_DIALECTS, dialectTable, MINI_DIALECTS } from './dialects.js';
import { refereeErrorTable } from './errors.js';
import { blocks, listing } from './markdown.js';
import { messageTables, type Traffic } from './messages.js';
import { classicSample, miniSample, salvoSample, SAMPLE_SEED } from './samples.js';
import { figureOf } from './sequences.js';

function cellRange({ size }: { size: number }): string {
  const lastRow = rowName(size - 1);
  return `The grid is ${size}×${size}. A \`<cell>\` is a row from A to ${lastRow}, then a column from 1 to ${size}.`;
}

export function classicWire(limits: readonly string[]): string {
  const fleet = CLASSIC.fleet.map(({ name, length }) => `${name} (${length})`).join(', ');
  const sample = classicSample();
  const machines = [peerMachine];
  return blocks(
    '# The classic wire',
    'Two clients find each other by UDP broadcast, and play over TCP. [`battleship check`](../checking.md) tests a client against this page.',
    '## The game',
    `${cellRange(CLASSIC)} Each \`<ship>\` lies along a row or a column, and ships may touch: ${fleet}.`,
    `\
1. A client listens on the agreed UDP port, which it must share with other clients on its machine.
2. If it hears nobody for \`LISTEN_MS\`, it opens a TCP port, broadcasts \`NEW PLAYER\` once, and listens again.
3. Whoever hears that connects to the sender's address at that port, and is Player 2. There is no greeting.
4. Player 1 fires first. A player answers a shot and then fires, hit or miss, until \`GAME OVER\`. Both then close.`,
    'A TCP message ends in LF. The datagram has no line end. A second shot at a cell is answered `MISS` or `HIT`, and sinks nothing. There is no error message: a client that gets a bad or untimely line closes the connection.',
    figureOf('discovery'),
    figureOf('classic-game'),
    '## When announcements cross',
    'When two announcements cross, both clients would connect. Ours waits `GATHER_MS`, so yours may simply connect. If it does not, ours connects then if it has the higher port (or, with equal ports, the address that sorts later as text), and after a further `YIELD_MS` if not. Your client needs no tie-break of its own.',
    figureOf('tie'),
    '## Messages',
    messageTables({
      specs: [ANNOUNCEMENT, ...CLASSIC_MESSAGES],
      senders: machines,
      receivers: machines,
    }),
    '## Dialects',
    'We send only the forms above, and accept these as well. Any other datagram is ignored.',
    dialectTable(CLASSIC_DIALECTS),
    '## Timeouts and limits',
    'A player may think for as long as they like.',
    ...limits,
    '## A whole game',
    `Two clients at the level \`normal\`, recorded on a simulated network with the seed ${SAMPLE_SEED}.`,
    `<details>\n<summary>All ${sample.filter((line) => line.includes('→')).length} messages</summary>`,
    listing(sample),
    '</details>',
  );
}

function refereedTables(fromClient: Traffic['specs'], fromReferee: Traffic['specs']): string {
  const [client, referee] = [
    [clientMachine, seatMachine],
    [lobbyMachine, matchMachine],
  ];
  return messageTables(
    { specs: fromClient, senders: client, receivers: referee },
    { specs: fromReferee, senders: referee, receivers: client },
  );
}

function miniSection(): string {
  return blocks(
    '## The mini game',
    `${cellRange(MINI)} Each player has one ship of ${MINI_SHIP.length} cells, along a row, a column or a diagonal. A \`<player>\` is 1 or 2.`,
    `\
1. A client connects to the referee by TCP, sends \`JOIN\`, and gets \`SEAT\`.
2. It sends \`PLACE\`, which gets no reply unless it is refused.
3. Once both ships are in, the referee sends \`TURN\`. That player sends \`FIRE\`, and both get \`HIT\` or \`MISS\`.
4. After the last \`HIT\` come \`GAME OVER\` and \`REVEAL\`, and the referee closes the connections.`,
    'Every message ends in LF. A client ignores a line that it does not know.',
    figureOf('refereed-game'),
    '### Resuming',
    'A client whose connection drops may connect again within `GRACE_MS`, and send `RESUME` with the token of its `SEAT`.',
    figureOf('resume'),
    '### Mini messages',
    refereedTables(CLIENT_MESSAGES, REFEREE_MESSAGES),
    '### Mini dialects',
    dialectTable(MINI_DIALECTS),
    '### A mini game',
    `Two computer players, recorded on a simulated network with the seed ${SAMPLE_SEED}. One loses its connection and resumes.`,
    listing(miniSample()),
  );
}

function refereedSection(): string {
  return blocks(
    '## Other rules, chat and spectators',
    "A referee that says `RULES` knows the lines below as well as the mini game's. Our client sends them to no other, apart from `WATCH`, which is a first line.",
    "Under `classic` and `salvo`, the grid and the fleet are [the classic game's](classic.md#the-game). In `salvo` a player names all the cells of a turn before any is answered.",
    'The heartbeat is optional. A link that dies under a client that never sends `PING` can go unnoticed for many minutes.',
    '### Further messages',
    refereedTables(MORE_CLIENT_LINES, MORE_REFEREE_LINES),
    '### A salvo game',
    'Recorded on a simulated network. C watches, and B resigns during the first volley.',
    listing(salvoSample()),
  );
}

export function refereedWire(limits: readonly string[]): string {
  return blocks(
    '# The refereed wire',
    'Two clients play through a referee, by lines of text over TCP. A mini client needs only [the mini game](#the-mini-game), [the errors](#errors) and [the limits](#timeouts-and-limits). A referee with `--forever` also has [a lounge](lounge.md), which a client sees only if it asks.',
    miniSection(),
    refereedSection(),
    '## Errors',
    refereeErrorTable(),
    '## Timeouts and limits',
    'A player may think for as long as they like, unless the referee has `--move-time`.',
    ...limits,
  );
}
