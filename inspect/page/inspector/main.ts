import { History } from '../../history.js';
import type { ActorEntry, ActorState, StepEntry, WireEntry } from '../../stream.js';
import { Diagram, hasOverview, stateText } from '../diagram.js';
import { byId, optionsOf, setText } from '../dom.js';
import { Log } from '../log.js';
import { Transport } from '../transport.js';
import { Choices, inOrder, kindOf, machineButtons, matchText } from './choices.js';
import { followProgram, type News } from './feed.js';
import { Playhead } from './playhead.js';
import { stepRow, wireRow } from './rows.js';
import { relayOnClick } from './stately-link.js';

const TITLE = document.title;
/** How long the page stays with a match that has ended, so that its end can be seen. */
const LINGER_MS = 3000;
/** A line that leaves later than this after a step was not sent by it. */
const SENDING_MS = 100;
const SILENCES = {
  ended: {
    label: 'Ended',
    notice: 'The program has ended. You can still go back through its steps, until you reload.',
  },
  lost: {
    label: 'No answer',
    notice: 'The program does not answer. It may have been killed or suspended.',
  },
};

const status = byId('status', HTMLElement);
const matchChoice = byId('match', HTMLSelectElement);
const ofAllMachines = byId('all', HTMLInputElement);
const isFull = byId('full', HTMLInputElement);
const showsHeartbeats = byId('heartbeats', HTMLInputElement);
const statelyLink = byId('stately', HTMLAnchorElement);

const choices = new Choices();
const playhead = new Playhead();
const diagram = new Diagram(byId('diagram', HTMLElement));
const events = new Log(byId('events', HTMLElement), stepRow);
const wire = new Log(byId('wire', HTMLElement), wireRow);
const showMatches = optionsOf(matchChoice);
const showMachines = machineButtons(byId('machines', HTMLElement), (name) => {
  choices.set('machine', name);
  showAnew();
});
const transport = new Transport(byId('transport', HTMLElement), {
  get position() {
    return playhead.position;
  },
  get length() {
    return playhead.length;
  },
  waitMs: () => playhead.waitMs(),
  goTo(position) {
    playhead.moveTo(position);
    render();
  },
});

let past = new History();
let program = '';
let latestSerial = -1;
/** The match whose last step has been shown, and whether that was long enough ago to leave it. */
let seenToEnd: { name: string; isOver: boolean } | undefined;
let silence: { label: string; notice: string } | undefined;

/** While it is paused or replays, the page stays with the match and the machine that it had. */
function held(choice: 'heldMatch' | 'heldMachine'): string | undefined {
  return playhead.isLive ? undefined : choices.get(choice);
}

/** The page may be steps behind the program, so the time counts from when the end is shown. */
function isLingering({ name, state }: ActorEntry): boolean {
  if (state.status === 'active') return false;
  if (!past.stepsOf(name, { withHeartbeats: false }).every(isPast)) return true;
  if (seenToEnd?.name !== name) {
    const seen: { name: string; isOver: boolean } = { name, isOver: false };
    seenToEnd = seen;
    window.setTimeout(() => {
      seen.isOver = true;
      render();
    }, LINGER_MS);
  }
  return !seenToEnd.isOver;
}

/** Until the reader chooses, the page stays with a match to its end, and then takes a running one. */
function matchOnShow(): string {
  const matches = [...past.actors.values()].filter(({ machine }) => machine === 'match');
  const shown = past.actors.get(matchChoice.value);
  const isBehind = (shown && isLingering(shown)) === true || playhead.position < playhead.length;
  const running = [shown, ...matches.toReversed()].find((one) => one?.state.status === 'active');
  const followed = (isBehind ? shown : running) ?? shown ?? matches.at(-1);
  showMatches([
    ['', 'none (the lobby)'],
    ...matches.map((match) => [match.name, matchText(match, past)] as const),
  ]);
  const kept = [choices.get('match'), held('heldMatch')].find(
    (name) => name === '' || (name !== undefined && past.actors.has(name)),
  );
  return (matchChoice.value = kept ?? followed?.name ?? '');
}

/** Until the reader chooses, the page shows the machine that the player is dealing with. */
function chosenAmong(actors: readonly ActorEntry[]): ActorEntry | undefined {
  return (
    actors.find(({ name }) => name === choices.get('machine')) ??
    actors.find(({ name }) => name === held('heldMachine')) ??
    actors.find(({ machine, state }) => machine === 'arrange' && state.status === 'active') ??
    actors[0]
  );
}

function isPast({ serial }: { serial: number }): boolean {
  return serial <= playhead.horizon;
}

