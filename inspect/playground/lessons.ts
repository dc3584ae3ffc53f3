// The course. Each task is checked against the transitions that the run has really taken.
import { isAtOrIn } from '../state-name.js';
import type { Run } from './run.js';
import type { Reaction } from './story.js';

export interface Task {
  /** What the learner is to do. */
  readonly text: string;
  readonly isDone: (run: Run) => boolean;
  /** Whether the run has gone past the moment for it, and must be started again. */
  readonly isMissed?: (run: Run) => boolean;
  /** What the learner has just seen. */
  readonly seen: string;
}

export interface Lesson {
  readonly title: string;
  readonly idea: string;
  /** The link to the run that it starts with. */
  readonly start: string;
  readonly tasks: readonly Task[];
}

interface Pattern {
  readonly party?: string;
  /** The state that was active, or a parent of it. */
  readonly from?: string;
  readonly source?: string;
  readonly trigger?: string;
}

function fits({ party, from, transition }: Reaction, pattern: Pattern): boolean {
  return (
    transition !== undefined &&
    (pattern.party ?? party) === party &&
    isAtOrIn(from, pattern.from ?? '') &&
    (pattern.source ?? transition.source) === transition.source &&
    (pattern.trigger ?? transition.trigger) === transition.trigger
  );
}

function took(run: Run, pattern: Pattern): boolean {
  return run.reactions.some((reaction) => fits(reaction, pattern));
}

function lines(run: Run, from: string, start: string): number {
  return run.rows.filter((row) => row.from === from && row.text.startsWith(start)).length;
}

/** What A did with the first line that came while it waited for the answer to its shot at C3. */
function answerToC3(run: Run): Reaction | undefined {
  const readings = run.reactions.filter(
    (reaction) =>
      reaction.machine === 'classic' &&
      fits(reaction, { party: 'A', from: 'Playing.MyTurn.AwaitingAnswer' }),
  );
  return lines(run, 'A', 'FIRE:C3') > 0 ? readings[1] : undefined;
}

const hasTyped = (run: Run, line: RegExp): boolean =>
  run.rows.some(({ isTyped, text }) => isTyped && line.test(text));
const hasEndedWait = (run: Run): boolean => took(run, { party: 'A', trigger: 'waitOver' });
const hasResult = (run: Run): boolean => run.parties.some((party) => party.isIn('Ended'));
const areBothPlaying = (run: Run): boolean => run.parties.every((party) => party.isIn('Playing'));
const hasResignedIn = (run: Run, turn: string): boolean =>
  took(run, { from: `Relaying.${turn}`, source: 'Relaying', trigger: 'RESIGN' });
const haveBothFailed = (run: Run): boolean =>
  run.parties.every(({ part }) =>
    took(run, { party: part.name, source: 'Playing', trigger: 'link done' }),
  );

/** A delay or a drop can spoil the race, so that the two meet after all. */
const hasMetWithoutTieBreak = (run: Run): boolean =>
  run.scenario.lacksTieBreak === true && run.rows.some(({ text }) => text.startsWith('FIRE'));

