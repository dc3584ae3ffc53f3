import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { keyOf, readTable } from '../../check/grade/table.js';
import { orElse } from '../../check/platform.js';
import { printable, quote } from '../../game/text.js';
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
  for (const name of unread) warn(`${printable(path)}: the column ${quote(name)} is not read.`);
  const taken = new Set<string>();
  return rows.map(({ cells, refuse }) => {
    const [name, { command }] = [cells.name.normalize().replace(/\s+/g, ' '), cells];
    if (!name) refuse('it has no name.');
    if (!fitsIn(name, MAX_NAME_CHARACTERS))
      refuse(`a name is at most ${MAX_NAME_CHARACTERS} characters.`);
    if (taken.has(keyOf(name))) refuse(`${quote(name)} is listed twice.`);
    taken.add(keyOf(name));
    if (!command) refuse(`${quote(name)} has no command.`);
    if (command.includes('\0')) refuse(`the command of ${quote(name)} holds a NUL character.`);
    const folder = resolve(dirname(path), cells.folder);
    if (!orElse(() => statSync(folder).isDirectory(), false))
      refuse(`there is no folder ${quote(cells.folder)}. It is relative to this file.`);
    return { name, command, folder: realpathSync(folder) };
  });
}
