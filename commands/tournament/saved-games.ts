// The folder of `--save`, which holds the records of one run.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Pair } from '../../game/contest.js';
import { count, legibleLine } from '../../game/text.js';
import { removeLeftovers } from '../../io/files/drafts.js';
import { writeGame } from '../../io/files/game-store.js';
import { printMessage } from '../../io/terminal/print.js';
import { causeOf, codeOf } from '../../machines/failure.js';
import type { GameRecord } from '../../protocol/game-record.js';
import { EXIT, Stop } from '../shared/arguments.js';
import { warnAtExit } from '../shared/main.js';
import { refuseOthersFile, writing } from '../shared/outputs.js';

const RECORD = { name: 'the record of a game', start: /^\{\s*"version":\s*\d+,\s*"rules":/ };
const RECORD_NAME = /^[1-9]\d{0,3}-[1-9]\d{0,3}-\d{4,6}\.json$/;

/** The record is from the first entrant's side. Ids and games are counted from 0 here, and from 1 in the name. */
export function savedGameId([own, other]: Pair, game: number): string {
  return `${own + 1}-${other + 1}-${`${game + 1}`.padStart(4, '0')}`;
}

export interface Saved {
  /** The entrant from whose side it is comes first. */
  readonly ids: Pair;
  readonly record: GameRecord;
}

/** A game that cannot be saved still counts. */
export function saveGame(folder: string, { ids, record }: Saved, game: number): void {
  try {
    writeGame(savedGameId(ids, game), record, folder);
  } catch (error) {
    warnAtExit(`Warning: not every game was saved: ${causeOf(codeOf(error))}.`);
  }
}

function moveAside(folder: string, names: readonly string[]): string {
  let number = 1;
  while (existsSync(join(folder, `run-${number}`))) number++;
  const subfolder = join(folder, `run-${number}`);
  mkdirSync(subfolder);
  for (const name of names) renameSync(join(folder, name), join(subfolder, name));
  return subfolder;
}

/** Makes it if it is missing. Stops with exit 2 if a file has its name. */
export function makeFolder(folder: string): void {
  writing(folder, () => {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new Stop(
        `${legibleLine(folder)} is not a folder, so it is left as it is. Name a new one.`,
        EXIT.usage,
      );
    }
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

/** Moves the records of an earlier tournament into a subfolder. This one's `own` files stay. */
export function setEarlierRunAside(folder: string, own: ReadonlySet<string> = new Set()): void {
  writing(folder, () => {
    const earlier = readdirSync(folder).filter((name) => RECORD_NAME.test(name) && !own.has(name));
    for (const name of earlier) refuseOthersFile(join(folder, name), RECORD);
    removeLeftovers(folder, (name) => RECORD_NAME.test(name) || RECORD_NAME.test(`${name}.json`));
    if (earlier.length === 0) return;
    const subfolder = legibleLine(moveAside(folder, earlier));
    printMessage(`Moved ${count(earlier.length, 'game')} of an earlier run to ${subfolder}.`);
  });
}
