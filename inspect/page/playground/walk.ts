import { byId } from '../dom.js';

/**
 * The manual's walk is in the page, so that the link to it needs no other file. The page's address
 * says whether it is open, so to close it is to go back. This returns how to show or hide it.
 */
export function walkDialog(opening: () => void): (isOpen: boolean) => void {
  const walk = byId('walk', HTMLDialogElement);
  function goBack(): void {
    walk.close();
    history.back();
  }
  walk.addEventListener('cancel', goBack);
  byId('close-walk', HTMLElement).addEventListener('click', goBack);
  return (isOpen) => {
    if (isOpen) {
      opening();
      walk.showModal();
    } else {
      walk.close();
    }
  };
}
