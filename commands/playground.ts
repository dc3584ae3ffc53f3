import { existsSync } from 'node:fs';
import { pageFile } from '../inspect/page-file.js';
import { EXIT, parseArguments, refuseExtra, Stop } from './shared/arguments.js';

const USAGE = `\
Usage:
  battleship playground   run the statecharts in a browser, a step at a time

The page is one file, and needs no network.

Options:
  --no-open   only print its address`;

/** Prints the playground's address, and hands it to the user's browser. */
export async function run(args: string[]): Promise<number> {
  const options = { 'no-open': { type: 'boolean' } } as const;
  const { values, positionals } = parseArguments(args, options, () => USAGE);
  refuseExtra(positionals);
  const page = pageFile('playground');
  if (!existsSync(page)) throw new Stop('The playground has not been built. Run npm run build.');
  console.log(page.href);
  if (values['no-open']) return EXIT.ok;
  // Whether a browser came up cannot be known, so this is said either way.
  console.error('If no browser opens, give that address to one.');
  const { default: open } = await import('open');
  await open(page.href).catch(() => undefined);
  return EXIT.ok;
}
