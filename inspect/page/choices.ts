import type { ActorEntry } from '../stream.js';
import { element } from './dom.js';
import { shortName } from './logs.js';
import { leavesOf } from './model.js';

/** Makes `parent` hold one child for each actor, and keeps those that it has, and so the focus. */
function keepInStep<Child extends HTMLElement>(
  parent: HTMLElement,
  children: Map<string, Child>,
  actors: readonly ActorEntry[],
  make: (name: string) => Child,
): (readonly [Child, ActorEntry])[] {
  const names = new Set(actors.map(({ name }) => name));
  for (const [name, child] of children) {
    if (!names.has(name) && children.delete(name)) child.remove();
  }
  return actors.map((actor) => {
    const child = children.get(actor.name) ?? parent.appendChild(make(actor.name));
    children.set(actor.name, child);
    return [child, actor];
  });
}

function setText(node: Node | null, text: string): void {
  if (node && node.textContent !== text) node.textContent = text;
}

function stateText({ state }: ActorEntry): string {
  const leaves = leavesOf(state.value);
  const text = leaves
    .map((leaf) => (leaves.length > 1 ? leaf.replace(/.*\./, '') : leaf))
    .join(', ');
  return state.status === 'active' ? text : `${text} (${state.status})`;
}

/** A button for each machine, which also tells its state. */
export function machineButtons(
  nav: HTMLElement,
  choose: (name: string) => void,
): (actors: readonly ActorEntry[], chosen: ActorEntry | undefined) => void {
  const buttons = new Map<string, HTMLButtonElement>();
  const make = (name: string): HTMLButtonElement => {
    const button = element('button', '', element('b', '', shortName(name)), element('small', ''));
    button.addEventListener('click', () => choose(name));
    return button;
  };
  return (actors, chosen) => {
    for (const [button, actor] of keepInStep(nav, buttons, actors, make)) {
      button.ariaPressed = String(actor === chosen);
      button.title = stateText(actor);
      setText(button.lastChild, button.title);
      const place = nav.children[actors.indexOf(actor)] ?? null;
      if (place !== button) nav.insertBefore(button, place);
    }
  };
}

export function matchOptions(select: HTMLSelectElement): (matches: readonly ActorEntry[]) => void {
  const options = new Map<string, HTMLOptionElement>();
  const make = (name: string): HTMLOptionElement => new Option(name, name);
  return (matches) => {
    for (const [option, { name, state }] of keepInStep(select, options, matches, make)) {
      setText(option, state.status === 'active' ? name : `${name} (ended)`);
    }
  };
}
