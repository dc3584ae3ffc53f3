import type { AnyStateMachine } from 'xstate';
import { linkMachine } from '../machines/classic/link.js';
import { classicMachine } from '../machines/classic/machine.js';
import { menuMachine } from '../machines/menu.js';
import { miniMachine } from '../machines/mini/machine.js';
import { seatMachine } from '../machines/mini/seat.js';
import { absenceMachine } from '../machines/referee/absence.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import { matchMachine } from '../machines/referee/match.js';
import { replayMachine } from '../machines/replay.js';
import { arrangeMachine } from '../machines/player/arrange.js';
import { seriesMachine } from '../machines/series/machine.js';
import { sittingMachine } from '../machines/sitting/machine.js';

/** Every statechart of the three programs, in the order of the reference. */
export const MACHINES: readonly AnyStateMachine[] = [
  classicMachine,
  linkMachine,
  sittingMachine,
  miniMachine,
  seatMachine,
  lobbyMachine,
  matchMachine,
  absenceMachine,
  seriesMachine,
  arrangeMachine,
  replayMachine,
  menuMachine,
];
