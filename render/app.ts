// Which screen the application's view is, on a full screen and in line mode.
import type { AppView, View } from '../machines/app/view.js';
import { speakReview } from './coach.js';
import { findingFrame, speakFinding } from './finding.js';
import { textLine, type Frame, type WindowSize } from './frame.js';
import { gameFrame, type Moment } from './frames/game.js';
import { MINI_LOOK, miniFrame } from './frames/mini.js';
import { withWays } from './frames/ways.js';
import { loungeFrame } from './lounge/frame.js';
import { isChallenged } from './lounge/sentences.js';
import { speakLounge, speakReply } from './lounge/speech.js';
import { menuFrame, speakMenu } from './menu.js';
import { replayFrame } from './replay.js';
import { reviewFrame } from './review.js';
import { speak } from './speech/game.js';
import { CLASSIC_LOOK } from './speech/grids.js';
import { speakWatch, watchFrame } from './watch.js';

const CHALLENGED = 'You have been offered a game. Leave the review with Escape to answer.';

function tableFrame(game: View, window: WindowSize, moment: Moment): Frame {
  if (game.table?.isSpectator) return watchFrame(game, window, moment.effects);
  return game.session?.hasMiniGrids ? miniFrame(game) : gameFrame(game, window, moment);
}

function frameOf(
  { review, menu, finder, game, lounge, reply }: AppView,
  window: WindowSize,
  moment: Moment,
): Frame {
  if (review) {
    const frame = (review.isCoached ? reviewFrame : replayFrame)(review, window);
    const isWanted = lounge && isChallenged(lounge);
    return isWanted ? { ...frame, footer: [textLine(CHALLENGED, 'warning')] } : frame;
  }
  if (menu) return menuFrame(menu, window);
  if (finder) return findingFrame(finder);
  if (lounge?.screen) return loungeFrame(lounge, lounge.screen, window, reply);
  if (!game) return { lines: [], footer: [], columns: 0 };
  return withWays(tableFrame(game, window, moment), game);
}

/** All of a view that its frame is made from. Most news of a lounge changes none of it during a game. */
export function visiblePart({ lounge, ...rest }: AppView): object {
  return { ...rest, lounge: lounge?.screen ? lounge : lounge && isChallenged(lounge) };
}

/** `banner` is a line for under the screen. */
export function appFrame(
  view: AppView,
  window: WindowSize,
  { banner, ...moment }: Moment & { banner?: string } = {},
): Frame {
  if (!banner) return frameOf(view, window, moment);
  const frame = frameOf(view, { ...window, rows: window.rows - 1 }, moment);
  return { ...frame, footer: [...frame.footer, textLine(banner)] };
}

/** Whether this screen should stay on the terminal when the program has ended. */
export function isWorthLeaving({ review, game }: AppView): boolean {
  // A guest's game shows their way back. Whether that still works is for their farewell to say.
  if (game?.lounge?.guest && !review) return false;
  return review !== undefined || game?.phase !== undefined;
}

function speakGame(view: View, before?: View): string[] {
  if (view.table?.isSpectator) return speakWatch(view, before);
  return speak(view.session?.hasMiniGrids ? MINI_LOOK : CLASSIC_LOOK, view, before);
}

function speakScreen({ review, menu, finder, game }: AppView, before: AppView): string[] {
  if (review) return before.review ? [] : speakReview(review.recorded);
  if (menu) return speakMenu(menu, before.menu);
  if (finder) return speakFinding(finder, before.finder);
  // One game can take another's place at once, when the lounge calls the player away from it.
  const isSameSession = game?.session?.number === before.game?.session?.number;
  return game ? speakGame(game, isSameSession ? before.game : undefined) : [];
}

/** The sentences for what has changed. */
export function speakApp(view: AppView, before: AppView): string[] {
  const { reply, lounge } = view;
  const answer = reply && reply !== before.reply ? speakReply(reply, lounge) : [];
  return [...speakScreen(view, before), ...speakLounge(view, before), ...answer];
}
