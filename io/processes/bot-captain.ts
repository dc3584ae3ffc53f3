// A bot as a captain: it is told the game as a referee would tell it, whatever the real wire is.
import type { Captain } from '../../game/captain.js';
import type { Cell } from '../../game/cell.js';
import {
  openVolley,
  otherPlayer,
  shotsDue,
  type Game,
  type GameView,
  type Player,
} from '../../game/game.js';
import { required } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { checkFullFleet, type Fleet } from '../../game/ship.js';
import { firedTexts, formatLines, readShipFields, shipFrom } from '../../protocol/refereed.js';
import { endingLines, retelling } from '../../protocol/telling.js';
import { illegal, refused, whyNoShip } from './bot-mistakes.js';
import { BotFault, type Bot } from './bot.js';

async function fleetOf(bot: Bot, rules: Rules): Promise<Fleet> {
  const ships = (await bot.answer(rules)).map((move) => {
    const fields = move.type === 'PLACE' ? readShipFields(move.cells) : undefined;
    const ship = fields && shipFrom(rules, fields);
    if (ship) return ship;
    throw illegal(
      move,
      `which is no ship of these rules. ${whyNoShip(rules, move) ?? 'A PLACE was due'}`,
    );
  });
  const fleet = checkFullFleet(rules, ships);
  if (!fleet.ok) throw new BotFault(`placed badly: ${fleet.reason.replace(/\.$/, '')}`);
  if (new Set(ships.map(({ name }) => name)).size < ships.length)
    throw new BotFault('placed one ship twice');
  return ships;
}

async function volleyOf(
  bot: Bot,
  { rules, theirs }: GameView,
  shots: number,
): Promise<readonly Cell[]> {
  const move = required((await bot.answer())[0]);
  if (move.type !== 'FIRE') throw illegal(move, 'but a shot was due');
  const texts = firedTexts(rules, move.cell);
  if (texts.length !== shots) throw illegal(move, `but ${shots} cells were due`);
  const volley = openVolley(rules, theirs.shots, texts);
  if (volley.ok) return volley.value;
  throw refused(move, volley.reason);
}

/** The game from the seat that the bot was given, which a search may since have changed. */
function gameFor(seat: Player, { rules, player, theirs, moves, ending }: GameView): Game {
  const as = (who: Player): Player => (who === player ? seat : otherPlayer(seat));
  return {
    rules,
    fleets: { 1: null, 2: null, [otherPlayer(seat)]: theirs.fleet },
    moves: moves.map(({ by, shot }) => ({ by: as(by), shot })),
    verdict: ending && { ...ending, winner: as(ending.winner) },
  };
}

interface Seat {
  readonly player: Player;
  readonly fleet: Promise<Fleet>;
  /** The answer to the latest `TURN`, and how many moves came before it. */
  turn?: { readonly moves: number; readonly volley: Promise<readonly Cell[]> };
}

/** A machine may ask twice for one move, as after a drop, but the bot is asked only once. */
export function botCaptain(bot: Bot): Captain {
  let seat: Seat | undefined;
  function sit(rules: Rules, player: Player): Seat {
    if (seat) return seat;
    bot.hear(
      formatLines([
        { type: 'RULES', rules: rules.name },
        { type: 'SEAT', player, token: 'bot' },
      ]),
    );
    return (seat = { player, fleet: fleetOf(bot, rules) });
  }
  function tell({ player, turn }: Seat, view: GameView): Game {
    const game = gameFor(player, view);
    bot.hear(
      formatLines([
        ...retelling(game, turn?.moves ?? 0, turn !== undefined),
        ...endingLines(game, player),
      ]),
    );
    return game;
  }

  return {
    place: (rules, player = 1) => sit(rules, player).fleet,
    async aim(view, named) {
      // Where somebody else has placed the fleet, the bot's own is read and put aside.
      const mine = sit(view.rules, view.player);
      await mine.fleet;
      if (mine.turn?.moves !== view.moves.length) {
        const shots = shotsDue(tell(mine, view), mine.player);
        mine.turn = { moves: view.moves.length, volley: volleyOf(bot, view, shots) };
      }
      return required((await mine.turn.volley)[named.length]);
    },
    learn(view) {
      if (!seat) return;
      tell(seat, view);
      bot.flush();
      seat = undefined;
    },
  };
}
