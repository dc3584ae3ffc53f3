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
  /** If the learner has done their part, and the run has yet to do the rest: what it waits for. */
  readonly underway?: (run: Run) => string | undefined;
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

/** The shots of A's own chart, and none that the learner typed. */
const shotsOfA = ({ rows }: Run): Row[] =>
  rows.filter(({ from, text, isTyped }) => from === 'A' && text.startsWith('FIRE') && !isTyped);

const isAtC3 = ({ text }: Row): boolean => text === 'FIRE:C3';

/** What ended A's wait for the answer to its shot at C3. */
function answerToC3(run: Run): Reaction | undefined {
  const endings = run.reactions.filter(
    (reaction) =>
      reaction.machine === 'classic' &&
      fits(reaction, { party: 'A', from: 'Playing.MyTurn.AwaitingAnswer' }),
  );
  return endings[shotsOfA(run).findIndex(isAtC3)];
}

/** The hint for a run that cannot do the task any more. */
function missed(isMissed: boolean, why: string): string | undefined {
  return isMissed ? `${why} Press **Start again**.` : undefined;
}

const typedRows = (run: Run): Row[] => run.rows.filter(({ isTyped }) => isTyped);

/** The first line that B's side sent after A's shot at C3, and that was not lost. */
function replyOfB(run: Run): Row | undefined {
  const shot = shotsOfA(run).find(isAtC3);
  const since = shot ? run.rows.slice(run.rows.indexOf(shot)) : [];
  return since.find(({ kind, from, fate }) => kind === 'line' && from === 'B' && fate !== 'lost');
}

/** What the guard made of a line that the learner typed in place of B's answer, once A has read it. */
function guardOnTyped(run: Run): 'held' | 'failed' | 'untried' | undefined {
  const [line, transition] = [replyOfB(run), answerToC3(run)?.transition];
  if (!line?.isTyped || line.fate !== 'arrived' || !transition) return undefined;
  if (transition.guard === 'isAboutOurShot') return 'held';
  return transition.falseGuards.includes('isAboutOurShot') ? 'failed' : 'untried';
}

/** Why an answer to the shot at C3 has not done a task of the lesson on guards. */
function answerHint(run: Run): string | undefined {
  const [shot, line, guard] = [shotsOfA(run).find(isAtC3), replyOfB(run), guardOnTyped(run)];
  if (!shot) return missed(true, 'At this step, A has not fired at C3.');
  const typed = typedRows(run);
  const isEarly = typed.some(({ kind, step }) => kind === 'line' && step < shot.step);
  const isMisdirected = typed.some(({ kind, from }) => kind !== 'line' || from !== 'B');
  return (
    missed(isEarly, 'You sent a line before A had fired at C3.') ??
    missed(guard === 'held', 'That answer was about C3, so the guard held.') ??
    missed(guard === 'failed', 'That answer was not about C3, so the guard was false.') ??
    missed(guard === 'untried', 'That was no valid answer, so A never tried the guard.') ??
    missed(isMisdirected && !line?.isTyped, 'Your line did not go from B to A.') ??
    missed(line !== undefined && !line.isTyped, 'B has sent a line of its own before you.') ??
    missed(run.lan.sockets.length < 2, 'The connection between A and B no longer works.')
  );
}

function isUnheardAnnouncement({ text }: Row): boolean {
  const [, datagram = ''] = /^broadcasts (.*), which nobody hears$/.exec(text) ?? [];
  return parseAnnouncement(datagram) !== undefined;
}

function endedHint({ parties }: Run): string | undefined {
  const ended = parties.find((party) => party.isIn('Failed') || party.isIn('GameOver'));
  return ended && missed(true, `${ended.part.name} has stopped, in \`${ended.stateName}\`.`);
}

function searchingHint(run: Run): string | undefined {
  const party = run.parties.find((one) => one.isIn('Searching'))?.part.name;
  if (!party) return undefined;
  const where = took(run, { party, source: 'Playing' })
    ? `${party}'s connection ended before any valid message came, so it is back in`
    : `${party} is still in`;
  return `${where} \`Searching\`, where its socket is open. Press **Step** until both are in \`Playing\`.`;
}

function broadcastHint(run: Run): string | undefined {
  const last = typedRows(run).at(-1);
  const isOnTcp = last?.kind === 'line';
  const notPlaying = endedHint(run) ?? searchingHint(run);
  if (notPlaying) return isOnTcp ? `Your line was sent by TCP. ${notPlaying}` : notPlaying;
  if (isOnTcp) return 'Your line was sent by TCP. Choose "B → everyone (UDP)".';
  return last?.kind === 'note'
    ? 'That was no valid announcement, so even an open socket would ignore it. Send `NEW PLAYER:5999`.'
    : undefined;
}

