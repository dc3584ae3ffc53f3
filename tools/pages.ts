import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { required } from '../game/result.js';
import { pageFile, PAGES, type Page } from '../inspect/page-file.js';
import { excerpts } from './diagram/excerpts.js';
import { DIAGRAM_FOLDER, PROJECT_ROOT, readSource } from './sources.js';
import { walkHtml } from './walk.js';

/** The playground may reach nothing at all. */
const MAY_REACH: Readonly<Record<Page, string>> = { inspector: "'self'", playground: "'none'" };

function diagrams(): Record<string, string> {
  const names = readdirSync(new URL(DIAGRAM_FOLDER, PROJECT_ROOT));
  return Object.fromEntries(
    names
      .filter((name) => name.endsWith('.svg'))
      .map((name) => [name.replace('.svg', ''), readSource(DIAGRAM_FOLDER + name)]),
  );
}

async function bundle(path: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(path, PROJECT_ROOT))],
    bundle: true,
    minify: true,
    // The diagrams name a combined guard by its function: `and`, `or` or `not`.
    keepNames: true,
    write: false,
    define: { DIAGRAMS: JSON.stringify(diagrams()), EXCERPTS: JSON.stringify(excerpts()) },
  });
  return required(outputFiles[0]).text;
}

/** The one package in a page asks that its notice go with every copy. */
function licence(): string {
  const text = readSource('node_modules/xstate/LICENSE');
  return `<!-- This page includes XState.\n\n${text}-->\n`;
}

async function pageText(page: Page): Promise<string> {
  const folder = `inspect/page/${page}/`;
  const [script, style] = await Promise.all([
    bundle(`${folder}main.ts`),
    bundle(`${folder}page.css`),
  ]);
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; connect-src ${MAY_REACH[page]}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n<style>${style}</style>`;
  const html = readSource(`${folder}index.html`)
    .replace('<!-- docs/walk.md -->', walkHtml)
    .replace('</head>', () => `${head}</head>`)
    .replace('</body>', () => `<script>${script}</script></body>`);
  return page === 'playground' ? html + licence() : html;
}

/** Makes each page one file, which needs no other and so also works from a `file:` URL. */
export async function writePages(): Promise<void> {
  for (const page of PAGES) {
    mkdirSync(new URL('.', pageFile(page)), { recursive: true });
    writeFileSync(pageFile(page), await pageText(page));
  }
}
