import { newGame, viewOf } from '../../../game/game.js';
import type { Rules } from '../../../game/rules.js';
import type { GameState } from '../../../machines/app/game-state.js';
import type { Action } from '../../playground/moves.js';
import type { Party } from '../../playground/party.js';
import type { Part } from '../../playground/scenarios.js';
import { Diagram, hasOverview, stateText } from '../diagram.js';
import { button, element, optionsOf, setText } from '../dom.js';
import { Grid } from './board.js';

const MAIN_MACHINES = { classic: 'classic', referee: 'match' } as Record<string, string>;
const FULL = ' full';

function newsOf(view: GameState | undefined, { player, part }: Party): string {
  if (view?.failure) return view.failure.reason;
  if (view?.ending && part.role !== 'spectator') {
    const verdict = view.ending.winner === view.player ? 'won' : 'lost';
    return `${part.name} ${verdict}${view.ending.how === 'FORFEIT' ? ' by forfeit' : ''}.`;
  }
  if (view?.notice?.kind === 'refused') return view.notice.reason;
  return player.isHuman && player.isAiming ? 'Your shot: pick a cell of their waters.' : '';
}

/** One party: its boards, and one of its machines. */
export class Card {
  readonly element: HTMLElement;
  readonly #rules: Rules;
  readonly #state = element('p', 'state-path');
  readonly #news = Object.assign(element('p', 'news'), { role: 'status' });
  readonly #isHuman = Object.assign(element('input', ''), { type: 'checkbox' });
  readonly #chart = element('select', '');
  readonly #showCharts = optionsOf(this.#chart);
  readonly #diagram: Diagram;
  readonly #grids: readonly [Grid, Grid];
  /** A machine's id, perhaps with `FULL` after it. */
  #wanted: string;
  #party: Party | undefined;

  constructor(part: Part, rules: Rules, act: (action: Action) => void) {
    const { name: party, role } = part;
    const order = (verb: Action['verb'], what = ''): void => act({ verb, party, what });
    const plays = role !== 'referee' && role !== 'spectator';
    this.#rules = rules;
    this.#wanted = part.shows ?? MAIN_MACHINES[role] ?? 'client';
    this.#grids = [
      new Grid(plays ? 'Own fleet' : 'Player 1', rules.size),
      plays
        ? new Grid('Their waters', rules.size, (cell) => order('fire', cell))
        : new Grid('Player 2', rules.size),
    ];
    this.#isHuman.addEventListener('change', () =>
      order(this.#isHuman.checked ? 'human' : 'computer'),
    );
    this.#chart.ariaLabel = `Machine of ${party}`;
    this.#chart.addEventListener('change', () => {
      this.#wanted = this.#chart.value;
      if (this.#party) this.show(this.#party);
    });

    const bar = element('div', 'bar', element('h2', '', party));
    if (plays) bar.append(element('label', '', this.#isHuman, ' I play'));
    bar.append(this.#chart);
    const boards = element('div', 'boards', ...this.#grids.map((grid) => grid.element), this.#news);
    if (plays && role !== 'classic') boards.append(button('Resign', '', () => order('quit')));
    const pane = Object.assign(element('div', 'diagram'), { tabIndex: 0 });
    pane.ariaLabel = `Statechart of ${party}`;
    this.#diagram = new Diagram(pane);
    this.element = element(
      'section',
      'card',
      bar,
      this.#state,
      element('div', 'body', boards, pane),
    );
    this.element.ariaLabel = party;
  }

  show(party: Party): void {
    this.#party = party;
    this.#showMachine(party);
    const view = party.view?.();
    const { mine, theirs } = view ?? viewOf(newGame(this.#rules), 1);
    const { game, player } = party;
    this.#grids[0].show(game ? viewOf(game, 1).mine : mine);
    this.#grids[1].show(game ? viewOf(game, 2).mine : theirs, player.isAiming && player.isHuman);
    this.#isHuman.checked = player.isHuman;
    setText(this.#news, newsOf(view, party));
  }

  /** A machine that has been chosen stays on show while it is not running. */
  #showMachine({ history }: Party): void {
    const actors = [...history.actors.values()];
    const machine = this.#wanted.replace(FULL, '');
    const machines = new Set([...actors.map((actor) => actor.machine), machine]);
    this.#showCharts(
      [...machines].flatMap((id): [string, string][] =>
        hasOverview(id)
          ? [
              [id, `${id}: overview`],
              [id + FULL, `${id}: full chart`],
            ]
          : [[id, id]],
      ),
    );
    this.#chart.value = this.#wanted;
    const actor = actors.findLast((each) => each.machine === machine);
    const steps = history
      .stepsOf(actor?.name ?? '')
      .filter((one) => one.session === actor?.session);
    this.#diagram.show({ machine, state: actor?.state, steps, isFull: machine !== this.#wanted });
    setText(this.#state, stateText(actor?.state));
  }
}
