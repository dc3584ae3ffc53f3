export const PAGES = ['inspector', 'playground'] as const;

export type Page = (typeof PAGES)[number];

/** Where the build puts a page: one file, with its script, styles and diagrams inside. */
export function pageFile(page: Page): URL {
  return new URL(`../pages/${page}.html`, import.meta.url);
}
