import { EVERY_ADDRESS } from '../services.js';
import { classicSetup, type ClassicState } from './setup.js';

const waitOver = { description: 'None of it is left.', actions: 'endWait', reenter: true } as const;
const nextHost = { guard: 'hasHeard', target: 'Connecting', reenter: true } as const;

/** `Connecting` is the same with or without a port of our own open, but for where it goes back to. */
function connecting(back: string): ClassicState {
  const onward = [
    { ...nextHost, description: 'Try the next host that was heard.' },
    { description: 'Go on with the wait, which does not start over.', target: back },
  ];
  return classicSetup.createStateConfig({
    description: 'Opening a TCP connection to a host that announced.',
    tags: 'dialling',
    entry: 'takeNextHost',
    invoke: { src: 'dial', input: ({ context }) => context.peer },
    on: { refused: onward },
    after: {
      halfConnectTimeout: { ...nextHost, description: 'A slow host does not hold up another.' },
      connectTimeout: onward,
    },
  });
}

const offering = classicSetup.createStateConfig({
  description: 'A TCP port is open for an opponent to connect to.',
  invoke: {
    src: 'port',
    input: ({ context }) => ({ host: EVERY_ADDRESS, port: context.gamePort }),
  },
  initial: 'OpeningPort',
  on: {
    portFailed: [
      {
        description: 'The port is busy: skip it.',
        guard: 'canTryNextPort',
        actions: 'takeNextPort',
        target: 'Offering',
        reenter: true,
      },
      { description: 'No port can be opened.', actions: 'noteFailure', target: '#classic.Failed' },
    ],
  },
  states: {
    OpeningPort: {
      description: 'Waiting for the system to grant the port.',
      tags: 'openingPort',
      on: {
        portOpened: [
          {
            description: 'Back from a stranger on the same port, so the announcement still holds.',
            guard: 'isAnnouncedPort',
            actions: 'notePort',
            target: 'AwaitingConnect',
          },
          {
            description: 'Nobody knows of this port yet.',
            actions: 'notePort',
            target: 'Announcing',
          },
        ],
      },
    },
    Announcing: {
      description: 'The announcement is on its way. One that is heard now may have crossed it.',
      tags: 'announced',
      entry: ['startWait', 'announce'],
      always: { description: 'Announcements crossed.', guard: 'hasHeard', target: 'Gathering' },
      after: { crossingTime: { description: 'Nothing crossed it.', target: 'AwaitingConnect' } },
    },
    AwaitingConnect: {
      description: 'Listening again, with the port still open.',
      tags: 'announced',
      always: { description: 'Someone else announced.', guard: 'hasHeard', target: 'Connecting' },
      on: { waitOver: { ...waitOver, target: 'AwaitingConnect' } },
      after: { restOfWait: { description: 'Nobody came.', target: 'Announcing' } },
    },
    Gathering: {
      description: 'Collecting the announcements that crossed, to rank them by port and address.',
      tags: 'settlingTie',
      after: {
        gatherTime: [
          {
            description: 'Ranked second, fourth and so on: connect to the one ranked before.',
            guard: 'connectsInTie',
            actions: 'putPartnerFirst',
            target: 'Connecting',
          },
          { description: 'Ranked first, third and so on.', target: 'Yielding' },
        ],
      },
    },
    Yielding: {
      description: 'Leaving the connecting to the other client.',
      tags: 'settlingTie',
      after: {
        yieldTime: {
          description: 'It knows no tie-break, or did not hear us.',
          target: 'Connecting',
        },
      },
    },
    Connecting: connecting('AwaitingConnect'),
  },
});

/** Finding an opponent by UDP broadcast. */
export const searching = classicSetup.createStateConfig({
  description: 'Looking for an opponent by UDP broadcast.',
  tags: 'meeting',
  invoke: { id: 'udp', src: 'udp', input: ({ context }) => context.meeting },
  initial: 'Listening30s',
  on: {
    'NEW PLAYER': [
      { description: 'A client hears itself.', guard: 'isOwnAnnouncement', actions: 'noteOwnHost' },
      { description: 'Note the host, to connect to it.', actions: 'rememberHost' },
    ],
    accepted: { description: 'We are Player 1.', target: 'Playing' },
    connected: { description: 'We are Player 2.', target: 'Playing' },
    unsent: { description: 'The link is down. Say so, and search on.', actions: 'noteOffline' },
    udpFailed: {
      description: 'The UDP port cannot be used.',
      actions: 'noteFailure',
      target: 'Failed',
    },
  },
  states: {
    Listening30s: {
      description: 'Listening in silence for an announcement.',
      tags: 'listening',
      always: [
        {
          description: 'Back from a stranger: reopen the port.',
          guard: 'hasAnnounced',
          target: 'Offering',
        },
        { description: 'Someone announced.', guard: 'hasHeard', target: 'Connecting' },
      ],
      on: { waitOver: { ...waitOver, target: 'Listening30s' } },
      after: { restOfWait: { description: 'Nobody announced.', target: 'Offering' } },
    },
    Connecting: connecting('Listening30s'),
    Offering: offering,
  },
});
