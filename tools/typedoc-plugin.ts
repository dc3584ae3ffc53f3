import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Converter,
  DefaultTheme,
  JSX,
  PageEvent,
  ReflectionKind,
  RendererEvent,
  type Application,
  type DocumentReflection,
  type NavigationElement,
  type ProjectReflection,
} from 'typedoc';
import { pageFile } from '../inspect/page-file.js';
import { GENERATED_FOLDERS } from './generated-files.js';
import { checkContents, CONTENTS } from './manual/contents.js';
import { replaceSearch } from './manual/search-index.js';

const PLAYGROUND = 'playground.html';

/** Of the pages at the top of docs/, by their files' names. */
const titles = new Map<string, string>();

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
    if (!parent) titles.set(path, document.name);
  }
  checkContents([...titles.keys()]);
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

/** A diagram keeps its size, and scrolls. Any other picture fits the page, and links to its full size. */
function withFittedPictures(html: string, { files }: ProjectReflection): string {
  return html.replace(
    /(?<=<p>)<img src="([^"]*media\/([^"]+))"[^>]*>/g,
    (image, url: string, name: string) => {
      const path = files.getNameToAbsoluteMap().get(name) ?? '';
      const isDiagram = GENERATED_FOLDERS.some((folder) => path.includes(`/${folder}`));
      return isDiagram ? image : `<a class="picture" href="${url}">${image}</a>`;
    },
  );
}

/** On the site, a link to a lesson's heading in another page opens the lesson itself. */
function withLessonsOpened(html: string): string {
  return html.replace(
    /href="[\w./]+\.html#lesson-(\d)[\w-]*"/g,
    `href="../${PLAYGROUND}#lesson=$1"`,
  );
}

/** Lists the manual by reader, and then the API. */
class ManualTheme extends DefaultTheme {
  override buildNavigation(project: ProjectReflection): NavigationElement[] {
    const entries = super.buildNavigation(project);
    const heading = (text: string): NavigationElement => ({ text });
    return [
      ...Object.entries(CONTENTS).flatMap(([reader, pages]) => [
        heading(reader),
        ...pages.flatMap((page) => entries.filter(({ text }) => text === titles.get(page))),
      ]),
      heading('API'),
      ...entries.filter(({ kind }) => kind !== ReflectionKind.Document),
    ];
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
  renderer.defineTheme('manual', ManualTheme);
  renderer.on(PageEvent.END, (page) => {
    page.contents &&= page.contents.replace(/<table>.*?<\/table>/gs, withLabelledCells);
    page.contents &&= withLessonsOpened(page.contents);
    page.contents &&= withFittedPictures(page.contents, page.project);
  });
  // After the cells have their labels, by which it knows a grammar.
  replaceSearch(renderer, () =>
    Object.values(CONTENTS)
      .flat()
      .map((page) => titles.get(page) ?? page),
  );
  renderer.on(RendererEvent.END, ({ outputDirectory }) =>
    copyFileSync(pageFile('playground'), join(outputDirectory, PLAYGROUND)),
  );
}
