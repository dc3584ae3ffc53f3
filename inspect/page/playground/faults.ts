import type { Happening } from '../../playground/agenda.js';
import type { Action } from '../../playground/moves.js';
import { BROADCAST, DELAY_MS, type Run } from '../../playground/run.js';
import { clockText, withSubject } from '../../playground/sequence.js';
import type { Timeline } from '../../playground/timeline.js';
import { button, byId, Children, element, optionsOf, setText, setUsable } from '../dom.js';

const CLOSED = ', no longer works';

/** An option of the menu of connections. Its value is a party and a connection's number. */
type Route = readonly [value: string, text: string];

/** Says whether the action was done. */
type Act = (action: Action) => boolean;

/** The second click of a double click would fall on whatever has taken the first one's place. */
function once(run: () => void): (click: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) run();
  };
}

/** The timers after which a searching client announces itself. */
function waitsOf({ agenda, parties }: Run): Happening[] {
  return parties
    .filter((party) => party.isIn('Searching'))
    .flatMap(({ part }) => agenda.find(part.name, 'waitOver') ?? []);
}

/** What is due, with the ways to hurry it, hold it up or lose it. */
export function upcomingList(act: Act): (timeline: Timeline, idleMs: number) => void {
  const list = byId('upcoming', HTMLElement);
  const items = new Children(list, ({ party, name: what, text, row }: Happening) => {
    const control = (label: string, title: string, verb: Action['verb']): HTMLElement => {
      const made = button(
        label,
        title,
        once(() => {
          act({ verb, party, what });
          if (!made.isConnected) list.focus();
        }),
      );
      return Object.assign(made, { ariaLabel: `${label}: ${withSubject(party, text)}` });
    };
    const item = element(
      'li',
      '',
      element('time', 'faint'),
      element('span', '', withSubject(party, text)),
    );
    if (row) {
      item.append(control('Drop', 'It never arrives', 'drop'));
      item.append(control('Delay', `It arrives ${DELAY_MS / 1000} s later`, 'delay'));
    }
    item.append(control('Now', 'It happens first, whenever it was due', 'now'));
    return item;
  });
  return ({ run: { agenda }, upNext }, idleMs) => {
    for (const [happening, item] of items.show(upNext)) {
      setText(item.firstChild, `in ${clockText(Math.max(0, agenda.dueInMs(happening) - idleMs))}`);
    }
  };
}

/** A connection that has closed gives way only to a new one between the same two, never to another's. */
function routeLike([value, text]: Route, routes: readonly Route[]): Route {
  const ends = text.replace(/\d+\)$/, '');
  const open =
    routes.find(([other]) => other === value) ??
    routes.findLast(([, name]) => name.startsWith(ends));
  return open ?? [value, text + CLOSED];
}

export interface FaultsForm {
  readonly show: (run: Run) => void;
  /** A new run starts with the first connection chosen. */
  readonly forgetRoute: () => void;
}

/** Cutting a connection, typing a line into it, and making announcements cross. */
export function faultsForm(act: Act, complain: (text: string) => void): FaultsForm {
  const route = byId('route', HTMLSelectElement);
  const line = byId('line', HTMLInputElement);
  const together = byId('together', HTMLElement);
  const showRoutes = optionsOf(route);
  const severs = ['cut', 'mute'] as const;
  let waits: readonly Happening[] = [];
  /** The route that the reader has chosen or used. */
  let kept: Route | undefined;
  let shown: Run | undefined;

  function keepRoute(): void {
    const text = route.selectedOptions[0]?.text.replace(CLOSED, '') ?? '';
    kept = [route.value, text];
  }

  function chosenRoute(): { party: string; link: string; isConnection: boolean } {
    const [party = '', link = ''] = route.value.split(' ');
    const isConnection = shown?.allows({ verb: 'cut', party, what: link }) ?? false;
    return { party, link, isConnection };
  }

  function showUsable(): void {
    for (const verb of severs) setUsable(byId(verb, HTMLElement), chosenRoute().isConnection);
  }

  for (const verb of severs) {
    byId(verb, HTMLElement).addEventListener(
      'click',
      once(() => {
        const { party, link, isConnection } = chosenRoute();
        if (isConnection) {
          keepRoute();
          act({ verb, party, what: link });
        } else {
          complain('Choose a connection that works.');
        }
      }),
    );
  }
  route.addEventListener('change', () => {
    keepRoute();
    showUsable();
  });
  byId('faults', HTMLElement).addEventListener('submit', (submission) => {
    submission.preventDefault();
    const { party, link } = chosenRoute();
    if (!party) complain('There is no working connection to type into.');
    else if (act({ verb: 'say', party, what: `${link} ${line.value}` })) line.value = '';
  });
  together.addEventListener(
    'click',
    once(() => {
      if (waits.length < 2) complain('That needs two clients that are waiting to announce.');
      else for (const { party, name } of waits) act({ verb: 'now', party, what: name });
    }),
  );

  function show(run: Run): void {
    shown = run;
    const searchers = run.parties.filter(({ part }) => part.role === 'classic');
    const routes: Route[] = [
      ...run.lan.sockets.map(
        ({ party, link, peer }) =>
          [`${party} ${link}`, `${party} → ${peer} (TCP ${link})`] as const,
      ),
      ...searchers.map(
        ({ part: { name } }) => [`${name} ${BROADCAST}`, `${name} → everyone (UDP)`] as const,
      ),
    ];
    const chosen = kept && routeLike(kept, routes);
    const options = chosen && !routes.includes(chosen) ? [chosen, ...routes] : routes;
    showRoutes(options.length > 0 ? options : [['', 'no connection']]);
    route.selectedIndex = chosen ? options.indexOf(chosen) : 0;
    waits = waitsOf(run);
    byId('searching', HTMLElement).hidden = searchers.length === 0;
    setUsable(together, waits.length > 1);
    showUsable();
  }

  return { show, forgetRoute: () => (kept = undefined) };
}
