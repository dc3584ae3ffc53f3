// Fills the search dialog of the manual's site. TypeDoc's own script opens it, and has its keys.
import { searchIn, type Result, type Section } from './search.js';
import { byId, element } from '../dom.js';

/** The build puts the site's text here. */
declare const SECTIONS: readonly Section[];

function option({ section: { url, page, heading }, excerpt }: Result, index: number): HTMLElement {
  const place = page.endsWith(heading) ? page : `${page} › ${heading}`;
  const link = element('a', '', element('b', '', place), element('small', '', excerpt));
  link.href = `${document.documentElement.dataset.base ?? './'}${url}`;
  link.tabIndex = -1;
  // A link to a place on the same page would leave the dialog open over it.
  link.addEventListener('click', () =>
    byId('tsd-search', HTMLElement).dispatchEvent(new Event('cancel')),
  );
  return Object.assign(element('li', '', link), {
    id: `result-${index}`,
    role: 'option',
    ariaSelected: String(index === 0),
  });
}

function start(): void {
  const field = byId('tsd-search-input', HTMLInputElement);
  let search: ReturnType<typeof searchIn> | undefined;

  function show(): void {
    const text = field.value.trim();
    const options = text ? (search ??= searchIn(SECTIONS))(text).map(option) : [];
    byId('tsd-search-results', HTMLElement).replaceChildren(...options);
    byId('tsd-search-status', HTMLElement).textContent =
      text && options.length === 0 ? `Nothing was found for "${text}".` : '';
    // Enter opens the first result.
    field.setAttribute('aria-activedescendant', options[0]?.id ?? '');
  }

  field.addEventListener('input', show);
  show();
}

if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', start);
else start();
