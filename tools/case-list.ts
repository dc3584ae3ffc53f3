import { CASES } from '../check/cases.js';

const LIST = /(<!-- cases: .*-->\n)[^]*(\n<!-- end of cases -->)/;

/** The manual's page on the checker, with its list of cases brought up to date. */
export function withCaseList(page: string): string {
  const rows = CASES.map(({ id, title, rule, isOpen }) => {
    const heading = title.replace(/[A-Z][A-Z ]+:\S+/g, '`$&`');
    return `${id}. **${heading}${isOpen ? ' (a note at most)' : ''}.** ${rule}`;
  });
  if (!LIST.test(page)) throw new Error('The page has no place for the list of cases.');
  return page.replace(
    LIST,
    (_, start: string, end: string) => `${start}\n${rows.join('\n')}\n${end}`,
  );
}
