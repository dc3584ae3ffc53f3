// What a person is offered after a game, and the command that each choice leads to.
import { isAtTerminal } from '../io/terminal/presence.js';
import { recordedGame, type Offer, type View } from '../machines/player/view.js';
import type { Sequel } from './main.js';

interface Flags {
  readonly plain?: boolean;
  readonly games?: string;
}

/** The specified commands end by themselves, and so does any game in a pipe. */
export function offersFor(
  flags: Flags,
  { isAuto, isAtLeisure }: { isAuto: boolean; isAtLeisure: boolean },
): Offer[] {
  if (isAuto || flags.games !== undefined || !isAtTerminal()) return [];
  return isAtLeisure ? ['rematch', 'review', 'menu'] : ['rematch'];
}

export function sequelOf(
  choice: Offer | 'quit' | undefined,
  view: View,
  { plain }: Flags,
): Sequel | undefined {
  if (choice !== 'review' && choice !== 'menu') return undefined;
  return { args: [choice, ...(plain ? ['--plain'] : [])], game: recordedGame(view) };
}
