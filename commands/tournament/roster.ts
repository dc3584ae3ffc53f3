import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { keyOf, readTable, type Row } from '../../check/grade/table.js';
import { orElse } from '../../check/platform.js';
import { SetupError } from '../../check/setup-error.js';
import { legibleLine, quoteTyped } from '../../game/text.js';
import { fitsIn } from '../../protocol/peer-text.js';

const COLUMNS = ['name', 'command', 'folder'] as const;
const MAX_NAME_CHARACTERS = 60;

export interface Entry {
  /** An entrant from the command line has none. */
  readonly name?: string;
  /** Or a level. */
  readonly command: string;
  /** Where the command runs, as a real path. */
  readonly folder: string;
  /** In a sandbox, the words that go before the command. */
  readonly jail?: readonly string[];
}

export function readRoster(path: string, warn: (message: string) => void): Entry[] {
  const { rows, unread, warnings } = readTable(path, COLUMNS, ['name', 'command']);
  warnings.forEach((warning) => warn(warning));
  for (const name of unread)
    warn(`${legibleLine(path)}: the column ${quoteTyped(name)} is not read.`);
  const taken = new Set<string>();
  function entryOf({ cells, refuse }: Row<(typeof COLUMNS)[number]>): Entry {
    const [name, { command }] = [cells.name.normalize().replace(/\s+/g, ' '), cells];
    if (!name) refuse('it has no name.');
    if (!fitsIn(name, MAX_NAME_CHARACTERS))
      refuse(`a name is at most ${MAX_NAME_CHARACTERS} characters.`);
    if (taken.has(keyOf(name))) refuse(`${quoteTyped(name)} is listed twice.`);
    taken.add(keyOf(name));
    if (!command) refuse(`${quoteTyped(name)} has no command.`);
    if (command.includes('\0')) refuse(`the command of ${quoteTyped(name)} holds a NUL character.`);
    const folder = resolve(dirname(path), cells.folder);
    if (!orElse(() => statSync(folder).isDirectory(), false))
      refuse(`there is no folder ${quoteTyped(cells.folder)}. It is relative to this file.`);
    return { name, command, folder: realpathSync(folder) };
  }
  // Every bad row is told of, so that one visit to the spreadsheet mends them all.
  const faults: string[] = [];
  const entries = rows.flatMap((row) => {
    try {
      return entryOf(row);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  return entries;
}
