// The ways out of a game, which Escape lists.
import type { Way } from '../input/setup.js';
import type { Notice } from '../player/context.js';
import { planOf, type AppContext } from './context.js';
import { hasNamedCell, isInOwnGame } from './game-state.js';
import { hasLounge } from './lounge/context.js';
import { isAgainstPerson, wouldResign } from './lounge/visit.js';

export function isRefusal(notice: Notice | null): boolean {
  return notice?.kind === 'refused' || notice?.kind === 'notYourTurn';
}

export function escapeUndoes({ input, notice, reply, game }: AppContext): boolean {
  return input.typed !== '' || isRefusal(notice) || reply?.kind === 'refused' || hasNamedCell(game);
}

/** Whether the player has come from the menu, a lounge, or the result of the game before a rematch. */
export function hasPlaceBehind(context: AppContext): boolean {
  const followsResult = context.arrangement !== null && context.game.ending !== null;
  return context.returnsToMenu || hasLounge(context) || followsResult;
}

/** Whether Escape needs no list of the ways out. */
export function stepsStraightBack(context: AppContext): boolean {
  return !isAtStake(context) && hasPlaceBehind(context);
}

/** Whether the step before this one was the choice of a level, in the menu or the lounge. */
export function hasLevelsBehind(context: AppContext): boolean {
  const { computer, unfinished, isFromPage } = planOf(context);
  const isNew = computer !== undefined && !unfinished && context.results.length === 0;
  const hasPage = hasLounge(context) ? isFromPage === true : context.returnsToMenu;
  return isNew && hasPage && !isAtStake(context);
}

/** Whether the step before this wait for a peer was to arrange the fleet. */
export function hasFleetBehind(context: AppContext): boolean {
  return context.fleet !== null && !context.game.isPlaying && !planOf(context).computer;
}

/** A lounge that was not reached through the menu has none, so that a guest never gets one. */
export function canOpenMenu(context: AppContext): boolean {
  const { returnsToMenu, isInteractive, isLoungeHome, plan } = context;
  return (
    returnsToMenu || (isInteractive && !isLoungeHome && !hasLounge(context) && !plan?.hasMiniGrids)
  );
}

/** Outside a lounge, scripts rely on `resign` to leave a game that has not begun. */
export function resignsAnyTime({ isInteractive, isLoungeHome }: AppContext): boolean {
  return !isInteractive && !isLoungeHome;
}

/** Whether there is a game to lose by walking away. */
export function isAtStake(context: AppContext): boolean {
  const { game } = context;
  if (game.table && isAgainstPerson(context)) return wouldResign(context);
  return isInOwnGame(game) && game.phase !== 'placing';
}

/** Outside a lounge, an opponent with no name may sit unseen until the first turn. Only the referee knows. */
export function mayBeAtStake(context: AppContext): boolean {
  const { table, isPlaying } = context.game;
  const isSeated = Boolean(table) && isPlaying && isAgainstPerson(context);
  return isAtStake(context) || (isSeated && !hasLounge(context));
}

/** What leaving now would do to the game, if it has begun. */
export function leavingCost(context: AppContext): 'resigns' | 'keeps' | 'drops' | undefined {
  const { computer, autopilot } = planOf(context);
  if (!isAtStake(context)) return undefined;
  if (!computer) return 'resigns';
  if (context.game.moves.length === 0) return 'drops';
  const isRecorded = context.keepsGames === true && !autopilot && computer.bot === undefined;
  return isRecorded || hasLounge(context) ? 'keeps' : 'drops';
}

export function waysOf(context: AppContext): Way[] {
  const isOpen: Record<Way, boolean> = {
    carryOn: true,
    resign: isAtStake(context),
    lounge: hasLounge(context),
    // The mini game's own program has no menu. From a lounge, the way to the menu leads through it.
    menu: !hasLounge(context) && !planOf(context).hasMiniGrids,
  };
  return (Object.keys(isOpen) as Way[]).filter((way) => isOpen[way]);
}
