// What the pages share. They have no script, and nothing to fetch.
import { legibleLine } from '../../../game/text.js';

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { margin: 2rem }
table { border-collapse: collapse }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #8884 }
pre { margin: .3rem 0; padding: .5rem; background: #8881; white-space: pre-wrap }
h1, h3, p, pre { overflow-wrap: anywhere }`;

export function html(text: string): string {
  return legibleLine(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const pre = (lines: readonly string[]): string => `<pre>${lines.map(html).join('\n')}</pre>`;

export function page(title: string, style: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${html(title)}</title>
<style>${STYLE}${style}</style>
<h1>${html(title)}</h1>
${body}
</html>
`;
}
