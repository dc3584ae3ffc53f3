import type { Happening } from '../../playground/agenda.js';
import type { Action } from '../../playground/moves.js';
import { BROADCAST, DELAY_MS, type Run } from '../../playground/run.js';
import { clockText } from '../../playground/sequence.js';
import { button, byId, Children, element, optionsOf, setText, setUsable } from '../dom.js';

/** Says whether the action was done. */
type Act = (action: Action) => boolean;

/** The timers after which a searching client announces itself. */
function waitsOf({ agenda, parties }: Run): Happening[] {
  return parties
    .filter((party) => party.isIn('Searching'))
    .flatMap(({ part }) => agenda.find(part.name, 'waitOver') ?? []);
}

/** What is due, with the ways to hurry it, hold it up or lose it. */
export function upcomingList(act: Act): (run: Run, idleMs: number) => void {
  const list = byId('upcoming', HTMLElement);
  const items = new Children(list, ({ party, name: what, text, row }: Happening) => {
    const control = (label: string, title: string, verb: Action['verb']): HTMLElement => {
      const made = button(label, title, () => {
        act({ verb, party, what });
        if (!made.isConnected) list.focus();
      });
      return Object.assign(made, { ariaLabel: `${label}: ${party} ${text}` });
    };
    const item = element(
      'li',
      '',
      element('time', 'faint'),
      element('span', '', `${party} ${text}`),
    );
    if (row) {
      item.append(control('Drop', 'It never arrives', 'drop'));
      item.append(control('Delay', `It arrives ${DELAY_MS / 1000} s later`, 'delay'));
    }
    item.append(control('Now', 'It happens first, whenever it was due', 'now'));
    return item;
  });
  return ({ agenda }, idleMs) => {
    for (const [happening, item] of items.show(agenda.heads)) {
      setText(item.firstChild, `in ${clockText(Math.max(0, agenda.dueInMs(happening) - idleMs))}`);
    }
  };
}

/** Cutting a connection, typing a line into it, and making announcements cross. */
export function faultsForm(act: Act, complain: (text: string) => void): (run: Run) => void {
  const route = byId('route', HTMLSelectElement);
  const line = byId('line', HTMLInputElement);
  const together = byId('together', HTMLElement);
  const showRoutes = optionsOf(route);
  const severs = ['cut', 'mute'] as const;
  let waits: readonly Happening[] = [];
  let hasChosenRoute = false;

  function chosenRoute(): { party: string; link: string; isConnection: boolean } {
    const [party = '', link = ''] = route.value.split(' ');
    return { party, link, isConnection: link !== '' && link !== String(BROADCAST) };
  }

  function showUsable(): void {
    for (const verb of severs) setUsable(byId(verb, HTMLElement), chosenRoute().isConnection);
  }

  for (const verb of severs) {
    byId(verb, HTMLElement).addEventListener('click', () => {
      const { party, link, isConnection } = chosenRoute();
      if (isConnection) act({ verb, party, what: link });
      else complain('Choose an open connection first.');
    });
  }
  route.addEventListener('change', () => {
    hasChosenRoute = true;
    showUsable();
  });
  byId('faults', HTMLElement).addEventListener('submit', (submission) => {
    submission.preventDefault();
    const { party, link } = chosenRoute();
    if (!party) complain('No connection is open to type into.');
    else if (act({ verb: 'say', party, what: `${link} ${line.value}` })) line.value = '';
  });
  together.addEventListener('click', () => {
    if (waits.length < 2) complain('That needs two clients that are waiting to announce.');
    else for (const { party, name } of waits) act({ verb: 'now', party, what: name });
  });

  return (run) => {
    const searchers = run.parties.filter(({ part }) => part.role === 'classic');
    const routes = [
      ...run.lan.sockets.map(
        ({ party, link, peer }) =>
          [`${party} ${link}`, `${party} → ${peer} (TCP ${link})`] as const,
      ),
      ...searchers.map(
        ({ part: { name } }) => [`${name} ${BROADCAST}`, `${name} → everyone (UDP)`] as const,
      ),
    ];
    showRoutes(routes.length > 0 ? routes : [['', 'no connection']]);
    if (!hasChosenRoute) route.selectedIndex = 0;
    waits = waitsOf(run);
    together.hidden = searchers.length === 0;
    setUsable(together, waits.length > 1);
    showUsable();
  };
}
