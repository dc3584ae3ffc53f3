import { ALL_LEVELS } from '../game/strategies/levels.js';
import { gameIndex } from '../io/files/game-index.js';
import { browserService } from '../io/network/dns-sd.js';
import { menuMachine, menuView } from '../machines/menu.js';
import { summaryOf } from '../render/history.js';
import { menuFrame, speakMenu } from '../render/menu.js';
import { parseArguments, refuseExtra } from './arguments.js';
import { latestUnfinished, warningBy } from './kept-games.js';
import { warnAtExit, type Outcome, type Sequel } from './main.js';
import { stage } from './stage.js';

const OPTIONS = { plain: { type: 'boolean' } } as const;
const USAGE = `\
Usage:
  battleship menu [--plain]   choose a game; --plain gives numbered lines`;

/** With "Back", each has a key of its own. */
const GAMES_LISTED = 8;

export function run(args: string[], origin?: Sequel): Promise<Outcome> {
  const { values, positionals } = parseArguments(args, OPTIONS, () => USAGE);
  refuseExtra(positionals);
  const skipped = warningBy(warnAtExit);
  const index = gameIndex(skipped);
  const unfinished = latestUnfinished(index, skipped);
  const facts = {
    ...index,
    unfinished: unfinished && summaryOf(unfinished),
    notice: origin?.notice,
  };
  const plain = values.plain ? ['--plain'] : [];
  return stage({
    machine: (captain) => menuMachine.provide({ actors: { captain, browser: browserService } }),
    options: {
      input: { levels: ALL_LEVELS, games: index.games.slice(0, GAMES_LISTED).map(({ id }) => id) },
    },
    view: menuView,
    frame: (view, window) => menuFrame(view, facts, window),
    speak: (view, before) => speakMenu(view, facts, before),
    sequel: ({ context }) =>
      context.args ? { args: [...context.args, ...plain], isFromMenu: true } : undefined,
    flags: values,
    readsLines: true,
    leavesNoFrame: true,
  });
}
