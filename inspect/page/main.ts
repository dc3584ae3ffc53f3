import type { ActorEntry, Update } from '../stream.js';
import { machineButtons, matchOptions } from './choices.js';
import { Diagram } from './diagram.js';
import { byId } from './dom.js';
import { Log, stepRow, wireRow } from './logs.js';
import { Model } from './model.js';
import { relayOnClick } from './stately-link.js';

/** The player's own machines come first, then a match, then the rest. */
const ORDER = [/^series\/game/, /^series/, /^mini/, /^match/, /^lobby/, /./];

const status = byId('status', HTMLElement);
const matchChoice = byId('match', HTMLSelectElement);
const ofAllMachines = byId('all', HTMLInputElement);
const fit = byId('fit', HTMLInputElement);
const statelyLink = byId('stately', HTMLAnchorElement);

const pictures = (await (await fetch('diagrams.json')).json()) as [string, string][];
const diagram = new Diagram(byId('diagram', HTMLElement), new Map(pictures));
const events = new Log(byId('events', HTMLElement), stepRow);
const wire = new Log(byId('wire', HTMLElement), wireRow);
const showMatches = matchOptions(matchChoice);
const showMachines = machineButtons(byId('machines', HTMLElement), (name) => {
  chosenName = name;
  render();
});

const model = new Model();
let chosenName: string | undefined;
let hasChosenMatch = false;

/** On the referee, only the lobby and one match are on show. */
function actorsOnShow(): ActorEntry[] {
  const actors = [...model.actors.values()];
  if (model.program !== 'referee') return actors;
  byId('match-choice', HTMLElement).hidden = false;
  const matches = actors.filter(({ machine }) => machine === 'match');
  showMatches(matches);
  if (!hasChosenMatch && model.actors.get(matchChoice.value)?.state.status !== 'active') {
    const running = matches.findLast(({ state }) => state.status === 'active');
    matchChoice.value =
      (running ?? model.actors.get(matchChoice.value) ?? matches.at(-1))?.name ?? '';
  }
  return actors.filter(({ name }) =>
    ['lobby', matchChoice.value].includes(name.replace(/\/.*/, '')),
  );
}

function rankOf({ name }: ActorEntry): number {
  return ORDER.findIndex((names) => names.test(name));
}

/** Until the reader chooses, the page shows the machine that the player is dealing with. */
function chosenAmong(actors: readonly ActorEntry[]): ActorEntry | undefined {
  return (
    actors.find(({ name }) => name === chosenName) ??
    actors.find(({ machine, state }) => machine === 'arrange' && state.status === 'active') ??
    actors[0]
  );
}

function render(): void {
  const actors = actorsOnShow().sort((one, other) => rankOf(one) - rankOf(other));
  const chosen = chosenAmong(actors);
  showMachines(actors, chosen);
  if (chosen) diagram.show(chosen, model.lastMove(chosen));

  const names = (ofAllMachines.checked ? actors : [chosen]).map((actor) => actor?.name);
  const steps = model.history.filter((entry) => entry.kind === 'step');
  const lines = model.history.filter((entry) => entry.kind === 'wire');
  events.show(steps.filter(({ name }) => names.includes(name)));
  wire.show(lines.filter(({ match }) => !matchChoice.value || match === matchChoice.value));
}

function showStatus(text: string, isLive: boolean): void {
  status.textContent = text;
  status.classList.toggle('live', isLive);
  // The stream for Stately comes from the program too.
  statelyLink.hidden = !isLive;
}

const stream = new EventSource('stream');
stream.addEventListener('message', (message: MessageEvent<string>) => {
  const update = JSON.parse(message.data) as Update;
  model.apply(update);
  if (update.isFresh) showStatus(`Live: ${update.program}`, true);
  render();
});
stream.addEventListener('error', () => showStatus('The program does not answer', false));
stream.addEventListener('end', () => {
  stream.close();
  showStatus('The program has ended', false);
});

matchChoice.addEventListener('change', () => {
  hasChosenMatch = true;
  chosenName = undefined;
  render();
});
ofAllMachines.addEventListener('change', render);
fit.addEventListener('change', () => diagram.fit(fit.checked));
diagram.fit(fit.checked);
relayOnClick(statelyLink);
