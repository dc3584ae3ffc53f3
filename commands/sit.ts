// What `battleship-mini`, `play`, `watch` and a refereed `solo` share.
import type { Captain } from '../game/captain.js';
import { printable } from '../game/text.js';
import { miniServices } from '../io/network/mini-services.js';
import { causeOf } from '../machines/failure.js';
import { miniMachine } from '../machines/mini/machine.js';
import { arrangeMachine } from '../machines/player/arrange.js';
import { captainService } from '../machines/player/captain.js';
import type { View } from '../machines/player/view.js';
import type { Endpoint } from '../machines/services.js';
import { sittingMachine, sittingView } from '../machines/sitting/machine.js';
import type { SittingInput } from '../machines/sitting/setup.js';
import { isRoomName, MINI_ERRORS } from '../protocol/mini-errors.js';
import { fitsIn, harmless, MAX_NAME_CHARACTERS } from '../protocol/peer-text.js';
import { UsageError } from './arguments.js';
import { canUseTerminal, stage, type Play } from './stage.js';
import type { Watchers } from './watchers.js';

/** Where the referee is. Only one in this process has to be closed. */
export interface Venue {
  /** With none, one is sought on the LAN. */
  readonly referee: Endpoint | null;
  readonly addresses?: readonly string[];
  readonly close?: () => void;
}

export interface Visit extends Pick<Play<typeof sittingMachine, View>, 'frame' | 'speak'> {
  readonly venue: Venue;
  readonly input: Pick<SittingInput, 'game' | 'seed' | 'rivalLevel'> & { readonly games?: number };
  /** The computer, where it plays my side. */
  readonly auto?: Captain;
  /** What was typed. A killed client gets its seat back only by the same command. */
  readonly command: {
    readonly plain?: boolean;
    readonly inspect?: boolean;
    readonly trace?: string;
  };
  readonly offersRematch?: boolean;
  readonly watchers: Watchers;
}

export function parseRoom(room = ''): string {
  if (isRoomName(room)) return room;
  throw new UsageError(MINI_ERRORS.BAD_ROOM.text);
}

export function parseName(text = ''): string {
  if (fitsIn(harmless(text), MAX_NAME_CHARACTERS)) return harmless(text);
  throw new UsageError(`--name is at most ${MAX_NAME_CHARACTERS} characters.`);
}

export async function sit({
  venue,
  input,
  auto,
  command,
  watchers,
  ...visit
}: Visit): Promise<number> {
  const { referee, addresses, close } = venue;
  const { arranges, watches } = input.game;
  const { offersRematch = true } = visit;
  let warning: string | undefined;
  const warn = (folder: string, code: string): void => {
    warning = `Warning: the seat could not be kept in ${printable(folder)}: ${causeOf(code)}.`;
  };
  const identity = Object.entries(command).filter(
    ([name]) => !['plain', 'inspect', 'trace'].includes(name),
  );
  const services = {
    ...(!referee && { browser: (await import('../io/network/dns-sd.js')).browserService }),
    ...(!close &&
      !watches && {
        keeper: (await import('../io/files/seat-keeper.js')).seatKeeper(identity.sort(), warn),
      }),
  };

  return stage({
    ...visit,
    machine(person) {
      const captain = auto ? captainService(auto, person, arranges ? ['shot'] : undefined) : person;
      const arrange = arrangeMachine.provide({ actors: { captain: person } });
      const game = miniMachine.provide({
        actors: { ...miniServices(watchers.network).actors, captain, arrange },
      });
      return sittingMachine.provide({ actors: { ...services, captain: person, game } });
    },
    options: {
      id: 'sitting',
      input: {
        ...input,
        referee,
        addresses,
        // A referee in this process is suspended with it.
        game: { ...input.game, pings: !close },
        games: input.games ?? 1,
        offersRematch: offersRematch && !auto && process.stdin.isTTY && process.stdout.isTTY,
        isAuto: auto !== undefined,
      },
    },
    view: sittingView,
    usesTerminal: canUseTerminal(command.plain),
    readsLines: !referee || arranges === true || !(auto ?? watches),
    watchers,
  }).finally(() => {
    close?.();
    if (warning) console.error(warning);
  });
}
