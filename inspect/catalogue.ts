import type { AnyStateMachine } from 'xstate';
import { caretakerMachine } from '../machines/app/lounge/caretaker.js';
import { computerMachine } from '../machines/app/computer.js';
import { finderMachine } from '../machines/app/finder.js';
import { appMachine } from '../machines/app/machine.js';
import { menuMachine } from '../machines/app/menu.js';
import { reviewMachine } from '../machines/app/review.js';
import { linkMachine } from '../machines/classic/link.js';
import { peerMachine } from '../machines/classic/machine.js';
import { clientMachine } from '../machines/client/machine.js';
import { memberMachine } from '../machines/client/member.js';
import { seatMachine } from '../machines/client/seat.js';
import { arrangeMachine } from '../machines/input/arrange.js';
import { loungeInputMachine } from '../machines/input/lounge.js';
import { inputMachine } from '../machines/input/machine.js';
import { absenceMachine } from '../machines/referee/absence.js';
import { lobbyMachine } from '../machines/referee/lobby.js';
import { loungeMachine } from '../machines/referee/lounge.js';
import { matchMachine } from '../machines/referee/match.js';
import { doorMachine } from '../machines/ssh/door.js';
import { guestMachine } from '../machines/ssh/guest.js';

/** Every statechart of the three programs, in the order of the reference. */
export const MACHINES: readonly AnyStateMachine[] = [
  peerMachine,
  linkMachine,
  clientMachine,
  seatMachine,
  matchMachine,
  lobbyMachine,
  absenceMachine,
  loungeMachine,
  memberMachine,
  appMachine,
  inputMachine,
  loungeInputMachine,
  arrangeMachine,
  menuMachine,
  finderMachine,
  computerMachine,
  reviewMachine,
  caretakerMachine,
  doorMachine,
  guestMachine,
];
