import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Converter,
  IndexEvent,
  JSX,
  PageEvent,
  ReflectionKind,
  RendererEvent,
  type Application,
  type DocumentReflection,
  type ProjectReflection,
} from 'typedoc';
import { pageFile } from '../inspect/page-file.js';

const PLAYGROUND = 'playground.html';
/** In a search, a name weighs 10. */
const MESSAGE_WEIGHT = 1000;

function textOf({ content }: DocumentReflection): string {
  return content.map(({ text }) => text).join('');
}

/** Puts the pages of docs/machines/ under docs/machines.md, and so on, and names each by its heading. */
function arrangeDocuments(project: ProjectReflection): void {
  const documents = project.documents ?? [];
  const byPath = new Map(documents.map((document) => [document.name, document]));
  for (const [path, document] of byPath) {
    const parent = byPath.get(path.slice(0, Math.max(0, path.lastIndexOf('/'))));
    if (parent) {
      project.removeChild(document);
      document.parent = parent;
      parent.addChild(document);
    }
    document.name = /^# (.+)$/m.exec(textOf(document))?.[1] ?? path;
  }
}

/** Gives each cell its column's heading, for site.css, and lets a state's path break at its dots. */
function withLabelledCells(table: string): string {
  const headings = Array.from(table.matchAll(/<th\b.*?>(.*?)<\/th>/gs), ([, html = '']) =>
    html.replace(/<.*?>|"/g, ''),
  );
  let cells = 0;
  return table
    .replace(/<td\b/g, () => `<td data-label="${headings[cells++ % headings.length] ?? ''}"`)
    .replace(/<code>\w+(\.\w+)+<\/code>/g, (path) => path.replaceAll('.', '.<wbr>'));
}

/** Lets a search for `NEW PLAYER` put the page that defines it before every name with `new` in it. */
function indexMessages({ searchResults, searchFields, searchFieldWeights }: IndexEvent): void {
  searchFieldWeights.messages = MESSAGE_WEIGHT;
  for (const [index, result] of searchResults.entries()) {
    const text = result.isDocument() ? textOf(result) : '';
    const grammars = text.match(/^\| Grammar .*(\n\|.*)+/gm)?.join('\n') ?? '';
    const messages = grammars.match(/(?<=^\| `)[A-Z ]+/gm)?.join(' ') ?? '';
    Object.assign(searchFields[index] ?? {}, { messages });
  }
}

/** Arranges the site for a reader, and adds the playground to it. */
export function load({ converter, renderer }: Application): void {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => arrangeDocuments(project));
  converter.on(Converter.EVENT_RESOLVE, (_context, reflection) => {
    if (reflection.kindOf(ReflectionKind.Module) && reflection.name === 'index') {
      reflection.name = 'Library API';
    }
    // A machine's inferred type would fill its page.
    const type = reflection.isDeclaration() ? reflection.type : undefined;
    if (type?.type === 'reference' && type.name === 'StateMachine') type.typeArguments = undefined;
    // A parameter that is taken apart has no name of its own, so it goes by its type's.
    if (reflection.isParameter() && reflection.name === '__namedParameters') {
      const name = reflection.type?.type === 'reference' ? reflection.type.name : 'Options';
      reflection.name = name.replace(/^.*(?=[A-Z])/, '').toLowerCase();
    }
  });

  renderer.hooks.on('sidebar.begin', (context) => {
    const link = JSX.createElement(
      'a',
      { href: context.relativeURL(PLAYGROUND) },
      'Open the playground',
    );
    return JSX.createElement('nav', { class: 'tsd-navigation' }, link);
  });
  renderer.on(IndexEvent.PREPARE_INDEX, indexMessages);
  renderer.on(PageEvent.END, (page) => {
    page.contents &&= page.contents.replace(/<table>.*?<\/table>/gs, withLabelledCells);
  });
  renderer.on(RendererEvent.END, ({ outputDirectory }) =>
    copyFileSync(pageFile('playground'), join(outputDirectory, PLAYGROUND)),
  );
}
