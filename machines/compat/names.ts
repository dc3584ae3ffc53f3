/** The names that charts had in earlier releases, each with the chart that does its job now. */
export const EARLIER_NAMES: ReadonlyMap<string, string> = new Map([
  ['mini', 'client'],
  ['series', 'app'],
  ['sitting', 'app'],
  ['replay', 'review'],
]);
