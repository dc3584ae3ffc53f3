import { accept, refuse, type Result } from '../../game/result.js';
import { quote } from '../../game/text.js';
import { encodeText } from '../../protocol/peer-text.js';
import { Agenda, type Happening } from './agenda.js';
import { StagedLan } from './lan.js';
import type { Action, Move } from './moves.js';
import { Party } from './party.js';
import { timerOf, type Step } from './place.js';
import type { Scenario } from './scenarios.js';
import type { Draw, Row } from './sequence.js';

export const DELAY_MS = 2000;
export const MAX_TYPED_CHARACTERS = 200;
/** In place of a connection's number: by UDP, to everyone. */
export const BROADCAST = 0;

/** An action that has been checked, and is ready to be done. */
type Deed = Result<() => void>;

/** A scenario's programs on one network. Nothing happens in it but a step at a time. */
export class Run {
  readonly agenda = new Agenda();
  readonly rows: Row[] = [];
  readonly parties: readonly Party[];
  readonly lan: StagedLan;
  readonly #log: Step[] = [];

  constructor({ cast, rules, mishap }: Scenario, seed: number) {
    const { agenda } = this;
    this.lan = new StagedLan(agenda, this.#draw);
    this.parties = cast.map((part, index) => {
      const network = this.lan.attach(part.name);
      return new Party(part, {
        agenda,
        rules,
        network,
        linkOf: this.lan.linkOf,
        seeds: [seed, index],
      });
    });
    for (const party of this.parties) {
      const { name, startsAtMs } = party.part;
      const start = { party: name, name: 'start', text: 'starts', run: () => party.start() };
      if (startsAtMs) agenda.add(start, startsAtMs);
      else this.#take(start);
    }
    if (!mishap) return;
    const run = (): void => {
      const deed = this.#deedOf(mishap.action);
      if (deed.ok) deed.value();
    };
    agenda.add({ party: mishap.action.party, name: 'mishap', text: mishap.text, run }, mishap.atMs);
  }

  get steps(): number {
    return this.#log.length;
  }

  get log(): readonly Step[] {
    return this.#log;
  }

  /** Lets time pass until the next thing is due, and does it. */
  advance(): void {
    const [next] = this.agenda.upcoming;
    if (!next) return;
    this.agenda.skip(this.agenda.dueInMs(next));
    this.#log.push({ timeMs: this.agenda.nowMs, timer: timerOf(next) });
    this.#take(next);
  }

  /** A move that is refused changes nothing. */
  make(move: Omit<Move, 'step'>): Result<void> {
    const deed = this.#deedOf(move);
    if (!deed.ok) return deed;
    this.agenda.skip(move.waitMs);
    this.#log.push({ timeMs: this.agenda.nowMs });
    deed.value();
    this.lan.settle();
    return accept(undefined);
  }

  readonly #draw: Draw = (fields) => {
    const row = { ...fields, step: this.steps, timeMs: this.agenda.nowMs };
    this.rows.push(row);
    return row;
  };

  #party(name: string): Party | undefined {
    return this.parties.find(({ part }) => part.name === name);
  }

  /** What has no arrow gets a note, but only if it changes its party's state. */
  #take(happening: Happening): void {
    const { party: from, name, text } = happening;
    const before = this.#party(from)?.stateName;
    const row = happening.row ?? this.#draw({ kind: 'note', from, text });
    this.agenda.take(happening);
    this.lan.settle();
    const after = this.#party(from)?.stateName;
    // A shot has an arrow to show for it.
    if (after !== before && name !== 'fire') row.outcome = after;
    else if (!happening.row) this.rows.splice(this.rows.lastIndexOf(row), 1);
  }

  #deedOf({ verb, party: name, what }: Action): Deed {
    const party = this.#party(name);
    if (!party) return refuse('NO_PARTY', `Nobody is called ${quote(name)}.`);
    const { player } = party;
    switch (verb) {
      case 'now':
      case 'drop':
      case 'delay':
        return this.#meddle(verb, name, what);
      case 'cut':
      case 'mute':
        return this.#sever(verb === 'cut', name, what);
      case 'say':
        return this.#say(name, what);
      case 'fire':
        if (!player.isAiming) return refuse('NOT_AIMING', `It is not ${name}'s turn to fire.`);
        return accept(() => player.fire(what));
      case 'human':
      case 'computer':
        return accept(() => player.handOver(verb === 'human'));
      case 'quit':
        return accept(() => party.quit());
    }
  }

  #meddle(verb: 'now' | 'drop' | 'delay', party: string, name: string): Deed {
    const happening = this.agenda.find(party, name);
    if (!happening) return refuse('NOT_DUE', `Nothing called ${quote(name)} is due at ${party}.`);
    if (verb === 'now') return accept(() => this.#take(happening));
    if (verb === 'drop') return accept(() => this.agenda.drop(happening));
    return accept(() => {
      this.agenda.postpone(happening, DELAY_MS);
      this.#draw({
        kind: 'fault',
        from: party,
        text: `${happening.row?.text ?? name} is delayed`,
      });
    });
  }

  #sever(isNoticed: boolean, party: string, number: string): Deed {
    const socket = this.lan.sockets.find(({ link }) => String(link) === number);
    if (!socket) return refuse('NO_LINK', `Connection ${quote(number)} is not open.`);
    return accept(() => {
      const text = `connection ${socket.link} ${isNoticed ? 'is cut' : 'goes silent'}`;
      this.#draw({ kind: 'fault', from: party, text });
      this.lan.sever(socket.link, isNoticed);
    });
  }

  /** The party's machines know nothing of the line. `what` is a connection's number, then the line. */
  #say(party: string, what: string): Deed {
    const [, number = '', line = ''] = /^(\S*) ?(.*)$/s.exec(what) ?? [];
    if (line.trim() === '') return refuse('NO_LINE', 'Type a line to send, such as FIRE:A3.');
    if (line.length > MAX_TYPED_CHARACTERS) {
      return refuse('TOO_LONG', `A typed line has at most ${MAX_TYPED_CHARACTERS} characters.`);
    }
    const socket = this.lan.sockets.find((one) => one.party === party && `${one.link}` === number);
    if (!socket && number !== String(BROADCAST)) {
      return refuse('NO_LINK', `${party} has no connection ${quote(number)}.`);
    }
    return accept(() => {
      this.#draw({ kind: 'fault', from: party, text: 'typed by hand' });
      if (socket) this.lan.send(socket, encodeText(`${line}\n`));
      else this.lan.broadcast(party, encodeText(line));
    });
  }
}
