import {
  assign,
  enqueueActions,
  fromCallback,
  sendTo,
  setup,
  type DoneActorEvent,
  type SnapshotFrom,
} from 'xstate';
import { required } from '../../game/result.js';
import { MINI } from '../../game/rules.js';
import { count } from '../../game/text.js';
import { withoutLastGrapheme } from '../../game/text.js';
import { MAX_CHAT_CHARACTERS, shortened } from '../../protocol/peer-text.js';
import { as, says } from '../events.js';
import { failure, type Failure } from '../failure.js';
import type { MiniInput } from '../mini/context.js';
import { miniMachine, miniView } from '../mini/machine.js';
import type { SuspensionEvent } from '../mini/seat.js';
import { newPlayer } from '../player/context.js';
import { chosenOffer } from '../player/offers.js';
import {
  playerView,
  type Advert,
  type Arrangement,
  type GameResult,
  type Offer,
  type View,
} from '../player/view.js';
import {
  unprovided,
  type CaptainService,
  type Endpoint,
  type Order,
  type Service,
} from '../services.js';
import { timekeeper } from '../timekeeper.js';
import { withSighting, type BrowserEvent } from './referees.js';

/** With no referee found in this time, the player is told how to come by one. */
export const BROWSE_HINT_MS = 3000;
/** The first referee is joined unless a second is found this soon. */
export const BROWSE_GATHER_MS = 1000;

/**
 * Keeps a seat's token where a later run finds it. It starts by reporting the token of an earlier
 * run that was killed, or null.
 */
export type KeeperService = Service<
  Endpoint,
  { readonly type: 'keep'; readonly token: string | null }
>;
export interface KeeperEvent {
  readonly type: 'claimed';
  readonly token: string | null;
}

export interface SittingInput {
  /** With none, one is sought on the LAN. */
  readonly referee: Endpoint | null;
  readonly game: Pick<
    MiniInput,
    'room' | 'name' | 'pings' | 'watches' | 'rulebook' | 'arranges' | 'isSolo' | 'carriesOn'
  >;
  /** Every fleet is drawn from this. With none, the captain places them. */
  readonly seed?: number;
  /** Until so many are played, a rematch is taken up unasked. */
  readonly games: number;
  readonly offers: readonly Offer[];
  /** For the screen. `addresses` are those of a referee in this process. */
  readonly isAuto: boolean;
  readonly rival?: string;
  readonly addresses?: readonly string[];
}

export interface SittingContext extends SittingInput {
  readonly referees: readonly Advert[];
  readonly token: string | null;
  /** The rematch that this game takes up, and the one that it has been offered. */
  readonly rematch: string | null;
  readonly offer: string | null;
  readonly results: readonly GameResult[];
  readonly arrangement: Arrangement | null;
  /** Null unless a message is open. */
  readonly draft: string | null;
  /** What the player chose after the last game. */
  readonly choice?: Offer | 'quit';
  /** The latest of the running game, and the last of the one before. */
  readonly view: View;
  readonly lastView: View | null;
  readonly failure: Failure | null;
}

type SittingEvent =
  | Order
  | BrowserEvent
  | KeeperEvent
  | SuspensionEvent
  | { readonly type: 'compose' }
  | { readonly type: 'quit' }
  | { readonly type: 'xstate.snapshot.mini'; readonly snapshot: SnapshotFrom<typeof miniMachine> }
  | (DoneActorEvent<Failure | null> & { readonly type: 'xstate.done.actor.mini' });

export function blankView(): View {
  return playerView(newPlayer(MINI), [], { host: '', port: 0 });
}

function chosen({ referees }: SittingContext, event: SittingEvent): Advert | undefined {
  return referees.find((_, index) => says(event, [`${index + 1}`]));
}

/** A rematch takes the referee's offer too. */
export function offersOf({ offers, offer }: SittingContext): Offer[] {
  return offers.filter((one) => one !== 'rematch' || offer !== null);
}

/** After these the referee still holds the seat, so another run can take it up. */
const RESUMABLE = ['NO_INPUT', 'NO_FLEET', 'NO_ANSWER', 'NO_REFEREE', 'LOST'];

