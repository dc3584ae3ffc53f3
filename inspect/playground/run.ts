import { accept, refuse, type Result } from '../../game/result.js';
import { quote } from '../../game/text.js';
import { encodeText } from '../../protocol/peer-text.js';
import { Agenda, type Happening } from './agenda.js';
import { StagedLan } from './lan.js';
import type { Action, Move } from './moves.js';
import { Party } from './party.js';
import { timerOf, type Step } from './place.js';
import type { Scenario } from './scenarios.js';
import { withSubject, type Draw, type Row } from './sequence.js';
import {
  endOfShortWaitRemark,
  isAboutStranger,
  remarkOn,
  shortWaitRemark,
  silenceRemark,
  togetherRemark,
  verdictOn,
  worthTelling,
  type Reaction,
  type Story,
} from './story.js';

export const DELAY_MS = 2000;
export const MAX_TYPED_CHARACTERS = 200;
/** In place of a connection's number: by UDP, to everyone. */
export const BROADCAST = 0;

/** After a wait of at least this, the story says that time has passed. */
const LONG_WAIT_MS = 1500;

/** An action that has been checked, and is ready to be done. It may return a remark for the story. */
type Deed = Result<{ readonly headline: string; readonly run: () => string | undefined }>;

function deed(headline: string, run: () => void): Deed {
  return accept({
    headline,
    run() {
      run();
      return undefined;
    },
  });
}

/** A scenario's programs on one network. Nothing happens in it but a step at a time. */
export class Run {
  readonly scenario: Scenario;
  readonly agenda = new Agenda();
  readonly rows: Row[] = [];
  /** Of every machine, from the start. */
  readonly reactions: Reaction[] = [];
  readonly parties: readonly Party[];
  readonly lan: StagedLan;
  readonly #log: Step[] = [];
  #story: Story;

