// One game between two entrants. The real match statechart referees it, on a network in memory.
import { setImmediate } from 'node:timers/promises';
import { createActor } from 'xstate';
import { PLAYERS, viewOf, type Game, type Player } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import { memoryNetwork } from '../../io/network/memory.js';
import type { Network } from '../../io/network/network.js';
import { matchServices } from '../../io/network/referee-services.js';
import { BotFault, type BotMove } from '../../io/processes/bot.js';
import { refused, whyNoShip } from '../../io/processes/bot-mistakes.js';
import { matchMachine } from '../../machines/referee/match.js';
import { LOOPBACK, type ConnectionId } from '../../machines/services.js';
import { formatLines, type ClientLine } from '../../protocol/refereed.js';
import type { Entrant } from './entrants.js';

export interface Played {
  readonly game: Game;
  /** What those who forfeited did. Before the first shot, that can be both. */
  readonly faults: Readonly<Partial<Record<Player, string>>>;
}

/** The two ends of a new connection. */
function cable(network: Network): Promise<[near: ConnectionId, far: ConnectionId]> {
  const at = { host: LOOPBACK, port: 1 };
  return new Promise((resolve, failed) => {
    let far = 0;
    const close = network.listen(at, {
      listening: () => undefined,
      connected: (end) => (far = end),
      failed,
    });
    network.connect(at, {
      connected(near) {
        close();
        resolve([near, far]);
      },
      failed,
    });
  });
}

export async function playGame(
  rules: Rules,
  entrants: Readonly<Record<Player, Entrant>>,
): Promise<Played> {
  const network = memoryNetwork();
  const { actors, dispatch } = matchServices(network);
  const match = createActor(matchMachine.provide({ actors }), {
    input: { number: 1, graceMs: 0, rules },
  });
  const game = (): Game => match.getSnapshot().context.game;
  let [refusal, onStep] = ['', (): void => undefined];
  /** As the match has last told the players. */
  let turn = undefined as Player | undefined;
  match.on('dispatch', (event) => {
    dispatch(event);
    for (const line of event.lines) {
      if (line.type === 'ERROR') refusal = line.text;
      else if (line.type === 'TURN') turn = line.player;
      else if (line.type === 'GAME OVER') turn = undefined;
    }
  });
  match.subscribe(() => onStep());
  match.start();

  const ends = { 1: 0, 2: 0 };
  for (const from of PLAYERS) {
    const [near, connection] = await cable(network);
    ends[from] = near;
    network.read(near, { data: (bytes) => entrants[from].hear(bytes), closed: () => undefined });
    match.send({ type: 'sit', from, connection, token: `seat${from}` });
  }
  /** Resolves once the match has taken the line, and what it wrote has arrived. */
  const send = (player: Player, line: ClientLine): Promise<void> =>
    new Promise((resolve) => {
      onStep = resolve;
      network.write(ends[player], formatLines([line]));
    });

  const faults: Partial<Record<Player, string>> = {};
  async function submit(player: Player, moves: Promise<BotMove[]>): Promise<void> {
    try {
      for (const move of await moves) {
        refusal = '';
        await send(player, move);
        if (refusal) throw refused(move, whyNoShip(rules, move) ?? refusal);
      }
    } catch (error) {
      if (!(error instanceof BotFault)) throw error;
      faults[player] = error.message;
    }
  }
  const firstAtFault = (): Player | undefined => PLAYERS.find((player) => player in faults);

  // The greetings are on their way.
  await setImmediate();
  // Both fleets are judged, even after a forfeit, so that the seat does not decide between two faults.
  const fleets = PLAYERS.map((player) => entrants[player].place(viewOf(game(), player)));
  await Promise.allSettled(fleets);
  for (const [index, moves] of fleets.entries()) await submit(index === 0 ? 1 : 2, moves);
  while (turn && !firstAtFault()) await submit(turn, entrants[turn].fire(game(), turn));
  const loser = firstAtFault();
  if (loser) await send(loser, { type: 'RESIGN' });
  for (const player of PLAYERS)
    await entrants[player].rest(viewOf(game(), player), player in faults);
  return { game: game(), faults };
}
