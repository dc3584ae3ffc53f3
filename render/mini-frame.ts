import type { MiniContext } from '../machines/mini/context.js';
import { myShotText, theirShotText } from './boards.js';
import { textLine, type Frame, type Line } from './frame.js';
import {
  connectingText,
  endingText,
  miniBoards,
  miniGrids,
  miniNoticeText,
  stateOf,
  type MiniSnapshot,
} from './mini-view.js';

const MINI_COLUMNS = 60;
const WAITING_KEYS = 'Arrows move   Ctrl-C quits';

interface Prompt {
  readonly status: string;
  readonly keys: string;
  readonly cursorOn: 'mine' | 'theirs';
}

const PROMPTS: Readonly<Record<string, Prompt>> = {
  ChoosingStart: {
    status: 'Choose where your ship starts.',
    keys: 'Arrows move   Space picks the start   Ctrl-C quits',
    cursorOn: 'mine',
  },
  Rotating: {
    status: 'Turn your ship.',
    keys: 'Left and Right turn   Space confirms   Escape goes back',
    cursorOn: 'mine',
  },
  Waiting: { status: 'Waiting for your opponent.', keys: WAITING_KEYS, cursorOn: 'theirs' },
  Aiming: {
    status: 'Your turn.',
    keys: 'Arrows move   Space or a click fires   Ctrl-C quits',
    cursorOn: 'theirs',
  },
  AwaitingAnswer: { status: 'Waiting for the referee.', keys: WAITING_KEYS, cursorOn: 'theirs' },
  CatchingUp: { status: 'Waiting for the referee.', keys: WAITING_KEYS, cursorOn: 'theirs' },
  TheirTurn: { status: "Opponent's turn.", keys: WAITING_KEYS, cursorOn: 'theirs' },
};

function newsLine({ notice, fired, received }: MiniContext): Line {
  if (notice) return textLine(miniNoticeText(notice), 'warning');
  return textLine(
    [...fired.slice(-1).map(myShotText), ...received.slice(-1).map(theirShotText)].join(' '),
  );
}

/** The mini game's screen. `isAuto` says that the computer plays, so no key is of use. */
export function miniFrame(snapshot: MiniSnapshot, isAuto = false): Frame {
  const { context } = snapshot;
  const state = stateOf(snapshot);
  const prompt = PROMPTS[state];
  if (state === 'Connecting' || (state === 'Failed' && !context.ship)) {
    return { lines: [textLine(connectingText(context))], footer: [], columns: MINI_COLUMNS };
  }
  const cursor = prompt && !isAuto ? { on: prompt.cursorOn, cell: context.cursor } : undefined;
  const status = context.ending
    ? textLine(endingText(context), context.ending.won ? 'good' : 'bad')
    : textLine(
        prompt ? `Player ${context.player}: ${prompt.status}` : '',
        state === 'Aiming' ? 'good' : undefined,
      );
  return {
    lines: [
      ...miniGrids(miniBoards(snapshot), cursor),
      context.failure ? [] : newsLine(context),
      status,
    ],
    footer: [textLine(prompt && !isAuto ? prompt.keys : 'Ctrl-C quits', 'faint')],
    columns: MINI_COLUMNS,
  };
}
