// What `battleship-mini`, `play`, `watch` and a refereed `solo` share.
import type { Captain } from '../game/captain.js';
import type { Fleet } from '../game/ship.js';
import { printable } from '../game/text.js';
import { miniServices } from '../io/network/mini-services.js';
import { causeOf } from '../machines/failure.js';
import { miniMachine } from '../machines/mini/machine.js';
import { arrangeMachine } from '../machines/player/arrange.js';
import { captainService } from '../machines/player/captain.js';
import type { View } from '../machines/player/view.js';
import type { Endpoint } from '../machines/services.js';
import { sittingMachine, sittingView } from '../machines/sitting/machine.js';
import type { KeeperService, SittingInput } from '../machines/sitting/setup.js';
import { isRoomName, MINI_ERRORS } from '../protocol/mini-errors.js';
import { fitsIn, harmless, MAX_NAME_CHARACTERS } from '../protocol/peer-text.js';
import { cueOf } from '../render/cues.js';
import { sequelOf } from './after-game.js';
import { UsageError } from './arguments.js';
import { warnAtExit, type Outcome } from './main.js';
import { openScribe } from './scribe.js';
import { stage, type Play } from './stage.js';
import type { Watchers } from './watchers.js';

/** Where the referee is. Only one in this process has to be closed. */
export interface Venue {
  /** With none, one is sought on the LAN. */
  readonly referee: Endpoint | null;
  readonly addresses?: readonly string[];
  /** It throws the computer's failure, if that is what ended the game. */
  readonly close?: () => void;
  /** In a solo game, for its record. */
  readonly rivalFleet?: () => Fleet;
}

export interface Visit extends Pick<Play<typeof sittingMachine, View>, 'frame' | 'speak'> {
  readonly venue: Venue;
  readonly input: Pick<SittingInput, 'game' | 'seed' | 'rival' | 'offers'> & {
    readonly games?: number;
  };
  /** The program that plays my side, if one does. */
  readonly auto?: Captain;
  /** What was typed. A killed client gets its seat back only by the same command. */
  readonly flags: Play<typeof sittingMachine, View>['flags'] & { readonly 'no-save'?: boolean };
  readonly record?: Parameters<typeof openScribe>[0];
  readonly watchers: Watchers;
}

/** These change nothing about who is playing. */
const IDLE_FLAGS = ['plain', 'inspect', 'trace', 'no-bell', 'no-save'];

export function parseRoom(room = ''): string {
  if (isRoomName(room)) return room;
  throw new UsageError(MINI_ERRORS.BAD_ROOM.text);
}

export function parseName(text = ''): string {
  if (fitsIn(harmless(text), MAX_NAME_CHARACTERS)) return harmless(text);
  throw new UsageError(`--name is at most ${MAX_NAME_CHARACTERS} characters.`);
}

async function keeperFor({ flags, input }: Pick<Visit, 'flags' | 'input'>): Promise<KeeperService> {
  const { seatKeeper } = await import('../io/files/seat-keeper.js');
  const command = Object.entries(flags).filter(([name]) => !IDLE_FLAGS.includes(name));
  return seatKeeper([command.sort(), input.game.rulebook?.length], (folder, code) =>
    warnAtExit(`Warning: the seat could not be kept in ${printable(folder)}: ${causeOf(code)}.`),
  );
}

export async function sit({ venue, input, auto, record, ...visit }: Visit): Promise<Outcome> {
  const { referee, addresses, close } = venue;
  const { flags, watchers } = visit;
  const { arranges, watches } = input.game;
  const services = {
    ...(!referee && { browser: (await import('../io/network/dns-sd.js')).browserService }),
    ...(!close && !watches && { keeper: await keeperFor({ flags, input }) }),
  };
  const isPerson = !auto && !watches;
  const scribe = isPerson && !flags['no-save'] ? openScribe(record) : undefined;

  return stage({
    ...visit,
    machine(person) {
      const captain = auto ? captainService(auto, person, arranges ? ['shot'] : undefined) : person;
      const arrange = arrangeMachine.provide({ actors: { captain: person } });
      const game = miniMachine.provide({
        actors: { ...miniServices(watchers.network).actors, captain, arrange },
      });
      return sittingMachine.provide({
        actors: { ...services, captain: person, game },
        actions: { debrief: ({ context: { view } }) => view.ending && auto?.learn?.(view) },
      });
    },
    options: {
      id: 'sitting',
      input: {
        ...input,
        referee,
        addresses,
        // A referee in this process is suspended with it.
        game: { ...input.game, pings: !close, isSolo: input.rival !== undefined },
        games: input.games ?? 1,
        isAuto: auto !== undefined,
      },
    },
    view: sittingView,
    cue: cueOf,
    keep: (view, { context: { token } }) => token && scribe?.(token, view, venue.rivalFleet?.()),
    sequel: ({ context }) => sequelOf(context.choice, context.view, flags),
    readsLines: isPerson || !referee || arranges === true,
  }).finally(close);
}
