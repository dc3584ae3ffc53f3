// What the overviews and the close-ups show of each machine.

/** All that is chosen by hand. The nesting, the arrows and their labels come from the machine. */
export interface Selection {
  /** By as much of the ends of their paths as tells them apart. */
  readonly states: readonly string[];
  /** The events, guards and targets of the side roads, which only the full chart shows. */
  readonly without: readonly string[];
  /** Guards to show even where their event has only one arrow, because a lesson names them. */
  readonly withGuards?: readonly string[];
}

export const OVERVIEWS: Readonly<Record<string, Selection>> = {
  classic: {
    states: [
      ...['Searching', 'Listening30s', 'Announcing', 'AwaitingConnect'],
      ...['Placing', 'MyTurn', 'TheirTurn', 'GameOver'],
    ],
    without: ['wasStranger', 'isAnnouncedPort', 'hasAnnounced', 'hasHeard', 'portFailed', 'resign'],
  },
  client: {
    states: ['Online', 'Connecting', 'Placing', 'Waiting', 'MyTurn', 'TheirTurn', 'GameOver'],
    without: ['ERROR', 'dropped', 'quit', 'resign', 'isEarlierSeat', 'isFleetSunk'],
  },
  app: {
    states: ['Menu', 'Session', 'Playing', 'Result', 'Session.Reviewing'],
    without: [
      'interrupt',
      'failed',
      'resign',
      'quit',
      'computer',
      'hasLeftArranging',
      'choosesUntimedRematch',
      'isRematchOff',
      'hasGamesLeft',
      'goesBackToMenu',
      'exitsTo',
      'fallsBackToLounge',
      'member',
      'called',
      'toLounge',
      'isLoungeHome',
      'passTime',
      'isMember',
      'back',
      'refereeOpened',
      'isWorthShowing',
    ],
  },
  link: {
    states: ['NoLineEnds', 'NoLineEnds.Idle', 'Pausing', 'LineEnds'],
    without: ['closed', 'hangUp', 'overflowed', 'isCutShort'],
  },
  seat: {
    states: ['Dialling', 'Greeting', 'Seated', 'Pausing'],
    without: ['ERROR', 'WELCOME', 'watches', 'wasSeated'],
  },
  lobby: {
    states: ['Serving', 'OpeningPort', 'Open', 'Quiet', 'Expecting', 'Halted', 'Failed'],
    without: [],
  },
  match: {
    states: ['Seating', 'CollectingBoards', 'Relaying', 'TurnOf1', 'TurnOf2', 'GameOver', 'Ended'],
    without: [
      'halt',
      'reserve',
      'dropped',
      'RESIGN',
      'LEAVE',
      'graceOver',
      'timeUp',
      'disband',
      'spectatorLeft',
      'isTurnOf2',
    ],
  },
};

/**
 * Pictures of a size between an overview and a full chart. The pages show the first that has the
 * active state, and in the playground the latest step's transitions too. So the main roads come first.
 */
export const CLOSE_UPS: Readonly<Partial<Record<string, Readonly<Record<string, Selection>>>>> = {
  classic: {
    search: {
      states: [
        ...['Starting', 'Searching', 'Listening30s', 'Searching.Connecting'],
        ...['Offering.OpeningPort', 'Announcing', 'AwaitingConnect', 'JustAnnounced', 'Listening'],
        ...['Gathering', 'Yielding', 'Offering.Connecting', 'Playing'],
      ],
      without: [
        ...['Hosting', 'Joining', 'wasStranger', 'isAnnouncedPort', 'hasAnnounced', 'portFailed'],
        ...['halfConnectTimeout', 'connectTimeout', 'refused'],
      ],
    },
    game: {
      states: [
        ...['Searching', 'Playing', 'Placing', 'MyTurn', 'Aiming', 'AwaitingAnswer'],
        ...['TheirTurn', 'Answered', 'Closing', 'GameOver'],
      ],
      without: ['wasStranger', 'resign'],
      withGuards: ['isAboutOurShot'],
    },
    retries: {
      states: [
        ...['Playing', 'Placing', 'AwaitingAnswer', 'Starting', 'Searching', 'Listening30s'],
        ...['Searching.Connecting', 'Offering.OpeningPort', 'Listening', 'Offering.Connecting'],
      ],
      without: [
        ...['Hosting', 'Joining', 'Playing', 'MyTurn', 'TheirTurn', 'Announcing'],
        ...['waitOver', 'portFailed'],
      ],
      withGuards: ['wasStranger'],
    },
    failures: {
      states: ['Playing', 'AwaitingAnswer', 'TheirTurn', 'GivingUp', 'Failed'],
      without: ['wasStranger', 'Answered', 'quit', 'giveUp', 'isGridExhausted'],
      withGuards: ['isAboutOurShot', 'isMessage'],
    },
  },
  link: {
    connection: {
      states: [
        'Open',
        'NoLineEnds',
        'NoLineEnds.Idle',
        'Pausing',
        'LineEnds',
        'LineEnds.Idle',
        'Closed',
      ],
      without: ['overflowed', 'Unfinished', 'isPendingGameOver'],
    },
  },
  match: {
    game: {
      states: ['Relaying', 'TurnOf1', 'TurnOf2', 'GameOver', 'Ended'],
      without: ['halt', 'graceOver', 'timeUp'],
    },
    departures: {
      states: ['Seating', 'CollectingBoards', 'Relaying', 'GameOver', 'Ended'],
      without: ['halt', 'timeUp', 'reserve', 'disband', 'spectatorLeft', 'isTurnOf2'],
    },
  },
  client: {
    game: {
      states: [
        ...['Online', 'Connecting', 'Placing', 'Waiting', 'MyTurn', 'Aiming', 'AwaitingAnswer'],
        ...['TheirTurn', 'Revealing', 'GameOver'],
      ],
      without: ['ERROR', 'isEarlierSeat', 'CatchingUp', 'dropped', 'quit', 'nextLine'],
    },
    retries: {
      states: [
        ...['Online', 'Placing', 'Waiting', 'MyTurn', 'Aiming', 'AwaitingAnswer'],
        ...['CatchingUp', 'TheirTurn'],
      ],
      without: [],
    },
    departures: {
      states: ['Online', 'Connecting', 'Leaving', 'Revealing', 'GameOver', 'Left'],
      without: ['RULES', 'SEAT', 'resign'],
    },
    failures: {
      states: ['Online', 'AwaitingAnswer', 'Failed'],
      without: ['RULES', 'SEAT', 'TURN', 'Aiming', 'Revealing', 'Leaving', 'giveUp'],
    },
  },
  seat: {
    connection: {
      states: ['Dialling', 'Greeting', 'Seated', 'NoHeartbeat', 'Pausing'],
      without: ['WELCOME', 'watches', 'canPing', 'isOurOwnDoing'],
    },
  },
};