export const LESSONS: readonly Lesson[] = [
  {
    title: 'A state and its timer',
    idea: 'A machine is in one state at a time, and waits there for an event. A timer is one source of events.',
    start: '#v=2&scenario=classic&seed=1&at=2000.1_0',
    tasks: [
      {
        text: 'A and B are both in `Listening30s`. Under **Up next**, press **Now** beside "A\'s timer waitOver runs out".',
        isDone: (run) => hasEndedWait(run) && run.log.every(({ timer }) => timer !== 'A waitOver'),
        isMissed: (run) => !run.parties[0]?.isIn('Listening30s'),
        seen: "The timer's event moved A on. It reached A alone, because each machine has timers of its own.",
      },
      {
        text: 'Press **Step** until A is in `Placing`. On the way, watch the timer `crossingTime` appear under **Up next**, and vanish.',
        isDone: (run) =>
          took(run, {
            party: 'A',
            from: 'Searching.Offering.AwaitingConnect.JustAnnounced',
            trigger: 'accepted',
          }),
        isMissed: (run) =>
          took(run, { party: 'A', trigger: 'after crossingTime' }) || areBothPlaying(run),
        seen: '`crossingTime` never ran out. It belongs to `JustAnnounced`, so it started when A entered that state, and was cancelled when A left it. `waitOver` lasts longer, because it belongs to all of `Searching`.',
      },
    ],
  },
  {
    title: 'A guard',
    idea: 'A guard is a condition on a transition. A has fired at C3, and takes an answer only if the guard `isAboutOurShot` holds.',
    start: '#v=2&scenario=classic&chart=A_classic+full&seed=1&m=32000.1_0_fire_A_C3&at=_1',
    tasks: [
      {
        text: 'Answer in place of B, about the wrong cell. Under **Break things**, choose "B → A", type `MISS:A1` and press **Send**. Then press **Step** twice.',
        isDone: (run) =>
          answerToC3(run)?.event === 'MISS' && answerToC3(run)?.transition?.trigger === '*',
        isMissed: (run) => answerToC3(run) !== undefined,
        seen: 'The guard was false, so the transition for `MISS` was not taken, and A refused the line.',
      },
      {
        text: 'Press **Start again**, and do the same with `MISS:C3`.',
        isDone: (run) =>
          hasTyped(run, /MISS\W*C3/i) && answerToC3(run)?.transition?.trigger === 'MISS',
        isMissed: (run) => answerToC3(run)?.transition?.guard === 'isAboutOurShot',
        seen: "The state and the event were the same, but this time the guard held, so A took the answer. (If you step on, B's own answer arrives too, and A refuses it as out of turn.)",
      },
    ],
  },
  {
    title: 'A parent state',
    idea: "States can lie inside a parent, and an event that a state does not take goes up to that parent. In the referee's chart, `TurnOf1` and `TurnOf2` lie inside `Relaying`.",
    start: '#v=2&scenario=referee&seed=1&m=1840.2_0_human_B_&m=_0_human_A_&at=_2',
    tasks: [
      {
        text: "The referee is in `TurnOf1`. Press **Resign** on A's card, and then **Step**.",
        isDone: (run) => hasResignedIn(run, 'TurnOf1'),
        isMissed: (run) => hasResult(run) || took(run, { from: 'Relaying.TurnOf2' }),
        seen: '`TurnOf1` has no transition for `RESIGN`. The one that was taken belongs to `Relaying`.',
      },
      {
        text: "Press **Start again**, and click a cell of A's **Their waters**. When the referee is in `TurnOf2`, press **Resign** on either card.",
        isDone: (run) => hasResignedIn(run, 'TurnOf2'),
        seen: 'It was the very same transition of `Relaying`. It is written once, and holds in every state inside.',
      },
    ],
  },
  {
    title: 'A service',
    idea: 'A state can invoke a service, such as a socket. The service starts when the state is entered, and stops when it is left.',
    start: '#v=2&scenario=classic&seed=1&at=30000.2_0',
    tasks: [
      {
        text: 'Each card lists its **Services**, and `udp` belongs to `Searching`. Watch both lists, and press **Step** until both clients are in `Placing`.',
        isDone: areBothPlaying,
        seen: 'Both have left `Searching`, so `udp` has stopped. `link`, the TCP connection, belongs to `Playing`.',
      },
      {
        text: 'While both are in `Playing`, see whether the sockets are really closed. Under **Break things**, choose "B → everyone (UDP)", type `NEW PLAYER:5999` and press **Send**.',
        isDone: (run) => hasTyped(run, /NEW PLAYER.*nobody hears/i) && areBothPlaying(run),
        isMissed: (run) => took(run, { source: 'Playing' }) || took(run, { source: 'Closing' }),
        seen: 'Nobody heard it. No line of code closes that socket: leaving the state did.',
      },
    ],
  },
  {
    title: 'A race',
    idea: 'A and B announce at the same moment, so each hears the other, and each would connect. The tie-break decides which one does.',
    start: '#v=2&scenario=tie&seed=1&at=_0',
    tasks: [
      {
        text: 'Under **Break things**, switch **Tie-break** off. Then press **Play**, and watch who becomes Player 1.',
        isDone: (run) => run.parties.every(({ side }) => side === 1),
        isMissed: hasMetWithoutTieBreak,
        seen: "Each accepted the other's connection and gave up its own, so both are Player 1.",
      },
      {
        text: 'With **Tie-break** off, press **Play** to see what comes of that.',
        isDone: (run) => run.scenario.lacksTieBreak === true && haveBothFailed(run),
        isMissed: hasMetWithoutTieBreak,
        seen: 'Each found that its connection had been closed, and went back to searching. For as long as they announce at the same moment, they will fail like this.',
      },
      {
        text: 'Switch **Tie-break** on again, and press **Play**.',
        isDone: (run) =>
          areBothPlaying(run) &&
          lines(run, 'A', 'connect to') + lines(run, 'B', 'connect to') === 1 &&
          took(run, { party: 'B', source: 'Gathering' }) &&
          took(run, { party: 'A', from: 'Searching.Offering.Yielding', trigger: 'accepted' }),
        isMissed: (run) => !run.scenario.lacksTieBreak && areBothPlaying(run),
        seen: 'Both waited in `Gathering` and compared their ports. B connected while A waited in `Yielding`, so there is one connection and one Player 1.',
      },
    ],
  },
];
