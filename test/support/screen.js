/** The text of a screen without the borders at the ends of its lines, so that patterns can span lines. */
export function unframed(text) {
  return text.replace(/^ *(│ ?|└─* *)/gm, '').replace(/ *(│|─*┘)$/gm, '');
}