/** With no step at all in the log, it has been in its present state for all that time. */
function stateThen({ name, state }: ActorEntry): ActorState | undefined {
  const steps = past.stepsOf(name, { withHeartbeats: false });
  return steps.length > 0 ? steps.findLast(isPast)?.state : state;
}

/** A past step is shown with the lines that it sent, and with none that came or left later. */
function linesUpTo(step: StepEntry | undefined, lines: WireEntry[]): WireEntry[] {
  if (playhead.position === playhead.length) return lines;
  const next = lines.findIndex(
    ({ serial, direction, timeMs }) =>
      !step || (serial > step.serial && (direction !== 'out' || timeMs > step.timeMs + SENDING_MS)),
  );
  return next < 0 ? lines : lines.slice(0, next);
}

function render(): void {
  const match = program === 'referee' ? matchOnShow() : '';
  const actors = inOrder(
    [...past.actors.values()].filter(
      ({ name }) => program !== 'referee' || ['lobby', match].includes(name.replace(/\/.*/, '')),
    ),
  );
  const chosen = chosenAmong(actors);
  const filter = { withHeartbeats: showsHeartbeats.checked };
  const steps: StepEntry[] = (ofAllMachines.checked ? actors : chosen ? [chosen] : [])
    .flatMap(({ name }) => past.stepsOf(name, filter))
    .sort((one, other) => one.serial - other.serial);
  playhead.load(steps, latestSerial, transport.isPlaying);

  showMachines(new Map(actors.map((actor) => [actor.name, stateThen(actor)])), chosen?.name);
  if (chosen) {
    const [{ machine, name }, state] = [chosen, stateThen(chosen)];
    // A heartbeat would take the light from the arrow that led to this state.
    const own = past.stepsOf(name, { withHeartbeats: false }).filter(isPast);
    const ofThisGame = own.filter(({ session }) => session === own.at(-1)?.session);
    diagram.show({ machine, state, steps: ofThisGame }, isFull.checked);
    setText(byId('state', HTMLElement), stateText(state));
    byId('full-choice', HTMLElement).hidden = !hasOverview(machine);
  }
  events.show(steps.filter(isPast));
  const lines = program === 'referee' ? past.logOf(match, filter) : past.entries(filter);
  wire.show(
    linesUpTo(
      steps[playhead.position - 1],
      lines.filter(isPast).filter((entry) => entry.kind === 'wire'),
    ),
  );
  choices.set('paused', transport.isPlaying ? undefined : String(playhead.horizon));
  if (program) {
    choices.set('heldMatch', playhead.isLive || program !== 'referee' ? undefined : match);
    choices.set('heldMachine', playhead.isLive ? undefined : chosen?.name);
  }
  showStatus();
  transport.refresh();
}

/** What has just been chosen is shown as it is now, and its past is not played again. */
function showAnew(): void {
  if (playhead.isLive) playhead.horizon = latestSerial;
  render();
}

function showStatus(): void {
  const manner = playhead.isLive ? 'Live' : transport.isPlaying ? 'Replaying' : 'Paused';
  if (program) setText(status, `${silence?.label ?? manner}: ${kindOf(program, past)}`);
  status.classList.toggle('live', playhead.isLive && !silence);
  setText(byId('notice', HTMLElement), silence?.notice ?? '');
  document.title = silence ? `${silence.label}: ${TITLE}` : TITLE;
  byId('match-choice', HTMLElement).hidden = program !== 'referee';
  // The stream for Stately comes from the program too.
  statelyLink.hidden = silence !== undefined;
}

function hear(news: News): void {
  silence = typeof news === 'string' ? SILENCES[news] : undefined;
  // A new tab may overhear some news before the whole picture comes.
  if (typeof news !== 'string' && (news.isFresh || program)) {
    const isFirst = program === '';
    if (news.isFresh) [past, program] = [new History(), news.program];
    for (const entry of news.entries) {
      past.add(entry);
      if ('serial' in entry) latestSerial = entry.serial;
    }
    if (isFirst && playhead.isLive) playhead.horizon = latestSerial;
  }
  render();
}

matchChoice.addEventListener('change', () => {
  choices.set('match', matchChoice.value);
  choices.set('machine', undefined);
  choices.set('heldMachine', undefined);
  showAnew();
});
byId('latest', HTMLElement).addEventListener('click', () => {
  playhead.horizon = latestSerial;
  playhead.isLive = true;
  transport.play(true);
});
choices.bind('all', ofAllMachines, showAnew);
choices.bind('heartbeats', showsHeartbeats, showAnew);
choices.bind('full', isFull, render);
relayOnClick(statelyLink);

const pausedAt = Number(choices.get('paused'));
if (Number.isInteger(pausedAt)) playhead.horizon = pausedAt;
transport.play(!Number.isInteger(pausedAt));
followProgram(hear);
