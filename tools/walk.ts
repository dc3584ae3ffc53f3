// docs/walk.md as the playground shows it.
import { Marked } from 'marked';
import { readSource } from './sources.js';

/** The walk links to a lesson by its heading in docs/playground.md, as in `#lesson-2-a-guard`. */
const LESSON_LINK = /playground\.md#lesson-(\d)[\w-]*/g;

/** The page is one file, so pictures go inside it, and a link to another page of the manual only names that page. */
export function walkHtml(): string {
  const marked = new Marked({
    renderer: {
      html: () => '',
      image({ href, text }) {
        const picture = Buffer.from(readSource(`docs/${href}`)).toString('base64');
        return `<img alt="${text}" src="data:image/svg+xml;base64,${picture}" />`;
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        if (href.startsWith('#lesson=')) return `<a href="${href}">${text}</a>`;
        return href === 'playground.md'
          ? text
          : `${text} (<code>docs/${href.replace(/#.*/, '')}</code>)`;
      },
    },
  });
  return marked.parse(readSource('docs/walk.md').replace(LESSON_LINK, '#lesson=$1'), {
    async: false,
  });
}