export const sittingSetup = setup({
  types: {} as {
    context: SittingContext;
    events: SittingEvent;
    input: SittingInput;
    output: Failure | null;
    tags: 'browsing' | 'alone' | 'choosingReferee' | 'composing' | 'offersRematch';
  },
  actors: {
    browser: unprovided<Service>(),
    keeper: fromCallback(({ sendBack }) =>
      sendBack({ type: 'claimed', token: null }),
    ) as KeeperService,
    captain: unprovided<CaptainService>(),
    game: miniMachine,
    timekeeper,
  },
  delays: { hintTime: BROWSE_HINT_MS, gatherTime: BROWSE_GATHER_MS },
  guards: {
    hasReferee: ({ context }) => context.referee !== null,
    hasFound: ({ context }, referees: 'none' | 'one' | 'any') =>
      referees === 'any'
        ? context.referees.length > 0
        : context.referees.length === Number(referees === 'one'),
    saysQuit: ({ event }) => says(event, ['q', 'quit']),
    namesReferee: ({ context, event }) => chosen(context, event) !== undefined,
    isPlayer: ({ context }) => !context.game.watches,
    isRematchOff: ({ context: { rematch, view }, event }) =>
      rematch !== null &&
      !view.table?.turn &&
      ['REFUSED', 'NO_REFEREE', 'LOST'].includes(
        as(event, 'xstate.done.actor.mini').output?.code ?? '',
      ),
    isFinished: ({ context: { view, failure } }) =>
      !failure && view.ending !== null && view.helm.question?.kind !== 'quit',
    hasDraft: ({ context }) => context.draft !== null,
    hasGamesLeft: ({ context }) => context.offer !== null && context.results.length < context.games,
    hasOffers: ({ context }) => offersOf(context).length > 0,
    wantsRematch: ({ context, event }) => chosenOffer(event, offersOf(context)) === 'rematch',
    makesChoice: ({ context, event }) => chosenOffer(event, offersOf(context)) !== undefined,
  },
  actions: {
    listReferees: assign({
      referees: ({ context, event }) => withSighting(context.referees, as(event, 'found', 'gone')),
    }),
    takeReferee: assign(({ context, event }) => {
      const { host, port } = chosen(context, event) ?? required(context.referees[0]);
      return { referee: { host, port } };
    }),
    refuseChoice: assign(({ context: { view, referees } }) => {
      const reason = `Type a number from 1 to ${referees.length}.`;
      return { view: { ...view, notice: { kind: 'refused', reason } } } as const;
    }),
    noteChoice: assign({ choice: ({ context, event }) => chosenOffer(event, offersOf(context)) }),
    /** Provided where a program plays my side, and learns from each game. */
    debrief: () => undefined,
    noteNoChoice: assign(({ context }) => {
      const found = count(context.referees.length, 'referee');
      return {
        failure: failure(
          'NO_CHOICE',
          `The input ended before one of ${found} was chosen. Give its address.`,
        ),
      };
    }),
    takeToken: assign({ token: ({ event }) => as(event, 'claimed').token }),

    showGame: enqueueActions(({ context, event, enqueue }) => {
      const { snapshot } = as(event, 'xstate.snapshot.mini');
      const { offer, arrangement, token = null } = snapshot.context;
      const view = miniView(snapshot);
      enqueue.assign({
        view,
        offer,
        token,
        arrangement: snapshot.hasTag('arranging') ? arrangement : null,
      });
      if (token !== context.token) enqueue.sendTo('keeper', { type: 'keep', token });
    }),
    tellGame: sendTo('mini', ({ event }) => event),
    closeGame: enqueueActions(({ context: { view, results }, event, enqueue }) => {
      const { output } = as(event, 'xstate.done.actor.mini');
      const { ending, player, theirs } = view;
      const phase = output ? 'failed' : ending ? 'over' : 'left';
      const result = {
        won: ending?.winner === player,
        shots: theirs.shots.length,
        hardShots: null,
      };
      enqueue.assign({
        view: view.isPlaying ? { ...view, phase, failure: output } : view,
        results: ending ? [...results, result] : results,
        arrangement: null,
        token: null,
        failure: output,
      });
      if (!RESUMABLE.includes(output?.code ?? ''))
        enqueue.sendTo('keeper', { type: 'keep', token: null });
    }),
    acceptRematch: assign(({ context }) => ({
      rematch: context.offer,
      offer: null,
      lastView: context.view,
    })),
    noteNoRematch: enqueueActions(({ context, enqueue }) => {
      const view = { ...required(context.lastView), notice: { kind: 'noRematch' } } as const;
      enqueue.assign({ view, arrangement: null, offer: null, token: null });
      enqueue.sendTo('keeper', { type: 'keep', token: null });
    }),

    openDraft: assign({ draft: '' }),
    clearDraft: assign({ draft: null }),
    type: assign(({ context, event }) => ({
      draft: shortened(
        required(context.draft) + ('text' in event ? event.text : ' '),
        MAX_CHAT_CHARACTERS,
      ),
    })),
    erase: assign({ draft: ({ context }) => withoutLastGrapheme(required(context.draft)) }),
    sendDraft: enqueueActions(({ context: { draft }, enqueue }) => {
      if (draft?.trim()) enqueue.sendTo('mini', { type: 'say', text: draft });
    }),
  },
});
