import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

/** The browser to drive, if there is one. `CHROMIUM` names another. */
export const CHROMIUM =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser'].flatMap(onPath).find(existsSync);
