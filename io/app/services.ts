// The application's chart, with the services that its surroundings provide.
import { fromCallback } from 'xstate';
import { turnsOf } from '../../game/coach.js';
import { endingOf, newGame, play, shotsBy, withFleet, type Game } from '../../game/game.js';
import { isPlausible } from '../../game/plausibility.js';
import { seededRandom } from '../../game/random.js';
import { STRATEGIES } from '../../game/strategies/levels.js';
import { computerMachine } from '../../machines/app/computer.js';
import { finderMachine } from '../../machines/app/finder.js';
import { appMachine } from '../../machines/app/machine.js';
import { menuMachine } from '../../machines/app/menu.js';
import { reviewMachine, type CoachService } from '../../machines/app/review.js';
import type {
  KeptGameService,
  PlausibilityService,
  ReferenceService,
} from '../../machines/app/services.js';
import { peerMachine } from '../../machines/classic/machine.js';
import { clientMachine } from '../../machines/client/machine.js';
import { memberMachine } from '../../machines/client/member.js';
import type { TokenStoreService } from '../../machines/client/token-store.js';
import { arrangeMachine } from '../../machines/input/arrange.js';
import type { KeyboardService } from '../../machines/input/keys.js';
import { loungeInputMachine } from '../../machines/input/lounge.js';
import { inputMachine } from '../../machines/input/machine.js';
import { unprovided, type Service } from '../../machines/services.js';
import { rememberedTurn } from '../../render/coach.js';
import { reviewSteps } from '../../render/review.js';
import { classicServices, udpService } from '../network/classic-services.js';
import { onEveryInterface } from '../network/every-interface.js';
import { miniServices } from '../network/mini-services.js';
import type { Network } from '../network/network.js';
import { refereeService } from './own-referee.js';
import { programService } from './program.js';
import { AT_ONCE, type Outside, type Pace } from './surroundings.js';
import type { KeptToken, Store } from './store.js';

function keptGameService(store: Store): KeptGameService {
  return fromCallback(({ input: start, sendBack }) => {
    const isReview = start.at === 'keptGame';
    const found = isReview ? store.game(start.id) : store.unfinished(start.id);
    if (found.ok) sendBack({ type: isReview ? 'foundGame' : 'foundUnfinished', game: found.value });
    else sendBack({ type: 'failed', failure: { code: found.code, reason: found.reason } });
  });
}

function tokenStoreService(store: Store): TokenStoreService {
  return fromCallback(({ input: key, receive, sendBack }) => {
    if (!key) return;
    let seat: KeptToken | undefined;
    receive(({ token }) => seat?.keep(token));
    void store.claimSeat(key).then((claimed) => {
      seat = claimed;
      sendBack({ type: 'claimed', token: claimed.token });
    });
  });
}

const plausibility: PlausibilityService = fromCallback(({ receive, sendBack }) => {
  let isFoundOut = false;
  receive(({ shots }) => {
    if (isFoundOut || isPlausible(shots)) return;
    isFoundOut = true;
    sendBack({ type: 'implausible' });
  });
});

/** One shot at a time, so that keys are read meanwhile and it can be cancelled. */
function referenceService(pace: Pace = setImmediate): ReferenceService {
  return fromCallback(({ input: { rules, fleet, seeds }, sendBack }) => {
    const random = seededRandom(...seeds);
    let isWanted = true;
    function fire(game: Game): void {
      if (!isWanted) return;
      const shots = shotsBy(game, 1);
      if (endingOf(game)) sendBack({ type: 'referenceShots', shots: shots.length });
      else pace(() => fire(play(game, 1, STRATEGIES.hard(shots, random))));
    }
    if (fleet) fire(withFleet(newGame(rules), 2, fleet));
    else sendBack({ type: 'referenceShots', shots: null });
    return () => (isWanted = false);
  });
}

/** A game can take half a second, so where the thread is shared, each turn is a job of its own. */
function coachService(pace: Pace = AT_ONCE): CoachService {
  return fromCallback(({ input: games, sendBack }) => {
    for (const { game, player } of games)
      for (const turn of turnsOf(game, player)) pace(() => rememberedTurn(game.rules, turn));
    pace(() => sendBack({ type: 'coached', steps: reviewSteps(games) }));
  });
}

/** The two protocol charts on a network. No captain is provided: their parent gives the orders. */
function protocolsOn(network: Network): { peer: typeof peerMachine; client: typeof clientMachine } {
  return {
    peer: peerMachine.provide(classicServices(onEveryInterface(network))),
    client: clientMachine.provide(miniServices(network)),
  };
}

/** A bot's own messages go to `log`. */
export function appOn(
  surroundings: Outside,
  keyboard: KeyboardService,
  log: (line: string) => void,
): typeof appMachine {
  const { network, store, watchers, server, pace } = surroundings;
  const browser = surroundings.browser ?? unprovided<Service>();
  // Only the player's own traffic is watched, and not the computer's or the referee's.
  const watched = watchers?.network ?? network;
  const protocols = protocolsOn(network);
  const program = programService(store, log, pace);
  const history: Service = fromCallback(({ sendBack }) =>
    sendBack({ type: 'listed', history: store.history() }),
  );
  const tokenStore = tokenStoreService(store);
  const { seat } = miniServices(watched).actors;
  return appMachine.provide({
    actors: {
      ...(watchers ? protocolsOn(watched) : protocols),
      input: inputMachine.provide({ actors: { keyboard } }),
      loungeInput: loungeInputMachine.provide({ actors: { keyboard } }),
      member: memberMachine.provide({ actors: { seat, tokenStore } }),
      arrange: arrangeMachine.provide({ actors: { keyboard } }),
      menu: menuMachine.provide({ actors: { keyboard, history } }),
      finder: finderMachine.provide({ actors: { keyboard, browser } }),
      review: reviewMachine.provide({
        actors: { keyboard, coach: coachService(pace) },
      }),
      computer: computerMachine.provide({ actors: { ...protocols, program } }),
      udp: udpService(watched),
      program,
      referee: refereeService(surroundings),
      ...(server && { server }),
      browser,
      tokenStore,
      keptGame: keptGameService(store),
      plausibility,
      reference: referenceService(pace),
    },
  });
}
