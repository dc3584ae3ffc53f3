import { readSource } from './sources.js';

const EXCERPT = /(<!-- from (\S+): (.+) -->\n)```ts\n[^]*?```/g;

/** From the first line that starts with `start`, to where the brackets that it opens are closed. */
function excerpt(path: string, start: string): string {
  const lines = readSource(path).split('\n');
  const first = lines.findIndex((line) => line.trimStart().startsWith(start));
  const indent = lines[first]?.search(/\S/);
  if (indent === undefined) throw new Error(`${path} has no line that starts with "${start}".`);
  const last = lines.findIndex(
    (line, index) => index >= first && line.search(/\S/) === indent && /[,;]$/.test(line),
  );
  return lines
    .slice(first, last + 1)
    .map((line) => line.slice(indent))
    .join('\n');
}

/** The page, with each block of code under a `<!-- from path: start -->` read anew from the source. */
export function withExcerpts(page: string): string {
  return page.replace(
    EXCERPT,
    (_, marker: string, path: string, start: string) =>
      `${marker}\`\`\`ts\n${excerpt(path, start)}\n\`\`\``,
  );
}