const hasEndedWait = (run: Run): boolean =>
  took(run, { party: 'A', source: 'Listening30s', trigger: 'waitOver' });
const isRefereeIn = ({ parties }: Run, state: string): boolean =>
  parties.some((party) => party.part.role === 'referee' && party.isIn(state));
const hasResult = (run: Run): boolean => isRefereeIn(run, 'GameOver') || isRefereeIn(run, 'Ended');
const haveMet = ({ parties }: Run): boolean =>
  [1, 2].every((player) => parties.some(({ side }) => side === player));
const areBothPlaying = (run: Run): boolean => run.parties.every((party) => party.isIn('Playing'));
const hasResignedIn = (run: Run, turn: string): boolean =>
  took(run, { from: `Relaying.${turn}`, source: 'Relaying', trigger: 'RESIGN' });
const haveBothFailed = (run: Run): boolean =>
  run.parties.every(({ part }) =>
    took(run, { party: part.name, source: 'Playing', trigger: 'link done' }),
  );

function resignUnderway({ rows }: Run): string | undefined {
  return rows.some(({ text, fate }) => text === 'RESIGN' && fate === 'flying')
    ? '`RESIGN` is on its way to the referee. **Up next** shows when it will arrive.'
    : undefined;
}

/** A delay or a drop can spoil the race, so that the two meet after all. */
function raceHint(run: Run): string | undefined {
  if (!haveMet(run)) return undefined;
  return run.scenario.lacksTieBreak
    ? missed(true, 'Your move put one client ahead, so they became Player 1 and Player 2.')
    : 'The two have met, with **Tie-break** on. Switch it off.';
}

export const LESSONS: readonly Lesson[] = [
  {
    title: 'A state and its timer',
    idea: 'A machine is in one state at a time, and waits there for an event, such as a message that arrives or a timer that runs out.',
    start: '#v=2&scenario=classic&seed=1&at=2000.1_0',
    tasks: [
      {
        text: 'A and B are both in `Listening30s`. Under **Up next**, press **Now** beside "A\'s timer waitOver runs out".',
        isDone: (run) => hasEndedWait(run) && run.log.every(({ timer }) => timer !== 'A waitOver'),
        hint: (run) =>
          missed(
            !run.parties[0]?.isIn('Listening30s'),
            'A has left `Listening30s`, but not by a **Now** on its own timer.',
          ),
        seen: "The timer's event moved A on. It reached A alone, because each machine has timers of its own. When A announces, it will start a new `waitOver`.",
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
            'The timer ran out while A was still in `JustAnnounced`.',
          ) ?? missed(haveMet(run), 'The two have met in another way.'),
        seen: "`crossingTime` never ran out. It belongs to `JustAnnounced`, so it started when A entered that state, and was cancelled when A left it. A's `waitOver` went too, because it belongs to `Searching`, which A left in the same step.",
      },
    ],
  },
  {
    title: 'A guard',
    idea: 'A guard is a condition on a transition. A has fired at C3, and takes an answer only if `isAboutOurShot` holds.',
    start: '#v=2&scenario=classic&seed=1&m=32000.1_0_fire_A_C3&at=_1',
    tasks: [
      {
        text: 'Answer in place of B, about the wrong cell. Under **Break things**, choose "B → A", type `MISS:A1` and press **Send**. Then press **Step** twice.',
        isDone: (run) => guardOnTyped(run) === 'failed',
        hint: answerHint,
        seen: 'A tried `isAboutOurShot`, and it was false. So the answer went up to `Playing`, which gives up on any message that no state inside it takes.',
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
          missed(isRefereeIn(run, 'TurnOf2'), 'The referee has moved on to `TurnOf2`.'),
        underway: resignUnderway,
        seen: '`TurnOf1` has no transition for `RESIGN`. The one that was taken belongs to `Relaying`.',
      },
      {
        text: "Press **Start again**, and click a cell of A's **Their waters**. When the referee is in `TurnOf2`, press **Resign** on either card.",
        isDone: (run) => hasResignedIn(run, 'TurnOf2'),
        hint: (run) =>
          missed(hasResult(run), 'The game has ended, but not by a `RESIGN` in `TurnOf2`.'),
        underway: resignUnderway,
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
        hint: endedHint,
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
    idea: "A and B announce at the same moment, so each hears the other, and each would connect. The tie-break decides which one does. Switching it off sets the timer `crossingTime` to 0, so it runs out before the other's announcement arrives, and neither notices that the two crossed.",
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
            !run.scenario.lacksTieBreak && haveMet(run),
            'Your move changed the race, so the two met in another way.',
          ),
        seen: 'Both waited in `Gathering` and compared their ports. B connected while A waited in `Yielding`, so there is one connection and one Player 1.',
      },
    ],
  },
];
