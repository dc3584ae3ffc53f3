import { assign, emit, setup } from 'xstate';
import { as } from '../../events.js';
import type { LobbyContext } from '../../referee/lobby-context.js';

/** An empty referee waits this long, which covers the pause between two games of a series. */
export const LINGER_MS = 5000;
/** The host's own connections close at about the time that it says goodbye. */
export const GOODBYE_MS = 300;

/** Whom a referee stays for. */
export interface Occupancy {
  /** The people in the lounge, with those whose place is held. */
  readonly names: readonly string[];
  /** The matches in which a seat is taken or held. */
  readonly games: number;
}

export function occupancyOf({ attendance, bookings }: LobbyContext): Occupancy {
  return {
    names: attendance,
    games: bookings.filter(({ freeSeats }) => freeSeats.length < 2).length,
  };
}

interface CaretakerContext extends Occupancy {
  readonly hosts: number;
}

type CaretakerEvent =
  | ({ readonly type: 'occupancy' } & Occupancy)
  | { readonly type: 'hostCame' | 'hostLost' | 'hostLeaves' };

/** It runs in the referee's process, beside the lobby, which is halted when this chart is done. */
export const caretakerMachine = setup({
  types: {} as {
    context: CaretakerContext;
    events: CaretakerEvent;
    emitted: { type: 'staying' } & Occupancy;
  },
  delays: { lingerTime: LINGER_MS, goodbyeTime: GOODBYE_MS },
  guards: {
    isUnused: ({ context: { names, games, hosts } }) => names.length + games + hosts === 0,
    isUsed: ({ context: { names, games, hosts } }) => names.length + games + hosts > 0,
  },
  actions: {
    takeOccupancy: assign(({ event }) => {
      const { names, games } = as(event, 'occupancy');
      return { names, games };
    }),
    countHost: assign(({ context }, by: number) => ({ hosts: context.hosts + by })),
    reportStaying: emit(({ context: { names, games } }) => ({ type: 'staying', names, games })),
  },
}).createMachine({
  id: 'caretaker',
  description: 'Decides how long a referee lives that `lounge` or `play --serve` has started.',
  context: { names: [], games: 0, hosts: 0 },
  initial: 'Empty',
  on: {
    occupancy: { description: 'Somebody has come or gone.', actions: 'takeOccupancy' },
    hostCame: {
      description: 'The program that started the referee is there, which keeps it open.',
      actions: { type: 'countHost', params: 1 },
    },
    hostLost: {
      description: 'That program was killed, and may come back.',
      actions: { type: 'countHost', params: -1 },
    },
    hostLeaves: {
      description: 'That program is ending, and waits to hear whether the referee stays.',
      actions: { type: 'countHost', params: -1 },
      target: '.SeeingHostOff',
    },
  },
  states: {
    Empty: {
      description: 'Nobody is in the lounge or in a game, and no host is there.',
      always: { description: 'Somebody has come.', guard: 'isUsed', target: 'Open' },
      after: { lingerTime: { description: 'Nobody has come in 5 s.', target: 'Closed' } },
    },
    Open: {
      description: 'The referee stays for its host, its lounge or its games.',
      always: { description: 'The last one has gone.', guard: 'isUnused', target: 'Empty' },
    },
    SeeingHostOff: {
      description: "The host's own seat and place may take a moment to go.",
      always: {
        description: "Nobody else is here, so the port is free before the host's command ends.",
        guard: 'isUnused',
        target: 'Closed',
      },
      after: {
        goodbyeTime: {
          description: 'Others are here, and the host is told who.',
          actions: 'reportStaying',
          target: 'Open',
        },
      },
    },
    Closed: { description: 'The referee halts.', type: 'final' },
  },
});
