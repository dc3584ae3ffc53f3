// A match as a spectator sees it. The view is player 1's, with no ship until the end.
import { otherPlayer, PLAYERS, type Board, type Player } from '../game/game.js';
import type { View } from '../machines/app/view.js';
import type { Playing } from './effects.js';
import { SMALL_WINDOW, textLine, type Frame } from './frame.js';
import { boardBands } from './frames/boards.js';
import { WATCHING_KEYS } from './frames/keys.js';
import { framed } from './frames/panel.js';
import {
  chatLines,
  connectingFrame,
  layoutWithMessages,
  loungeNewsLines,
  promptLine,
} from './frames/prompts.js';
import * as say from './sentences.js';
import { spokenGrid } from './speech/grids.js';

const boardOf = (view: View, owner: Player): Board => (owner === 1 ? view.mine : view.theirs);

function titleOf(view: View): string {
  return `Watching a ${view.rules.name} game${say.roomText(view)}.`;
}

function troubleOf({ notice }: View): string | undefined {
  if (notice?.kind === 'dropped') return 'The connection dropped. Trying again.';
  return notice?.kind === 'away' ? "A player's connection dropped. Their seat is held." : undefined;
}

const NO_TURN = 'Waiting for both fleets.';

function statusOf(view: View): string {
  const { ending, table } = view;
  if (!ending)
    return (
      troubleOf(view) ?? (table?.turn ? `${say.playerName(view, table.turn)} to fire.` : NO_TURN)
    );
  const loser = otherPlayer(ending.winner);
  const how =
    ending.how === 'FORFEIT' ? ` by forfeit: player ${loser} ${say.causeText(ending)}` : '';
  return `${say.playerName(view, ending.winner)} won${how}.`;
}

/** The same by name alone. A name never comes first, where it could pass for our own words. */
function screenStatusOf(view: View): string {
  const { ending, table } = view;
  if (!ending)
    return (
      troubleOf(view) ?? (table?.turn ? `To fire: ${say.screenName(view, table.turn)}` : NO_TURN)
    );
  const loser = say.screenName(view, otherPlayer(ending.winner));
  const how = ending.how === 'FORFEIT' ? `Forfeit: ${loser} ${say.causeText(ending)}. ` : '';
  return `${how}The winner: ${say.screenName(view, ending.winner)}`;
}

export function watchFrame(
  view: View,
  window = SMALL_WINDOW,
  effects: readonly Playing[] = [],
): Frame {
  if (!view.isPlaying) return connectingFrame(view);
  const { layout, panel } = layoutWithMessages(view, window, (columns, rows) => {
    const news = loungeNewsLines(view, columns);
    return [...chatLines(view, columns, rows - news.length), ...news];
  });
  const names = PLAYERS.map((player) => [say.screenName(view, player), 'Shot at'] as const);
  const status = textLine(screenStatusOf(view), view.ending ? 'good' : undefined);
  const bands = boardBands(view, layout, { names, effects });
  return {
    lines: [
      [{ text: 'Battleship  ', tone: 'title' }, { text: titleOf(view) }],
      ...framed([...bands, [panel]], layout.columns, status),
    ],
    footer: [
      promptLine(view, layout.columns) ??
        textLine(`${view.lounge ? 'Escape: lounge   Type to chat   ' : ''}Ctrl-C quits`, 'faint'),
    ],
    columns: layout.columns + 1,
    keys: view.lounge && WATCHING_KEYS,
  };
}

interface Wording {
  readonly status: (view: View) => string;
  readonly seat: (player: Player, name: string) => string;
  readonly shot: (view: View, by: Player) => string;
  readonly grid: (view: View, owner: Player) => string;
}

const FOR_SCRIPT: Wording = {
  status: statusOf,
  seat: (player, name) => `Player ${player} is ${name}.`,
  shot: (_, by) => `Player ${by} fired at`,
  grid: (_, owner) => `Player ${owner}'s grid:`,
};

const FOR_PERSON: Wording = {
  status: screenStatusOf,
  seat: (player, name) => `${player === 1 ? 'First' : 'Second'} to fire: ${name}`,
  shot: (view, by) => `Shot by ${say.screenName(view, by)} at`,
  grid: (view, owner) => `The grid of ${say.screenName(view, owner)}:`,
};

export function speakWatch(view: View, before?: View): string[] {
  if (!view.isPlaying)
    return view.phase && view.phase !== before?.phase ? [say.meetingText(view)] : [];
  const words = view.session?.isInteractive ? FOR_PERSON : FOR_SCRIPT;
  const lines = before?.isPlaying
    ? []
    : [`${titleOf(view)}${view.lounge ? ' Type lounge to go back.' : ''}`];
  for (const player of PLAYERS) {
    const name = view.table?.names[player];
    if (name && name !== before?.table?.names[player]) lines.push(words.seat(player, name));
  }
  for (const { by, shot } of view.moves.slice(before?.moves.length))
    lines.push(`${words.shot(view, by)} ${shot.cell}: ${say.answerText(shot)}.`);
  lines.push(...say.newRemarks(view, before));
  // The result waits for the fleets, which follow it on the wire.
  const isNews = view.ending
    ? view.phase === 'over' && before?.phase !== 'over'
    : !before?.isPlaying || words.status(view) !== words.status(before);
  if (!isNews) return lines;
  const grids = PLAYERS.flatMap((player) =>
    spokenGrid(view.rules, words.grid(view, player), boardOf(view, player)),
  );
  return [...lines, ...(view.ending ? grids : []), words.status(view)];
}
