import { byId } from '../dom.js';

/** The manual's walk is in the page, so that the link to it needs no other file. */
export function offerWalk(beforeOpening: () => void): void {
  const walk = byId('walk', HTMLDialogElement);
  document.addEventListener('click', (click) => {
    if (!(click.target instanceof Element) || !click.target.closest('a[href="#walk"]')) return;
    click.preventDefault();
    beforeOpening();
    walk.showModal();
  });
  walk.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('a, button')) walk.close();
  });
}
