import { required } from '../../../game/result.js';
import { quote } from '../../../game/text.js';
import { follow } from '../../playground/follow.js';
import type { Lesson } from '../../playground/lessons.js';
import { formatLink, MAX_SEED, MAX_STEPS, parseLink, parseView } from '../../playground/link.js';
import { isMeddling, type Action } from '../../playground/moves.js';
import { SCENARIOS } from '../../playground/scenarios.js';
import { clockText } from '../../playground/sequence.js';
import { Timeline, type Script } from '../../playground/timeline.js';
import { byId, optionsOf, setText } from '../dom.js';
import { Transport } from '../transport.js';
import { Address } from './address.js';
import { Card } from './card.js';
import { Course } from './course.js';
import { faultsForm, upcomingList } from './faults.js';
import { Notice } from './notice.js';
import { Sequence } from './sequence.js';
import { storyList } from './story.js';
import { walkDialog } from './walk.js';

/** At 1×, a step is shown for at least this long, so that its sentence can be read. */
const DWELL_MS = 1000;
/** And for at most this long: the clock hurries over a wait in which nothing happens. */
const LONGEST_WAIT_MS = 1500;
const TICK_MS = 100;
const FRACTIONS: Readonly<Partial<Record<number, string>>> = { 0.125: '⅛', 0.25: '¼', 0.5: '½' };
const FIRST: Script = { scenario: required(SCENARIOS[0]), seed: 1, moves: [] };
const CHANGED_RUN = 'You have changed this run, so it may now go another way than the scenario.';

const scenarioChoice = byId('scenario', HTMLSelectElement);
const seedField = byId('seed', HTMLInputElement);
const speedSlider = byId('speed', HTMLInputElement);
const tieBreak = byId('tie-break', HTMLInputElement);
const network = byId('network', HTMLElement);
const copy = byId('copy', HTMLElement);

let timeline = new Timeline(FIRST);
let cards: Card[] = [];
/** The chart that the reader has chosen for a party's card. */
let charts = new Map<string, string>();
/** The simulated time that the reader has watched pass since the last step. */
let idleMs = 0;

const speed = (): number => 2 ** speedSlider.valueAsNumber;
const address = new Address();
const course = new Course(history.state);
const notice = new Notice(byId('notice', HTMLElement));
const showScenarios = optionsOf(scenarioChoice);
const showStory = storyList(byId('story', HTMLElement));
const showUpcoming = upcomingList(act);
const faults = faultsForm(act, (text) => notice.show(text));
const sequence = new Sequence(byId('lanes', HTMLElement), byId('sequence', HTMLElement), (step) =>
  transport.seek(step),
);
const transport = new Transport(byId('transport', HTMLElement), {
  get position() {
    return timeline.run.steps;
  },
  get length() {
    return timeline.furthest;
  },
  waitMs() {
    const { nextInMs } = timeline;
    if (nextInMs === undefined || timeline.waitsForReader) return undefined;
    return Math.max((nextInMs - idleMs) / hurry(), DWELL_MS) / speed();
  },
  goTo(step) {
    if (step !== timeline.run.steps) {
      idleMs = 0;
      timeline.goTo(step);
      // A complaint is not wiped by a run that plays on, before it could be read.
      if (!transport.isPlaying) notice.show('');
      if (step >= MAX_STEPS) notice.show(`A run ends after ${MAX_STEPS} steps.`);
    }
    // The run stops where a task is done, so that the learner can look.
    const isOver =
      transport.isPlaying && timeline.nextInMs === undefined && !timeline.isReadersTurn;
    if (course.check(timeline.run) || isOver) transport.play(false);
    else render();
  },
});

/** How much faster the clock runs in this wait. */
function hurry(): number {
  return Math.max(1, (timeline.nextInMs ?? 0) / LONGEST_WAIT_MS);
}

function act(action: Action): boolean {
  const outcome = timeline.act(action, Math.floor(idleMs));
  if (outcome.ok) idleMs = 0;
  notice.show(outcome.ok ? '' : outcome.reason, outcome.ok ? undefined : action);
  // Whoever takes a side or fires a shot wants the game to go on.
  const isPlayersMove = outcome.ok && ['human', 'fire'].includes(action.verb);
  transport.play(transport.isPlaying || isPlayersMove);
  return outcome.ok;
}

function showTime(): void {
  setText(byId('clock', HTMLElement), clockText(timeline.run.agenda.nowMs + idleMs));
  showUpcoming(timeline, idleMs);
}

