import { cpus } from 'node:os';
import { EXIT, parseChoice } from '../commands/shared/arguments.js';
import { main } from '../commands/shared/main.js';
import { figureText, isMissed } from './figure.js';
import { loungeFigures } from './lounge.js';
import { coachFigures, historyFigures } from './players.js';
import { loadFigures, memoryFigures } from './referee.js';
import { sshFigures } from './ssh.js';
import { redrawFigures, startFigures } from './terminal.js';
import { ratingFigures, sprtFigures, tournamentFigures } from './tournament.js';

const GROUPS = {
  start: startFigures,
  redraw: redrawFigures,
  load: loadFigures,
  lounge: loungeFigures,
  ssh: sshFigures,
  memory: memoryFigures,
  history: historyFigures,
  coach: coachFigures,
  rating: ratingFigures,
  sprt: sprtFigures,
  tournament: tournamentFigures,
};
const NAMES = Object.keys(GROUPS) as (keyof typeof GROUPS)[];

/** `npm run bench -- [group]...`. It exits with 1 if a target is missed. */
async function run(args: string[]): Promise<number> {
  const chosen =
    args.length > 0 ? args.map((name) => parseChoice('A benchmark', name, NAMES)) : NAMES;
  console.log(
    `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model ?? 'unknown make'}`,
  );
  let exitCode: number = EXIT.ok;
  for (const name of chosen) {
    for await (const figure of GROUPS[name]()) {
      console.log(figureText(figure));
      if (isMissed(figure)) exitCode = EXIT.failure;
    }
  }
  return exitCode;
}

await main(run);
