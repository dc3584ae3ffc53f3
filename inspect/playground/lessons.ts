// The course. Each task is checked against the transitions that the run has really taken.
import { parseAnnouncement } from '../../protocol/classic.js';
import { isAtOrIn } from '../state-name.js';
import type { Run } from './run.js';
import type { Row } from './sequence.js';
import type { Reaction } from './story.js';

export interface Task {
  /** What the learner is to do. */
  readonly text: string;
  readonly isDone: (run: Run) => boolean;
  /** If the run has gone another way than the task needs: what happened, and what to do now. */
  readonly hint: (run: Run) => string | undefined;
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

const ANSWERS = ['MISS', 'HIT', 'SUNK', 'GAME OVER'];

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

/** The hint for a run that cannot do the task any more. */
function missed(isMissed: boolean, why: string): string | undefined {
  return isMissed ? `${why} Press **Start again**.` : undefined;
}

const typedRows = (run: Run): Row[] => run.rows.filter(({ isTyped }) => isTyped);

/** The first line that B's side sent after A's shot at C3. */
function replyOfB({ rows }: Run): Row | undefined {
  const shot = rows.findIndex(({ from, text }) => from === 'A' && text === 'FIRE:C3');
  return rows.slice(shot).find(({ kind, from }) => kind === 'line' && from === 'B');
}

/** What the guard made of an answer that the learner typed in place of B's. */
function guardOnTyped(run: Run): 'held' | 'failed' | undefined {
  const answer = answerToC3(run);
  if (!replyOfB(run)?.isTyped || !answer || !ANSWERS.includes(answer.event)) return undefined;
  return answer.transition?.guard === 'isAboutOurShot' ? 'held' : 'failed';
}

/** Why an answer to the shot at C3 has not done a task of the lesson on guards. */
function answerHint(run: Run): string | undefined {
  const [line, guard] = [replyOfB(run), guardOnTyped(run)];
  const isMisdirected = typedRows(run).some(({ kind, from }) => kind !== 'line' || from !== 'B');
  return (
    missed(lines(run, 'A', 'FIRE:C3') === 0, 'At this step, A has not fired at C3.') ??
    missed(guard === 'held', 'That answer was about C3, so the guard held.') ??
    missed(guard === 'failed', 'That answer was not about C3, so the guard was false.') ??
    missed(isMisdirected && !line?.isTyped, 'Your line did not go from B to A.') ??
    missed(line !== undefined && !line.isTyped, 'B has answered before you.') ??
    missed(line?.verdict === 'refused', 'That was no valid answer, so A never tried the guard.') ??
    missed(!areBothPlaying(run), 'The connection has ended.')
  );
}

function isUnheardAnnouncement({ text }: Row): boolean {
  const [, datagram = ''] = /^broadcasts (.*), which nobody hears$/.exec(text) ?? [];
  return parseAnnouncement(datagram) !== undefined;
}

function broadcastHint(run: Run): string | undefined {
  const last = typedRows(run).at(-1);
  if (took(run, { source: 'Playing' }) || took(run, { source: 'Closing' })) {
    const isOnTcp = last?.kind === 'line';
    return missed(
      true,
      isOnTcp ? 'Your line went by TCP, and broke the game.' : 'The game is over.',
    );
  }
  if (last?.kind === 'line') return 'That line goes by TCP. Choose "B → everyone (UDP)".';
  return last?.kind === 'note'
    ? 'That was no announcement, so even an open socket would ignore it. Send `NEW PLAYER:5999`.'
    : undefined;
}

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
function raceHint(run: Run): string | undefined {
  if (!run.scenario.lacksTieBreak) {
    return areBothPlaying(run) ? 'The tie-break is on, and has settled the race.' : undefined;
  }
  const haveMet = run.rows.some(({ text }) => text.startsWith('FIRE'));
  return missed(haveMet, 'Your move put one client ahead, so there was no race.');
}

export const LESSONS: readonly Lesson[] = [
  {
    title: 'A state and its timer',
    idea: 'A machine is in one state at a time, and waits there for an event. A timer is one source of events.',
    start: '#v=2&scenario=classic&seed=1&at=2000.1_0',
    tasks: [
      {
        text: 'A and B are both in `Listening30s`. Under **Up next**, press **Now** beside "A\'s timer waitOver runs out".',
        isDone: (run) => hasEndedWait(run) && run.log.every(({ timer }) => timer !== 'A waitOver'),
        hint: (run) =>
          missed(
            !run.parties[0]?.isIn('Listening30s'),
            'A has left `Listening30s` without your **Now**.',
          ),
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
        hint: (run) =>
          missed(
            took(run, { party: 'A', trigger: 'after crossingTime' }),
            'The timer ran out before B had connected.',
          ) ?? missed(areBothPlaying(run), 'The two have met in another way.'),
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
        isDone: (run) => guardOnTyped(run) === 'failed',
        hint: answerHint,
        seen: "The guard was false, so the answer's transition was not taken, and A refused the line.",
      },
      {
        text: 'Press **Start again**, and do the same with `MISS:C3`.',
        isDone: (run) => guardOnTyped(run) === 'held',
        hint: answerHint,
        seen: "The state was the same, but this time the guard held, so A took the answer. (If you step on, B's own answer arrives too, and A refuses it as out of turn.)",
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
        hint: (run) =>
          missed(hasResult(run), 'The game has ended, but not by a `RESIGN` in `TurnOf1`.') ??
          missed(
            run.parties.some((party) => party.isIn('TurnOf2')),
            'A has fired, so the referee is in `TurnOf2`.',
          ),
        seen: '`TurnOf1` has no transition for `RESIGN`. The one that was taken belongs to `Relaying`.',
      },
      {
        text: "Press **Start again**, and click a cell of A's **Their waters**. When the referee is in `TurnOf2`, press **Resign** on either card.",
        isDone: (run) => hasResignedIn(run, 'TurnOf2'),
        hint: (run) =>
          missed(hasResult(run), 'The game has ended, but not by a `RESIGN` in `TurnOf2`.'),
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
        hint: (run) =>
          missed(
            run.parties.some((party) => party.isIn('Failed')),
            'The connection has ended.',
          ),
        seen: 'Both have left `Searching`, so `udp` has stopped. `link`, the TCP connection, belongs to `Playing`.',
      },
      {
        text: 'While both are in `Playing`, see whether the sockets are really closed. Under **Break things**, choose "B → everyone (UDP)", type `NEW PLAYER:5999` and press **Send**.',
        isDone: (run) => typedRows(run).some(isUnheardAnnouncement) && areBothPlaying(run),
        hint: broadcastHint,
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
        hint: raceHint,
        seen: "Each accepted the other's connection and gave up its own, so both are Player 1.",
      },
      {
        text: 'With **Tie-break** off, press **Play** to see what comes of that.',
        isDone: (run) => run.scenario.lacksTieBreak === true && haveBothFailed(run),
        hint: raceHint,
        seen: 'Each found its connection closed, and went back to searching. They will fail like this whenever they announce at the same moment.',
      },
      {
        text: 'Switch **Tie-break** on again, and press **Play**.',
        isDone: (run) =>
          areBothPlaying(run) &&
          lines(run, 'A', 'connect to') + lines(run, 'B', 'connect to') === 1 &&
          took(run, { party: 'B', source: 'Gathering' }) &&
          took(run, { party: 'A', from: 'Searching.Offering.Yielding', trigger: 'accepted' }),
        hint: (run) =>
          missed(
            !run.scenario.lacksTieBreak && areBothPlaying(run),
            'Your move changed the race, so the two met in another way.',
          ),
        seen: 'Both waited in `Gathering` and compared their ports. B connected while A waited in `Yielding`, so there is one connection and one Player 1.',
      },
    ],
  },
];
