/** The sidebar: every page at the top of docs/, by its file's name, under the reader it is for. */
export const CONTENTS: Readonly<Record<string, readonly string[]>> = {
  'For players': ['playing', 'history', 'opponent', 'lounge', 'ssh', 'referee', 'line-mode'],
  'For writers of bots and clients': [
    'bots',
    'contest',
    'protocol',
    'checking',
    'traces',
    'library',
  ],
  'For tutors': ['grading'],
  'For learners of statecharts': ['playground', 'walk', 'inspector', 'machines'],
  'For work on the code': ['architecture', 'verify', 'figures'],
};

/** Throws unless the sidebar lists exactly these pages. */
export function checkContents(pages: readonly string[]): void {
  const listed = Object.values(CONTENTS).flat();
  const faults = [
    ...pages.filter((page) => !listed.includes(page)).map((page) => `Add '${page}' to`),
    ...listed.filter((page) => !pages.includes(page)).map((page) => `Remove '${page}' from`),
  ];
  if (faults.length === 0) return;
  throw new Error(faults.map((fault) => `${fault} tools/manual/contents.ts.`).join('\n'));
}
