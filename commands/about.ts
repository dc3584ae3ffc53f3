import { createRequire } from 'node:module';
import { HELP_OPTION } from './arguments.js';

/** The options that all three programs have. */
export const COMMON_OPTIONS = {
  ...HELP_OPTION,
  version: { type: 'boolean', short: 'v' },
  inspect: { type: 'boolean' },
  trace: { type: 'string' },
} as const;

export const COMMON_USAGE = `\
  --inspect          watch the statecharts live, in a browser
  --trace FILE       record all network traffic as JSON lines
  --help, --version`;

/** Prints the usage or the version if either was asked for, and says whether one was. */
export function printAbout(
  options: { help?: boolean; version?: boolean },
  usage: () => string,
): boolean {
  if (options.help) {
    console.log(usage());
  } else if (options.version) {
    const manifest = createRequire(import.meta.url)('../../package.json') as { version: string };
    console.log(manifest.version);
  }
  return Boolean(options.help ?? options.version);
}
