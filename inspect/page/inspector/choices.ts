import type { History } from '../../history.js';
import { lastName, leavesOf } from '../../state-name.js';
import type { ActorEntry, ActorState } from '../../stream.js';
import { stateText } from '../diagram.js';
import { Children, element, setText } from '../dom.js';
import { shortName, timeText } from './rows.js';

/** The player's protocol chart comes first, then the rest of the application, then a match. */
const ORDER = [/^app\/(peer|client)/, /^app/, /^match/, /^lobby/, /./];

/** `heldMatch` and `heldMachine` are what the page itself had picked when it stopped being live. */
type Choice =
  'machine' | 'match' | 'all' | 'full' | 'heartbeats' | 'paused' | 'heldMatch' | 'heldMachine';

/** What the reader has chosen. It is kept in the URL, so that a reload forgets nothing. */
export class Choices {
  readonly #fields = new URLSearchParams(location.hash.slice(1));

  get(choice: Choice): string | undefined {
    return this.#fields.get(choice) ?? undefined;
  }

  set(choice: Choice, value: string | undefined): void {
    if (value === this.get(choice)) return;
    if (value === undefined) this.#fields.delete(choice);
    else this.#fields.set(choice, value);
    history.replaceState(null, '', `#${this.#fields.toString()}`);
  }

  /** Ties a checkbox to a choice. */
  bind(choice: Choice, box: HTMLInputElement, changed: () => void): void {
    box.checked = this.get(choice) !== undefined;
    box.addEventListener('change', () => {
      this.set(choice, box.checked ? '1' : undefined);
      changed();
    });
  }
}

export function inOrder(actors: readonly ActorEntry[]): ActorEntry[] {
  const rankOf = ({ name }: ActorEntry): number => ORDER.findIndex((names) => names.test(name));
  return actors.toSorted((one, other) => rankOf(one) - rankOf(other));
}

/** From its menu, one program can play either kind of game, so the latest machine decides. */
export function kindOf(program: string, { actors }: History): string {
  if (program === 'referee') return program;
  const [latest] = [...actors.values()]
    .filter(({ name }) => /^app\/(peer|client|member)$/.test(name))
    .sort((one, other) => other.timeMs - one.timeMs);
  if (!latest) return program === 'classic' ? 'classic client' : 'client';
  return latest.machine === 'classic' ? 'classic client' : 'client of a referee';
}

/** A button for each machine, which also tells its state. */
export function machineButtons(
  nav: HTMLElement,
  choose: (name: string) => void,
): (states: ReadonlyMap<string, ActorState | undefined>, chosen: string | undefined) => void {
  const buttons = new Children(nav, (name: string) => {
    const button = element('button', '', element('b', '', shortName(name)), element('small', ''));
    button.addEventListener('click', () => choose(name));
    return button;
  });
  return (states, chosen) => {
    for (const [name, button] of buttons.show([...states.keys()])) {
      const isNewlyChosen = name === chosen && button.ariaPressed !== 'true';
      button.ariaPressed = String(name === chosen);
      button.title = stateText(states.get(name));
      setText(button.lastChild, button.title);
      // On a phone, the row of buttons scrolls sideways.
      if (isNewlyChosen) nav.scrollLeft = button.offsetLeft + button.offsetWidth - nav.clientWidth;
    }
  };
}

/** `match-2: TurnOf1, since 16:20:31, 10.0.0.1:50012 v 10.0.0.2:41877`. A phone shows only its start. */
export function matchText({ name, timeMs, state }: ActorEntry, history: History): string {
  const log = history.logOf(name, { withHeartbeats: false });
  const peers = [1, 2].flatMap((seat) => {
    const line = log.findLast((entry) => entry.kind === 'wire' && entry.seat === seat);
    return line?.kind === 'wire' ? line.peer : [];
  });
  const now = `${name}: ${leavesOf(state.value).map(lastName).join()}`;
  const since = `since ${timeText(timeMs).replace(/\..*/, '')}`;
  return [now, since, peers.join(' v ')].filter(Boolean).join(', ');
}
