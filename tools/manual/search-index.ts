import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import {
  Comment,
  IndexEvent,
  PageEvent,
  RendererEvent,
  type DeclarationReflection,
  type Renderer,
} from 'typedoc';
import { PROJECT_ROOT } from '../sources.js';
import type { Section } from '../../inspect/page/manual/search.js';

/** The lists of states and transitions mention nearly everything. */
const MACHINE_PAGE = 'The machines › ';
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', quot: '"', amp: '&' };

function plainText(html: string): string {
  return html
    .replace(/<button\b.*?<\/button>/gs, '')
    .replace(/<\/(td|th|li|p)>|<br\b.*?>/g, ' ')
    .replace(/<[^>]*>/g, '')
    .replace(/&(?:#(\d+)|(\w+));/g, (entity, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[name ?? ''] ?? entity),
    )
    .replace(/\s+/g, ' ')
    .trim();
}

/** Cuts a page of the manual at its headings. */
function sectionsOf(url: string, page: string, html: string): Section[] {
  const content = html.slice(html.indexOf('<h1'), html.indexOf('<div class="col-sidebar">'));
  const parts = content.matchAll(/<h(\d) id="(.*?)".*?>(.*?)<\/h\1>(.*?)(?=<h\d id=|$)/gs);
  return Array.from(parts, ([, level, id = '', heading = '', body = '']) => ({
    url: level === '1' ? url : `${url}#${id}`,
    page,
    heading: plainText(heading),
    text: plainText(body),
    messages: body.match(/(?<=<li><strong><code>)[A-Z]+( [A-Z]+)*/g) ?? [],
    isReference: level !== '1' && page.startsWith(MACHINE_PAGE),
  }));
}

function apiSection(url: string, reflection: DeclarationReflection): Section {
  const comments = [reflection, ...(reflection.signatures ?? [])].map(({ comment }) =>
    Comment.combineDisplayParts(comment?.summary),
  );
  return {
    url,
    page: reflection.parent?.getFriendlyFullName() ?? '',
    heading: reflection.name,
    text: comments.join(' ').replaceAll('`', '').replace(/\s+/g, ' ').trim(),
    messages: [],
    isReference: true,
  };
}

/**
 * Puts our search, with the text of every page, in the place of TypeDoc's index. Equal results come
 * in the order of `titles`.
 */
export function replaceSearch(renderer: Renderer, titles: () => readonly string[]): void {
  const manual: Section[] = [];
  const api: Section[] = [];

  renderer.on(IndexEvent.PREPARE_INDEX, (event) => {
    for (const one of event.searchResults.splice(0)) {
      const url = renderer.router?.getFullUrl(one);
      // A field of a type that has no name, such as one error's code, has nothing to read.
      const isNamed = !one.getFullName().includes('__type');
      if (url && isNamed && one.isDeclaration()) api.push(apiSection(url, one));
    }
  });
  renderer.on(PageEvent.END, (page) => {
    if (!page.isReflectionEvent()) return;
    const { url, model, contents = '' } = page;
    if (!model.isDocument() && url !== 'index.html') return;
    const parent = model.parent?.isDocument() ? `${model.parent.name} › ` : '';
    manual.push(...sectionsOf(url, parent + model.name, contents));
  });
  renderer.on(RendererEvent.END, ({ outputDirectory }) => {
    const order = titles();
    const rankOf = ({ page }: Section): number => order.indexOf(page.replace(/ › .*/, ''));
    manual.sort((one, other) => rankOf(one) - rankOf(other));
    buildSync({
      entryPoints: [fileURLToPath(new URL('inspect/page/manual/search-box.ts', PROJECT_ROOT))],
      outfile: join(outputDirectory, 'assets', 'search.js'),
      bundle: true,
      minify: true,
      define: { SECTIONS: JSON.stringify([...manual, ...api]) },
    });
  });
}
