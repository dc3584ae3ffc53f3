import { required } from '../../../game/result.js';
import { quote } from '../../../game/text.js';
import { follow } from '../../playground/follow.js';
import { formatLink, MAX_SEED, MAX_STEPS, parseLink } from '../../playground/link.js';
import type { Action } from '../../playground/moves.js';
import { SCENARIOS } from '../../playground/scenarios.js';
import { clockText } from '../../playground/sequence.js';
import { Timeline, type Script } from '../../playground/timeline.js';
import { byId, optionsOf, setText, setUsable } from '../dom.js';
import { Transport } from '../transport.js';
import { Address } from './address.js';
import { Card } from './card.js';
import { faultsForm, upcomingList } from './faults.js';
import { Sequence } from './sequence.js';

/** At 1×, a step that takes less simulated time than this is still shown for so long. */
const DWELL_MS = 450;
const TICK_MS = 100;
const LONG_WAIT_MS = 1000;
const FIRST: Script = { scenario: required(SCENARIOS[0]), seed: 1, moves: [] };

const scenarioChoice = byId('scenario', HTMLSelectElement);
const seedField = byId('seed', HTMLInputElement);
const speedSlider = byId('speed', HTMLInputElement);
const network = byId('network', HTMLElement);
const skip = byId('skip', HTMLElement);
const copy = byId('copy', HTMLElement);

let timeline = new Timeline(FIRST);
let cards: Card[] = [];
/** The simulated time that the reader has watched pass since the last step. */
let idleMs = 0;

const speed = (): number => 2 ** speedSlider.valueAsNumber;
const address = new Address(openLink);
const showScenarios = optionsOf(scenarioChoice);
const showUpcoming = upcomingList(act);
const showFaults = faultsForm(act, complain);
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
    return nextInMs === undefined ? undefined : Math.max(nextInMs - idleMs, DWELL_MS) / speed();
  },
  goTo(step) {
    if (step !== timeline.run.steps) {
      idleMs = 0;
      timeline.goTo(step);
      // A complaint is not wiped by a run that plays on, before it could be read.
      if (!transport.isPlaying) complain('');
      if (step >= MAX_STEPS) complain(`A run ends after ${MAX_STEPS} steps.`);
    }
    render();
  },
});

function complain(text: string): void {
  setText(byId('notice', HTMLElement), text);
}

function act(action: Action): boolean {
  const outcome = timeline.act(action, Math.floor(idleMs));
  if (outcome.ok) idleMs = 0;
  complain(outcome.ok ? '' : outcome.reason);
  // Whoever takes a side wants a game.
  transport.play(transport.isPlaying || (outcome.ok && action.verb === 'human'));
  return outcome.ok;
}

function showTime(): void {
  setText(byId('clock', HTMLElement), clockText(timeline.run.agenda.nowMs + idleMs));
  setUsable(skip, isLongWait());
  showUpcoming(timeline.run, idleMs);
}

function isLongWait(): boolean {
  return (timeline.nextInMs ?? 0) - idleMs > LONG_WAIT_MS;
}

function render(): void {
  const { run, link } = timeline;
  for (const [index, party] of run.parties.entries()) cards[index]?.show(party);
  sequence.show(run.rows);
  showFaults(run);
  showTime();
  speedSlider.ariaValueText = `${Number(speed().toPrecision(2))}×`;
  setText(byId('speed-text', HTMLElement), speedSlider.ariaValueText);
  setText(copy, 'Copy link');
  address.set(formatLink(link));
  transport.refresh();
}

function begin(script: Script, step = 0, notice = ''): void {
  const { scenario, seed } = script;
  const { cast, rules } = scenario;
  [timeline, idleMs] = [new Timeline(script), 0];
  for (const card of cards) card.element.remove();
  cards = cast.map((part) => new Card(part, rules, act));
  const [left, ...right] = cards.map((card) => card.element);
  network.before(required(left));
  network.after(...right);
  sequence.cast(cast.map(({ name }) => name));
  showScenarios([...new Set([...SCENARIOS, scenario])].map(({ id, title }) => [id, title]));
  scenarioChoice.value = scenario.id;
  seedField.value = String(seed);
  setText(byId('watch', HTMLElement), scenario.watch);
  timeline.goTo(step);
  complain(notice);
  transport.play(false);
}

function beginAgain(change: Partial<Script>): void {
  begin({ ...timeline.script, moves: [], ...change });
}

function openLink(fragment: string): void {
  const link = fragment ? parseLink(fragment) : undefined;
  if (link?.ok) {
    const { script, step, notice } = follow(link.value);
    begin(script, step, notice);
  } else {
    begin(FIRST, 0, link && `${link.reason} The first scenario is shown instead.`);
  }
}

scenarioChoice.addEventListener('change', () => {
  const scenario = SCENARIOS.find(({ id }) => id === scenarioChoice.value);
  if (scenario) beginAgain({ scenario });
});
seedField.addEventListener('change', () => {
  const text = seedField.value.trim();
  if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) beginAgain({ seed: Number(text) });
  else complain(`The seed must be a whole number up to ${MAX_SEED}, not ${quote(text)}.`);
});
byId('restart', HTMLElement).addEventListener('click', () => beginAgain({}));
speedSlider.addEventListener('input', () => transport.play());
skip.addEventListener('click', () => {
  const { isPlaying } = transport;
  const rows = timeline.run.rows.length;
  if (!isLongWait()) return;
  // On to something that can be seen, since the first timer may change nothing by itself.
  while (timeline.nextInMs !== undefined && timeline.run.rows.length === rows) {
    timeline.goTo(timeline.run.steps + 1);
  }
  complain('');
  idleMs = 0;
  transport.play(isPlaying);
});
copy.addEventListener('click', () => {
  // A page that is served without TLS has no clipboard at all.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(address.href))
    .then(() => setText(copy, 'Copied'))
    .catch(() => complain('The browser refused. Copy the link from its address bar.'));
});
window.setInterval(() => {
  if (!transport.isPlaying) return;
  idleMs = Math.min(idleMs + TICK_MS * speed(), timeline.nextInMs ?? 0);
  showTime();
}, TICK_MS);

openLink(location.hash);
