import { byId } from '../dom.js';

/**
 * The manual's walk is in the page, so that the link to it needs no other file. `opening` must add
 * an entry to the browser's history, so that its Back button closes the walk. It returns how to open it.
 */
export function offerWalk(opening: () => void): () => void {
  const walk = byId('walk', HTMLDialogElement);
  function open(): void {
    opening();
    walk.showModal();
  }
  document.addEventListener('click', (click) => {
    if (!(click.target instanceof Element) || !click.target.closest('a[href="#walk"]')) return;
    click.preventDefault();
    open();
  });
  // A link to a lesson causes this too.
  window.addEventListener('popstate', () => walk.close());
  function goBack(): void {
    walk.close();
    history.back();
  }
  walk.addEventListener('cancel', goBack);
  byId('close-walk', HTMLElement).addEventListener('click', goBack);
  return open;
}
