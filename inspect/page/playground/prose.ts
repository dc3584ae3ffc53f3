import { element } from '../dom.js';

/** Text in which `code` and **bold** are marked as in Markdown. All else stays text. */
export function prose(text: string): (string | Node)[] {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`')
      ? element('code', '', part.slice(1, -1))
      : element('b', '', part.slice(2, -2));
  });
}