  constructor(scenario: Scenario, seed: number) {
    const { cast, rules, mishap, lacksTieBreak } = (this.scenario = scenario);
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
        hasTieBreak: !lacksTieBreak,
        report: (reaction) => this.reactions.push(reaction),
      });
    });
    for (const party of this.parties) {
      const { name, startsAtMs } = party.part;
      const start = { party: name, name: 'start', text: 'starts', run: () => party.start() };
      if (startsAtMs) agenda.add(start, startsAtMs);
      else this.#take(start);
    }
    const remark = 'Press Step for the next thing that happens, or Play to let it run.';
    this.#story = { headline: 'The run is at its start.', reactions: [], remark };
    if (!mishap) return;
    const run = (): void => {
      const checked = this.#deedOf(mishap.action);
      if (checked.ok) checked.value.run();
    };
    agenda.add({ party: mishap.action.party, name: 'mishap', text: mishap.text, run }, mishap.atMs);
  }

  get steps(): number {
    return this.#log.length;
  }

  get log(): readonly Step[] {
    return this.#log;
  }

  /** Of the latest step. */
  get story(): Story {
    return this.#story;
  }

  /** Lets time pass until the next thing is due, and does it. */
  advance(): void {
    const [next] = this.agenda.upcoming;
    if (!next) return;
    const waitMs = this.agenda.dueInMs(next);
    this.agenda.skip(waitMs);
    this.#log.push({ timeMs: this.agenda.nowMs, timer: timerOf(next) });
    const wait =
      waitMs < LONG_WAIT_MS
        ? ''
        : `After ${Math.round(waitMs / 1000)} s in which nothing happens, `;
    this.#tell(`${wait}${withSubject(next.party, next.text)}.`, () => this.#take(next));
  }

  allows(action: Action): boolean {
    return this.#deedOf(action).ok;
  }

  /** A move that is refused changes nothing. */
  make(move: Omit<Move, 'step'>): Result<void> {
    const checked = this.#deedOf(move);
    if (!checked.ok) return checked;
    this.agenda.skip(move.waitMs);
    this.#log.push({ timeMs: this.agenda.nowMs });
    this.#tell(checked.value.headline, checked.value.run);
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

  /** Does one step, which `headline` names, and keeps its story. `deed` may add a remark. */
  #tell(headline: string, deed: () => string | undefined): void {
    const first = this.reactions.length;
    for (const party of this.parties) party.beginStep();
    const remark = deed();
    this.lan.settle();
    this.#story = { headline, reactions: worthTelling(this.reactions.slice(first)), remark };
  }

  /** Makes it happen, and marks in the diagram what came of it. It returns the story's remark. */
  #take(happening: Happening): string | undefined {
    const { party, name, text, row: arrow } = happening;
    const [outcomeOf, firstReaction] = [this.#party(party)?.watch(), this.reactions.length];
    const endsShortWait = name === 'waitOver' && this.#party(party)?.hasShortWait;
    const note = this.#draw({ kind: 'note', from: party, text });
    const at = this.rows.length - 1;
    this.agenda.take(happening);
    this.lan.settle();

    const reactions = this.reactions.slice(firstReaction);
    const verdict = verdictOn(arrow ?? note, reactions);
    // A shot has an arrow to show for it.
    const outcome = name === 'fire' ? undefined : outcomeOf?.();
    // An arrow is drawn when it is sent. If a row has come since, its result belongs further down.
    const row = arrow && arrow === this.rows[at - 1] ? arrow : note;
    if (outcome) row.outcome = outcome;
    if (verdict) row.verdict = verdict;
    // No arrow shows that a party learns of a cut.
    const isNewsOfCut = !arrow && name.startsWith('read ');
    if (!note.outcome && !note.verdict && !isNewsOfCut) this.rows.splice(at, 1);
    if (name === 'start') return `${party} waits for an event, in the state that is lit.`;
    const remarks = [
      remarkOn(party, verdict, reactions),
      reactions.some(isAboutStranger) && shortWaitRemark(party),
      endsShortWait && endOfShortWaitRemark(party),
      name === 'waitOver' && outcome && togetherRemark(note, this.rows),
    ];
    return remarks.filter(Boolean).join(' ') || undefined;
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
        return accept({
          headline: `${name} is told to fire at ${what}.`,
          run() {
            player.fire(what);
            const notice = party.view?.().notice;
            return notice?.kind === 'refused'
              ? `${name} sends nothing. ${notice.reason}`
              : undefined;
          },
        });
      case 'human':
        return deed(`From now on, you choose ${name}'s shots.`, () => player.handOver(true));
      case 'computer':
        return deed(`The computer chooses ${name}'s shots again.`, () => player.handOver(false));
      case 'quit':
        return deed(`You tell ${name} to resign.`, () => this.#resign(party));
    }
  }

  #resign(party: Party): void {
    const outcomeOf = party.watch();
    const note = this.#draw({ kind: 'note', from: party.part.name, text: 'resigns' });
    party.quit();
    note.outcome = outcomeOf();
  }

  #meddle(verb: 'now' | 'drop' | 'delay', party: string, name: string): Deed {
    const happening = this.agenda.find(party, name);
    if (!happening) return refuse('NOT_DUE', `Nothing called ${quote(name)} is due at ${party}.`);
    const what = happening.row?.text ?? name;
    if (verb === 'now') {
      const headline = `You make this come first: ${withSubject(party, happening.text)}.`;
      return accept({ headline, run: () => this.#take(happening) });
    }
    if (verb === 'drop') {
      const headline = `You drop ${what}. It never reaches ${party}, and its sender is not told.`;
      return deed(headline, () => this.agenda.drop(happening, 'lost'));
    }
    return deed(`You delay ${what}, which now reaches ${party} ${DELAY_MS / 1000} s later.`, () => {
      this.agenda.postpone(happening, DELAY_MS);
      this.#draw({ kind: 'fault', from: party, text: `${what} is delayed` });
    });
  }

  #sever(isNoticed: boolean, party: string, number: string): Deed {
    const socket = this.lan.sockets.find(({ link }) => String(link) === number);
    if (!socket) return refuse('NO_LINK', `There is no working connection ${quote(number)}.`);
    const connection = `the connection between ${socket.party} and ${socket.peer}`;
    const headline = isNoticed
      ? `You cut ${connection}. Both ends are about to notice.`
      : `You silence ${connection}. It carries nothing more, and neither end is told.`;
    const roles = [socket.party, socket.peer].map((name) => this.#party(name)?.part.role);
    const run = (): string | undefined => {
      const text = `connection ${socket.link} ${isNoticed ? 'is cut' : 'goes silent'}`;
      this.#draw({ kind: 'fault', from: party, text });
      this.lan.sever(socket.link, isNoticed);
      return isNoticed ? undefined : silenceRemark(roles);
    };
    return accept({ headline, run });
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
      return refuse('NO_LINK', `${party} has no working connection ${quote(number)}.`);
    }
    const headline = `You send ${quote(line)} from ${party} to ${socket?.peer ?? 'everyone'}. ${party}'s own chart knows nothing of it.`;
    return deed(headline, () => {
      this.#draw({ kind: 'fault', from: party, text: 'typed by hand' });
      const first = this.rows.length;
      if (socket) this.lan.send(socket, encodeText(`${line}\n`));
      else this.lan.broadcast(party, encodeText(line));
      for (const row of this.rows.slice(first)) row.isTyped = true;
    });
  }
}
