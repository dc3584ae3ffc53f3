import { newGame, viewOf } from '../../../game/game.js';
import { CLASSIC, type Rules } from '../../../game/rules.js';
import type { GameState } from '../../../machines/app/game-state.js';
import type { Action } from '../../playground/moves.js';
import type { Party } from '../../playground/party.js';
import type { Part } from '../../playground/scenarios.js';
import { lastName } from '../../state-name.js';
import { Diagram, hasDiagram, hasOverview, stateText } from '../diagram.js';
import { button, element, optionsOf, setText } from '../dom.js';
import { Grid } from './board.js';

const FULL = ' full';
/** Where the grids leave the chart enough room. */
const ROOMY_WINDOW = '(width >= 1000px) and (height >= 900px), (width >= 1700px)';

export interface CardControls {
  readonly act: (action: Action) => void;
  /** A machine's id, perhaps with `FULL` after it. An empty one leaves the choice to the card. */
  readonly chooseChart: (party: string, chart: string) => void;
}

function newsOf(view: GameState | undefined, { player, part }: Party): string {
  if (view?.failure) return view.failure.reason;
  if (view?.ending && part.role !== 'spectator') {
    const verdict = view.ending.winner === view.player ? 'won' : 'lost';
    return `${part.name} ${verdict}${view.ending.how === 'FORFEIT' ? ' by forfeit' : ''}.`;
  }
  if (view?.notice?.kind === 'refused') return view.notice.reason;
  return player.isHuman && player.isAiming ? 'Your shot: pick a cell of their waters.' : '';
}

function servicesText({ services }: Party): string {
  const names = services.map(({ name, state }) => (state ? `${name} (${lastName(state)})` : name));
  return `Services: ${names.join(', ') || 'none'}`;
}

/** One party: one of its machines, and its boards. */
export class Card {
  readonly element: HTMLElement;
  readonly party: string;
  /** The one whose chart is on show. */
  machine = '';
  readonly #rules: Rules;
  readonly #side = element('span', 'side');
  readonly #state = element('p', 'state-path');
  readonly #services = element('p', 'services');
  readonly #news = Object.assign(element('p', 'news'), { role: 'status' });
  readonly #isHuman = Object.assign(element('input', ''), { type: 'checkbox' });
  readonly #showsBoards = Object.assign(element('input', ''), { type: 'checkbox' });
  readonly #chart = element('select', '');
  readonly #showCharts = optionsOf(this.#chart);
  readonly #diagram: Diagram;
  readonly #grids: readonly [Grid, Grid];
  readonly #resign: HTMLElement;
  #wasHuman = false;

  constructor(part: Part, rules: Rules, { act, chooseChart }: CardControls) {
    const { name: party, role } = part;
    const order = (verb: Action['verb'], what = ''): void => act({ verb, party, what });
    const plays = role !== 'referee' && role !== 'spectator';
    this.party = party;
    this.#rules = rules;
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
    this.#chart.addEventListener('change', () => chooseChart(party, this.#chart.value));

    const bar = element('div', 'bar', element('h2', '', party, this.#side));
    if (plays) bar.append(element('label', '', this.#isHuman, ' I play'));
    bar.append(this.#chart);
    const foot = element(
      'div',
      'foot',
      this.#news,
      element('label', 'shows-boards', this.#showsBoards, ' Boards'),
    );
    const isLarge = rules.size >= CLASSIC.size;
    this.#showsBoards.checked = (plays && !isLarge) || matchMedia(ROOMY_WINDOW).matches;
    this.#resign = button('Resign', '', () => order('quit'));
    if (plays && role !== 'classic') foot.append(this.#resign);
    const boards = element('div', 'boards', ...this.#grids.map((grid) => grid.element));
    const pane = Object.assign(element('div', 'diagram'), { tabIndex: 0 });
    pane.ariaLabel = `Statechart of ${party}`;
    this.#diagram = new Diagram(pane);
    const body = element('div', 'body', bar, this.#state, this.#services, pane, boards, foot);
    this.element = element('section', 'card', body);
    // On a phone, the grids appear below the edge of the screen.
    for (const box of [this.#isHuman, this.#showsBoards]) {
      box.addEventListener('change', () => {
        if (box.checked) foot.scrollIntoView({ block: 'nearest' });
      });
    }
    this.element.classList.toggle('large', isLarge);
    this.element.ariaLabel = party;
  }

  show(party: Party, chart = ''): void {
    this.#showMachine(party, hasDiagram(chart.replace(FULL, '')) ? chart : '');
    const view = party.view?.();
    const { mine, theirs } = view ?? viewOf(newGame(this.#rules), 1);
    const { game, player, side } = party;
    this.#grids[0].show(game ? viewOf(game, 1).mine : mine);
    this.#grids[1].show(game ? viewOf(game, 2).mine : theirs, player.isAiming && player.isHuman);
    if (player.isHuman && !this.#wasHuman) this.#showsBoards.checked = true;
    this.#isHuman.checked = this.#wasHuman = player.isHuman;
    this.element.classList.toggle('played', player.isHuman);
    this.#resign.hidden = party.main?.state.status !== 'active' || Boolean(view?.ending);
    setText(this.#side, side ? ` Player ${side}` : '');
    setText(this.#services, servicesText(party));
    setText(this.#news, newsOf(view, party));
  }

  /** A machine that has been chosen stays on show while it is not running. */
  #showMachine(party: Party, chosen: string): void {
    const { history, busiestMachine } = party;
    const actors = [...history.actors.values()];
    const machine = chosen.replace(FULL, '') || busiestMachine;
    const machines = new Set([...actors.map((actor) => actor.machine), machine]);
    this.#showCharts([
      ['', `Automatic: ${busiestMachine}`],
      ...[...machines].flatMap((id): [string, string][] =>
        hasOverview(id)
          ? [
              [id, id],
              [id + FULL, `${id}: full chart`],
            ]
          : [[id, id]],
      ),
    ]);
    this.#chart.value = chosen;
    this.machine = machine;
    const scene = party.sceneOf(machine);
    this.#diagram.show(scene, chosen.endsWith(FULL));
    // The sequence diagram names the main machine's state, so that stays on show too.
    const isMain = machine === (party.main?.machine ?? machine);
    const path = `${isMain ? '' : `${party.stateName}, ${machine}: `}${stateText(scene.state)}`;
    if (path === this.#state.textContent) return;
    // A long path is broken only after a dot.
    this.#state.replaceChildren(
      ...path.split(/(?<=\.)/).flatMap((name) => [name, element('wbr', '')]),
    );
  }
}
