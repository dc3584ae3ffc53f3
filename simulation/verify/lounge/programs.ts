// How a referee with a lounge, and a person who visits it, are built and given their services.
import { createActor, type Actor, type SnapshotFrom } from 'xstate';
import { MINI } from '../../../game/rules.js';
import { miniServices } from '../../../io/network/mini-services.js';
import type { Cancel } from '../../../io/network/network.js';
import type { memberMachine } from '../../../machines/client/member.js';
import type { loungeMachine } from '../../../machines/referee/lounge.js';
import type { Challenge } from '../../../protocol/lounge.js';
import type { ClientLine } from '../../../protocol/refereed.js';
import type { Beliefs, Outcome, Program } from '../local-state.js';
import { REFEREE, referee, SCREEN_FIELDS, type Machines } from '../programs.js';
import type { Sandbox } from '../sandbox.js';

type Member = Actor<typeof memberMachine>;
type LoungeSnapshot = SnapshotFrom<typeof loungeMachine>;
type MemberSnapshot = SnapshotFrom<typeof memberMachine>;

/** What a person may do unasked. Whoever is challenged may always accept or decline. */
export type Deed =
  `challenges ${string}` | 'asks for a rematch' | 'seeks' | 'withdraws' | 'leaves' | 'resigns';

function pairsOf(challenges: readonly Challenge[]): Beliefs['challenges'] {
  return challenges.map(({ name, to }) => [name, to]);
}

function beliefsOfLounge({ context }: LoungeSnapshot): Beliefs {
  const { challenges, members, seeker } = context;
  return {
    challenges: pairsOf(challenges),
    seeker: members.find(({ id }) => id === seeker)?.name,
    seats: Object.fromEntries(members.map(({ name, seat }) => [name, seat?.token])),
  };
}

export function loungeReferee(machines: Machines): Program {
  // Nobody here sends enough lines to be limited, and counting them would multiply the states.
  const lounge = machines.lounge.provide({ actions: { count: () => undefined } });
  // Nor does anyone ask for a past result, whose timer would multiply them by ten.
  const lobby = machines.lobby.provide({ actions: { keepResult: () => undefined } });
  const program = referee({ ...machines, lobby, lounge }, MINI, true);
  return {
    ...program,
    // A game is told again only after a drop, and no model has both a drop and a result.
    ignoredFields: [...program.ignoredFields, 'unseenGame'],
    start: (sandbox) => ({
      ...program.start(sandbox),
      beliefs() {
        const actor = sandbox.roots.find(({ id }) => id === 'lounge');
        return actor && beliefsOfLounge(actor.getSnapshot() as LoungeSnapshot);
      },
    }),
  };
}

function beliefsOfMember(snapshot: MemberSnapshot): Beliefs | undefined {
  if (!snapshot.hasTag('inside')) return undefined;
  const { name, challenges, people, call } = snapshot.context;
  const isPlaying = snapshot.matches({ Online: { Inside: 'Playing' } });
  return {
    challenges: pairsOf(challenges),
    seeker: people.find(({ status }) => status === 'seeking')?.name,
    seats: { [name]: isPlaying ? call?.token : undefined },
  };
}

function outcomeOf({ status, output }: MemberSnapshot): Outcome | undefined {
  return status === 'done' ? { result: output ? 'failed' : 'left' } : undefined;
}

function lineFor(deed: Deed): ClientLine {
  if (deed === 'seeks') return { type: 'SEEK' };
  if (deed === 'withdraws') return { type: 'WITHDRAW' };
  if (deed === 'asks for a rematch') return { type: 'AGAIN' };
  return { type: 'CHALLENGE', name: deed.replace('challenges ', ''), rules: '', seconds: 0 };
}

/** Takes a seat with the real client, and resigns as soon as it has it. */
function resign(sandbox: Sandbox, client: Machines['client'], ticket: string): void {
  const game = createActor(client, {
    ...sandbox.actorOptions,
    input: { referee: REFEREE, room: '', rulebook: [MINI], pings: false, ticket },
  });
  game.subscribe({
    next(snapshot) {
      if (snapshot.hasTag('placing')) game.send({ type: 'quit' });
    },
    error: () => undefined,
  });
  game.start();
}

/** All that a person may do next, by name. A line may be sent whether or not it makes sense. */
class Chooser {
  readonly #answered = new Set<Challenge>();
  hasResigned = false;

  constructor(
    readonly member: Member,
    readonly deeds: readonly Deed[],
    readonly resign: (ticket: string) => void,
  ) {}

  get choices(): Map<string, () => void> {
    const snapshot = this.member.getSnapshot();
    const choices = new Map<string, () => void>();
    for (const deed of this.deeds) {
      const act = this.#actFor(deed, snapshot);
      if (act) choices.set(deed, act);
    }
    if (!snapshot.hasTag('inside')) return choices;
    for (const challenge of snapshot.context.challenges) {
      const { name, to } = challenge;
      if (to !== snapshot.context.name || this.#answered.has(challenge)) continue;
      const answer = (type: 'ACCEPT' | 'DECLINE') => () => {
        this.#answered.add(challenge);
        this.member.send({ type: 'ask', message: { type, name } });
      };
      choices.set(`accepts ${name}`, answer('ACCEPT')).set(`declines ${name}`, answer('DECLINE'));
    }
    return choices;
  }

  #actFor(deed: Deed, snapshot: MemberSnapshot): (() => void) | undefined {
    const isInside = snapshot.hasTag('inside');
    if (deed === 'leaves') {
      const mayLeave = isInside || snapshot.matches({ Online: 'Entering' });
      return mayLeave ? () => this.member.send({ type: 'quit' }) : undefined;
    }
    if (!isInside) return undefined;
    if (deed !== 'resigns') return () => this.member.send({ type: 'ask', message: lineFor(deed) });
    const { call } = snapshot.context;
    if (!call || this.hasResigned) return undefined;
    return () => {
      this.hasResigned = true;
      this.resign(call.token);
    };
  }
}

/** Keeps the sandbox's prompts the same as the person's choices. */
function offerChoices(sandbox: Sandbox, chooser: Chooser): void {
  let cancels: Cancel[] = [];
  function offerAll(): void {
    for (const cancel of cancels) cancel();
    cancels = Array.from(chooser.choices, ([name, act]) =>
      sandbox.offer(name, () => {
        act();
        offerAll();
      }),
    );
  }
  chooser.member.subscribe({ next: offerAll, complete: offerAll, error: () => undefined });
}

export function person(machines: Machines, name: string, deeds: readonly Deed[]): Program {
  return {
    rules: MINI,
    ignoredFields: [...SCREEN_FIELDS, 'log', 'rival'],
    whims: deeds,
    start(sandbox) {
      const { actors } = miniServices(sandbox.network).actors.seat.implementations;
      const services = { actors: { seat: machines.seat.provide({ actors }) } };
      const member = createActor(machines.member.provide(services), {
        ...sandbox.actorOptions,
        input: { referee: REFEREE, name, key: null, pings: false },
      });
      const client = machines.client.provide(services);
      const chooser = new Chooser(member, deeds, (ticket) => resign(sandbox, client, ticket));
      offerChoices(sandbox, chooser);
      member.start();
      return {
        outcome: () => outcomeOf(member.getSnapshot()),
        beliefs: () => beliefsOfMember(member.getSnapshot()),
        hiddenState: () => chooser.hasResigned,
      };
    },
  };
}