function render(): void {
  const { run, link } = timeline;
  const { watch, lacksTieBreak } = run.scenario;
  const isChanged =
    lacksTieBreak === true || link.moves.slice(0, link.opens.moves).some(isMeddling);
  setText(byId('watch', HTMLElement), isChanged ? CHANGED_RUN : watch);
  for (const [index, party] of run.parties.entries())
    cards[index]?.show(party, charts.get(party.part.name));
  course.show(run);
  showStory(run.story, new Map(cards.map(({ party, machine }) => [party, machine])));
  sequence.show(run.rows);
  faults.show(run);
  showTime();
  notice.refresh(run);
  speedSlider.ariaValueText = `${FRACTIONS[speed()] ?? speed()}×`;
  setText(byId('speed-text', HTMLElement), speedSlider.ariaValueText);
  setText(copy, 'Copy link');
  address.set(formatLink(link, { lesson: course.number, charts }), course.progress);
  transport.refresh();
}

function chooseChart(party: string, chart: string): void {
  if (chart) charts.set(party, chart);
  else charts.delete(party);
  render();
}

function begin(script: Script, step = 0, complaint = ''): void {
  const { scenario, seed } = script;
  const { cast, rules } = scenario;
  [timeline, idleMs] = [new Timeline(script), 0];
  for (const card of cards) card.element.remove();
  cards = cast.map((part) => new Card(part, rules, { act, chooseChart }));
  const [left, ...right] = cards.map((card) => card.element);
  network.before(required(left));
  network.after(...right);
  faults.forgetRoute();
  sequence.cast(cast.map(({ name }) => name));
  showScenarios([...new Map([...SCENARIOS, scenario].map(({ id, title }) => [id, title]))]);
  scenarioChoice.value = scenario.id;
  seedField.value = String(seed);
  tieBreak.checked = !scenario.lacksTieBreak;
  timeline.goTo(step);
  notice.show(complaint);
  transport.play(false);
}

function beginAgain(change: Partial<Script>): void {
  address.leaveBehind();
  begin({ ...timeline.script, moves: [], ...change });
}

function beginAt(fragment: string): void {
  const link = fragment ? parseLink(fragment) : undefined;
  if (link?.ok) {
    const { script, step, notice: complaint } = follow(link.value);
    begin(script, step, complaint);
  } else {
    course.leave();
    begin(FIRST, 0, link && `${link.reason} The first scenario is shown instead.`);
  }
}

function beginLesson({ start }: Lesson): void {
  charts = new Map(parseView(start).charts);
  beginAt(start);
}

/** A link that names only a lesson opens it at its start. */
function openLink(fragment: string): void {
  const view = parseView(fragment);
  const isLessonStart = /^#lesson=\d+$/.test(fragment);
  charts = new Map(view.charts);
  course.open(view.lesson, isLessonStart);
  if (!isLessonStart) beginAt(fragment);
  else if (course.lesson) beginLesson(course.lesson);
  else begin(FIRST, 0, 'There is no such lesson. The first scenario is shown instead.');
}

scenarioChoice.addEventListener('change', () => {
  const scenario = SCENARIOS.find(({ id }) => id === scenarioChoice.value);
  if (!scenario) return;
  charts = new Map();
  course.leave();
  beginAgain({ scenario });
});
seedField.addEventListener('change', () => {
  const text = seedField.value.trim();
  if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) {
    course.leave();
    beginAgain({ seed: Number(text) });
  } else {
    notice.show(`The seed must be a whole number up to ${MAX_SEED}, not ${quote(text)}.`);
  }
});
tieBreak.addEventListener('change', () => {
  // Only the lesson on the tie-break goes on in the new run.
  if (timeline.script.scenario.id !== 'tie') course.leave();
  beginAgain({ scenario: { ...timeline.script.scenario, lacksTieBreak: !tieBreak.checked } });
});
byId('restart', HTMLElement).addEventListener('click', () => {
  address.leaveBehind();
  // The switch for the tie-break stays as the learner has set it.
  if (course.lesson && tieBreak.checked) beginLesson(course.lesson);
  else begin({ ...timeline.script, moves: [] });
});
byId('leave', HTMLElement).addEventListener('click', () => {
  course.leave();
  render();
});
speedSlider.addEventListener('input', () => transport.play());
copy.addEventListener('click', () => {
  // A page that is served without TLS has no clipboard at all.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(address.href))
    .then(() => setText(copy, 'Copied'))
    .catch(() => notice.show('The browser refused. Copy the link from its address bar.'));
});
window.setInterval(() => {
  if (!transport.isPlaying || timeline.waitsForReader) return;
  idleMs = Math.min(idleMs + TICK_MS * speed() * hurry(), timeline.nextInMs ?? 0);
  showTime();
}, TICK_MS);

address.follow(
  openLink,
  walkDialog(() => transport.play(false)),
);
